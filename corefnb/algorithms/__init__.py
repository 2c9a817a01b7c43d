"""The papers' clustering algorithms: distances in, a `Clustering` out. In reading order:

- `baselines`: link nothing, everything, or by shared words
- `greedy`: the 1999 algorithm, which is also 2004's HC-C
- `fuzzy_chains`: FC-B
- `medoids`: the clusters of FC-P and HC-V, and their distances to the pronouns
- `closest_pair`: the loop that merges those clusters
- `progressive`: FC-P
- `hard_variant`: HC-V
"""

__all__ = [
    "baselines", "greedy", "fuzzy_chains", "medoids", "closest_pair", "progressive", "hard_variant",
]  # fmt: skip
