"""HC-V: the hard variant of FC-P (section 3.4).

A reconstruction from the prose: the paper's Figure 2 was not available.
"""

from typing import Literal

import numpy as np

from corefnb.algorithms.closest_pair import closest_pair_first
from corefnb.algorithms.medoids import Clusters
from corefnb.clustering import Clustering
from corefnb.errors import CorefError
from corefnb.mention import Mention
from corefnb.metric.distances import Distances


def hard_variant(d: Distances, merging: Literal["people", "all"] = "people") -> Clustering[Mention]:
    """Merge the clusters with the least mean distance, then place the pronouns.

    Args:
        d: The result of `distances`.
        merging: Which clusters may merge by their mean distance: those of `people`, or `all`.

    >>> from corefnb import ANGHELUTA, distances, extract_mentions
    >>> text = "Robert Smith lives with his wife. Smith loves her."
    >>> hard_variant(distances(extract_mentions(text, 2004), ANGHELUTA))
    {Robert Smith, his, Smith} {wife, her}
    """
    if merging not in ("people", "all"):
        raise CorefError(f"merging must be people or all, not {merging!r}")
    clusters = Clusters(d)
    clusters.merge_appositives()
    clusters.merge_forced()

    def group_average(i: int, others: np.ndarray) -> np.ndarray:
        """The mean distance between members, with minus infinity counted as 0."""
        to_mentions = d.matrix[clusters.members(i)].clip(0, 1e9).mean(0)
        totals = np.bincount(clusters.cluster_of, to_mentions)
        sizes = np.bincount(clusters.cluster_of)
        return totals[others] / sizes[others]

    human = np.array([m.semantic_class == "HUMAN" for m in d.mentions], bool)
    closest_pair_first(clusters, group_average, "group average", among=human | (merging == "all"))
    return clusters.finish(fuzzy=False)
