"""FC-B: Bergler et al.'s fuzzy chains, as Angheluta et al. simplify them (section 3.2)."""

from math import isfinite
from typing import Literal

import numpy as np

from corefnb.clustering import Clustering, Partition
from corefnb.errors import CorefError, check_number
from corefnb.mention import Mention
from corefnb.metric.distances import Distances, check_distances

Scale = Literal["weights", "document", "row"]


def fuzzy_chains(
    d: Distances, threshold: float = 0.2, scale: Scale = "document"
) -> Clustering[Mention]:
    """Merge two chains whenever some mention is within `threshold` of both.

    Every mention is at 0 from its own chain, so this is single link, with no compatibility check.

    Args:
        d: The result of `distances`.
        threshold: From 0 to 1. The higher it is, the more is merged.
        scale: What distances are divided by, to lie between 0 and 1: the greatest in the
            `document`, the sum of the `weights`, or each mention's `row` total.

    >>> from corefnb import ANGHELUTA, distances, extract_mentions
    >>> text = "Robert Smith lives with his wife. Smith loves her."
    >>> fuzzy_chains(distances(extract_mentions(text, 2004), ANGHELUTA))
    {Robert Smith, Smith} {his} {wife} {her}
    """
    check_distances(d)
    check_number("the threshold", threshold, most=1)
    fuzziness = normalised(d, scale)
    earlier, later = np.nonzero(np.triu(fuzziness < threshold, 1))
    closest_first = np.argsort(fuzziness[earlier, later], kind="stable")
    chains = Partition(d.mentions)
    for i, j in zip(earlier[closest_first].tolist(), later[closest_first].tolist(), strict=True):
        if chains.can_merge(i, j):
            chains.merge(i, j, fuzziness[i, j], "under the threshold")
    return chains.clustering(chain_memberships(fuzziness, chains.clustering().classes))


def normalised(d: Distances, scale: Scale = "document") -> np.ndarray:
    """Distances from 0 to 1. The paper does not say what to divide by: the document's greatest
    finite distance, the sum of the finite weights, or each mention's total."""
    finite = np.where(np.isfinite(d.matrix), d.matrix, 0)
    if scale == "weights":
        total = sum(weight for weight in map(d.weight, d.metric) if isfinite(weight))
    elif scale == "document":
        total = finite.max(initial=0)
    elif scale == "row":
        total = np.maximum.outer(finite.sum(1), finite.sum(1))
    else:
        raise CorefError(f"scale must be document, weights or row, not {scale!r}")
    return np.where(d.matrix == np.inf, 1, finite / np.maximum(total, 1e-9))


def chain_memberships(fuzziness: np.ndarray, chains: list[list[int]]) -> np.ndarray:
    """Mentions by chains: the least fuzziness between the mention and a member."""
    return np.array([fuzziness[members].min(0) for members in chains]).T
