"""FC-P: Angheluta et al.'s progressive fuzzy clustering (Figure 1)."""

import numpy as np

from corefnb.algorithms.closest_pair import closest_pair_first
from corefnb.algorithms.medoids import Clusters
from corefnb.clustering import Clustering
from corefnb.mention import Mention
from corefnb.metric.distances import Distances


def progressive(d: Distances) -> Clustering[Mention]:
    """Merge the clusters to which the pronouns belong most alike. There is no threshold.

    Args:
        d: The result of `distances`.

    >>> from corefnb import ANGHELUTA, distances, extract_mentions
    >>> text = "Robert Smith lives with his wife. Smith loves her."
    >>> progressive(distances(extract_mentions(text, 2004), ANGHELUTA))
    {Robert Smith, his, Smith} {wife, her}
    """
    clusters = Clusters(d)
    clusters.merge_appositives()
    clusters.merge_forced()
    dist1, totals = clusters.to_pronouns.dist1, clusters.to_pronouns.totals  # updated in place

    def similar(i: int, others: np.ndarray) -> np.ndarray:
        """Equation 3: the differences in fuzziness, over pronouns that could join either."""
        possible = np.flatnonzero(dist1[i] < np.inf)
        apart = abs(dist1[others[:, None], possible] - dist1[i, possible])
        both = apart < np.inf
        total = np.where(both, apart, 0) @ (1 / totals[possible].clip(1e-9))
        return np.where(both.any(1), total, np.inf)

    closest_pair_first(clusters, similar, "similar pronouns", among=clusters.alive)
    return clusters.finish(fuzzy=True)


def replay(d: Distances, clustering: Clustering[Mention], steps: int) -> Clusters:
    """Replay the first merges, to look at `fuzziness()` part of the way through."""
    clusters = Clusters(d)
    for merge in clustering.merges[:steps]:
        if merge.reason != "pronoun":
            clusters.merge(*merge[:4])
    return clusters
