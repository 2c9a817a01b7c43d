"""The linking algorithm that `refined` and `learned` share."""

from collections import defaultdict
from math import inf

import numpy as np

from corefnb.clustering import Clustering, Partition
from corefnb.mention import Mentions
from corefnb.resolver.pair_distances import SparseDistances

Candidate = tuple[float, int, float]  # probability, the earlier mention, distance
PASSES = (0.98, 0.9, 0.75, 0.6, 0)
RENAMING = 0.9  # how sure a link must be to join people whose names share no word
QUOTED = 0.85  # how often a quoted `I` is its named speaker, in the development data
_NEGLIGIBLE = 1e-3


class Constrained(Partition):
    """A class has at most one value of each fact, such as a gender that is certain."""

    def __init__(self, mentions: Mentions) -> None:
        super().__init__(mentions)
        self.facts = [m.facts for m in mentions]
        self.names = [set(m.name if m.entity == "PERSON" else ()) for m in mentions]

    def compatible(self, i: int, j: int) -> bool:
        ours, theirs = self.facts[self.label[i]], self.facts[self.label[j]]
        return all(theirs.get(fact, value) == value for fact, value in ours.items())

    def named_apart(self, i: int, j: int) -> bool:
        """Both classes have a person's name, and the names share no word."""
        ours, theirs = self.names[self.label[i]], self.names[self.label[j]]
        return bool(ours and theirs) and ours.isdisjoint(theirs)

    def _absorb(self, kept: int, gone: int) -> None:
        self.facts[kept] = self.facts[gone] | self.facts[kept]
        self.names[kept] |= self.names[gone]


def likeliest(d: SparseDistances, threshold: float) -> Clustering:
    """Put each mention in the compatible chain that is most likely to be its own.

    Quoted speakers, and names that come back, go first. Then the text is read several times,
    surest links first, so that a doubtful link meets the constraints of the sure ones.
    """
    classes = _from_facts(d)
    names, antecedents = _candidates(d)
    if threshold <= QUOTED:
        _join_speakers(d, classes, antecedents)
    passes = [
        (names, 0.0, "name comes back"),
        *((antecedents, p, "likeliest chain") for p in PASSES),
    ]

    def enough(probability: float, bar: float) -> bool:
        return probability > bar and d.calibrate(probability) >= threshold

    for waiting, bar, reason in passes:
        for j in list(waiting):
            if not enough(sum(p for p, _, _ in waiting[j]), bar):
                continue  # not even if all its candidates were in one chain
            total, i, distance = _best_chain(classes, j, waiting[j])
            if enough(total, bar):
                classes.merge(i, j, distance, reason, d.calibrate(total))
                del waiting[j]
    return classes.clustering()


def _best_chain(classes: Constrained, j: int, candidates: list[Candidate]) -> Candidate:
    """A chain's probability is the sum of its members'. The link goes to its likeliest member."""
    by_class = defaultdict(list)
    for candidate in candidates:
        by_class[classes.label[candidate[1]]].append(candidate)
    best: Candidate = (0, j, inf)
    for members in by_class.values():
        total, (_, i, distance) = sum(p for p, _, _ in members), max(members)
        allowed = total > RENAMING or not classes.named_apart(i, j)
        if total > best[0] and allowed and classes.can_merge(i, j):
            best = total, i, distance
    return best


def _from_facts(d: SparseDistances) -> Constrained:
    """Mentions of one labelled speaker, or of one set of aliases, start in one class."""
    classes = Constrained(d.mentions)
    for fact in ("alias", "speaker"):
        latest: dict[str, int] = {}
        for m in d.mentions:
            if value := m.facts.get(fact):
                classes.merge(latest.get(value, m.index), m.index, -inf, fact, 1.0)
                latest[value] = m.index
    return classes


def _join_speakers(
    d: SparseDistances, classes: Constrained, antecedents: dict[int, list[Candidate]]
) -> None:
    """A quoted `I` is the speaker that the text names, often only after the quotation.

    The speaker then chooses for both, from the candidates outside the quotation.
    """
    for m in d.mentions:
        if m.said_by >= 0 and classes.can_merge(m.index, m.said_by):
            classes.merge(m.index, m.said_by, -inf, "quoted speaker", QUOTED)
            antecedents.pop(m.index, None)
    for j in {m.said_by for m in d.mentions} & antecedents.keys():
        outside = [c for c in antecedents[j] if classes.label[c[1]] != classes.label[j]]
        left = 1 - sum(c[0] for c in antecedents[j]) + sum(c[0] for c in outside)
        antecedents[j] = [(p / max(left, _NEGLIGIBLE), i, apart) for p, i, apart in outside]


def _candidates(
    d: SparseDistances,
) -> tuple[dict[int, list[Candidate]], dict[int, list[Candidate]]]:
    """Each mention's earlier namesakes, and all its possible antecedents, with probabilities.

    They are a softmax over the negated distances, in which having none lies at distance 0.
    """
    found: tuple[dict[int, list[Candidate]], ...] = (defaultdict(list), defaultdict(list))
    for *block, same_name in d.blocks():
        for rows, wanted in zip(found, (same_name, np.ones_like(same_name)), strict=True):
            earlier, later, distance = (column[wanted] for column in block)
            odds, group = np.exp(-distance.astype(float).clip(-200, 200)), later - block[1][0]
            probability = odds / (1 + np.bincount(group, odds)[group])
            columns = (
                c[probability > _NEGLIGIBLE].tolist()
                for c in (later, probability, earlier, distance)
            )
            for j, p, i, apart in zip(*columns, strict=True):
                rows[j].append((p, i, apart))
    return found[0], found[1]
