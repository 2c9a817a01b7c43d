"""Cardie and Wagstaff's algorithm (Figure 2), and the three less greedy ones they proposed."""

from typing import Literal

import numpy as np

from corefnb.clustering import Clustering, Filtered
from corefnb.mention import Mention
from corefnb.metric.distances import Distances, check_distances


def greedy(d: Distances) -> Clustering[Mention]:
    """From the last mention back, link each to every compatible one within the radius.

    Args:
        d: The result of `distances`, which also holds the radius.

    >>> from corefnb import distances, extract_mentions
    >>> mentions = extract_mentions("The chairman spoke with Ms. White yesterday. He left.")
    >>> greedy(distances(mentions, radius=6))
    {The chairman, He} {Ms. White}
    """
    check_distances(d)
    classes = Filtered(d.mentions, d.matrix)
    for j in reversed(range(len(d.mentions))):
        within_radius = np.flatnonzero(d.matrix[j, :j] < d.radius).tolist()
        for i in reversed(within_radius):
            if classes.can_merge(i, j):
                classes.merge(i, j, d.matrix[i, j], "within the radius")
    return classes.clustering()


def one_antecedent(
    d: Distances, order: Literal["first", "best", "best pair"]
) -> Clustering[Mention]:
    """Link each mention once (section 4): to its nearest antecedent in the text, to its closest
    by distance, or to its closest with the closest pairs in the document going first."""
    later, earlier = np.nonzero(np.tril(d.matrix < d.radius, -1))
    distance = d.matrix[later, earlier]
    priority = {"first": [-later], "best": [distance, -later], "best pair": [-later, distance]}
    ranked = np.lexsort([-earlier, *priority[order]])
    classes, linked = Filtered(d.mentions, d.matrix), set()
    for i, j in zip(earlier[ranked].tolist(), later[ranked].tolist(), strict=True):
        if j not in linked and classes.compatible(i, j):
            classes.merge(i, j, d.matrix[i, j], order)
            linked.add(j)
    return classes.clustering()
