"""Clustering algorithms: distances in, a `Clustering` out."""
