"""Distances between mentions. In reading order:

- `terms`: the papers' questions about a pair of mentions, one small function each
- `distances`: the two papers' tables of weights, and the matrix that they give
"""

__all__ = ["terms", "distances"]
