"""The linking algorithm that `refined` and `learned` share."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from corefnb.clustering import Clustering, Constrained
from corefnb.metric.sparse import SparseDistances

_NEGLIGIBLE = 1e-3


def likeliest(distances: SparseDistances, threshold: float) -> Clustering:
    """Read left to right, and put each mention in the compatible chain most likely to be its own.

    A chain's probability is the sum of its members', calibrated. Below `threshold`, the mention
    starts a new chain.
    """
    classes = _from_facts(distances)
    for j, candidates in _probabilities(distances):
        by_class = defaultdict(list)
        for probability, i, distance in candidates:
            if classes.compatible(i, j):
                by_class[classes.label[i]].append((probability, i, distance))
        if by_class:
            best = max(by_class.values(), key=lambda members: sum(p for p, _, _ in members))
            probability = distances.calibrate(sum(p for p, _, _ in best))
            if probability >= threshold:
                _, i, distance = max(best)
                classes.merge(i, j, distance, "likeliest chain", probability)
    return classes.clustering()


def _from_facts(distances: SparseDistances) -> Constrained:
    """Mentions of one labelled speaker, or of one set of aliases, start in one class."""
    mentions = distances.mentions
    classes = Constrained(mentions, (m.facts.items() for m in mentions))
    for fact in ("alias", "speaker"):
        latest: dict[str, int] = {}
        for m in mentions:
            if value := m.facts.get(fact):
                classes.merge(latest.get(value, m.position), m.position, -np.inf, fact, 1.0)
                latest[value] = m.position
    return classes


def _probabilities(
    distances: SparseDistances,
) -> Iterator[tuple[int, list[tuple[float, int, float]]]]:
    """For each mention, the probability that each candidate is its antecedent: a softmax over
    the negated distances, in which having no antecedent lies at distance 0."""
    for earlier, later, distance in distances.blocks():
        odds = np.exp(-np.clip(distance.astype(float), -200, 200))
        first = later[0]
        probability = odds / (1 + np.bincount(later - first, odds)[later - first])
        rows = defaultdict(list)
        columns = (
            column[probability > _NEGLIGIBLE].tolist()
            for column in (later, probability, earlier, distance)
        )
        for j, p, i, d in zip(*columns, strict=True):
            rows[j].append((p, i, d))
        yield from rows.items()
