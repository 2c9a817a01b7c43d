"""Distances between mentions: small named terms, and tables that weigh them."""
