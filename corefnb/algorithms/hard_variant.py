"""HC-V: the hard variant of FC-P (section 3.4).

A reconstruction from the prose: the paper's Figure 2 was not available.
"""

from typing import Literal

import numpy as np

from corefnb.algorithms.medoids import Clusters
from corefnb.clustering import Clustering
from corefnb.mention import Mention
from corefnb.metric.distances import Distances


def hard_variant(d: Distances, merging: Literal["people", "all"] = "people") -> Clustering[Mention]:
    """Merge the clusters with the least mean distance, then place the pronouns."""
    clusters = Clusters(d)
    clusters.merge_appositives()
    clusters.merge_forced()

    def group_average(i: int, others: np.ndarray) -> np.ndarray:
        """The mean distance between members, with minus infinity counted as 0."""
        to_mentions = d.matrix[clusters.members(i)].clip(0, 1e9).mean(0)
        totals, sizes = np.bincount(clusters.first, to_mentions), np.bincount(clusters.first)
        return totals[others] / sizes[others]

    human = np.array([m.semantic_class == "HUMAN" for m in d.mentions], bool)
    clusters.closest_pair_first(group_average, "group average", among=human | (merging == "all"))
    return clusters.finish(fuzzy=False)
