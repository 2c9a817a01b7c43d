"""The linking algorithm that `refined` and `learned` share."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from corefnb.clustering import Clustering, Partition
from corefnb.mention import Mentions
from corefnb.resolver.mention import RichMention
from corefnb.resolver.pair_distances import SparseDistances

Candidate = tuple[float, int, float]  # probability, the earlier mention, distance
Choices = dict[int, list[Candidate]]
PASSES = (0.98, 0.9, 0.75, 0.6, 0)
_NEGLIGIBLE = 1e-3
_DOUBT = 0.1  # the chance that a constraint, and not the distances, is what is wrong


class Candidates(NamedTuple):
    """For each mention, its earlier namesakes, and all its possible antecedents."""

    namesakes: Choices
    antecedents: Choices


class Constrained(Partition[RichMention]):
    """Two classes are compatible unless they differ in a fact, such as a gender that is certain.

    Mentions of one labelled speaker, or of one set of aliases, start in one class.
    """

    def __init__(self, mentions: Mentions[RichMention], facts: Sequence[Mapping[str, str]]) -> None:
        super().__init__(mentions)
        self.stated, self.facts = list(map(dict, facts)), list(map(dict, facts))
        for fact in ("alias", "speaker"):
            latest: dict[str, int] = {}
            for i, known in enumerate(facts):
                if value := known.get(fact):
                    self.merge(latest.get(value, i), i, -inf, fact, 1.0)
                    latest[value] = i

    def state(self, i: int, fact: str, value: str) -> None:
        """Add a fact about a mention, unless its class has that fact already."""
        if self.facts[self.label[i]].setdefault(fact, value) == value:
            self.stated[i][fact] = value

    def fact(self, i: int, fact: str) -> str:
        return self.facts[self.label[i]].get(fact, "")

    def compatible(self, i: int, j: int) -> bool:
        ours, theirs = self.facts[self.label[i]], self.facts[self.label[j]]
        if len(ours) > len(theirs):
            ours, theirs = theirs, ours
        for fact, value in ours.items():  # noqa: SIM110 (this is the innermost loop)
            if theirs.get(fact, value) != value:
                return False
        return True

    def clashes(self, i: int, j: int) -> list[str]:
        """The facts in which two mentions' classes differ."""
        ours, theirs = sorted((self.facts[self.label[k]] for k in (i, j)), key=len)
        return [fact for fact, value in ours.items() if theirs.get(fact, value) != value]

    def join(self, i: int, j: int, reason: str, probability: float) -> bool:
        """Merge on grounds other than distance, if no fact forbids it. Are they one class now?"""
        if self.can_merge(i, j):
            self.merge(i, j, -inf, reason, probability)
        return self.label[i] == self.label[j]

    def _absorb(self, kept: int, gone: int) -> None:
        for fact, value in self.facts[gone].items():
            self.facts[kept].setdefault(fact, value)


def likeliest(d: SparseDistances, threshold: float) -> Clustering[RichMention]:
    """Put each mention in the compatible chain that is most likely to be its own."""
    classes = Constrained(d.mentions, [m.facts for m in d.mentions])
    in_passes(classes, candidates(d), d, threshold)
    return classes.clustering()


def in_passes(
    classes: Constrained, found: Candidates, d: SparseDistances, threshold: float
) -> None:
    """Names that come back go first. Then the text is read several times, surest links first,
    so that a doubtful link meets the constraints of the sure ones."""
    least = d.uncalibrated(threshold)
    waiting = {j: _mass(row) for j, row in found.antecedents.items()}
    for j, row in found.namesakes.items():
        _link(classes, j, row, least[j], "name comes back", d)
    for bar in PASSES:
        for j in [j for j, total in waiting.items() if total >= bar and total >= least[j]]:
            if _link(classes, j, found.antecedents[j], max(bar, least[j]), "likeliest chain", d):
                del waiting[j]


def without(row: list[Candidate], unwanted: Callable[[int], bool]) -> list[Candidate]:
    """The probabilities as they would be if some mentions had not been candidates."""
    kept = [candidate for candidate in row if not unwanted(candidate[1])]
    if len(kept) == len(row):
        return row
    left = max(1 - _mass(row) + _mass(kept), _NEGLIGIBLE)
    return [(p / left, i, distance) for p, i, distance in kept]


def _mass(row: list[Candidate]) -> float:
    return sum([p for p, _, _ in row])


def _link(
    classes: Constrained, j: int, row: list[Candidate], bar: float, reason: str, d: SparseDistances
) -> bool:
    """A chain's probability is the sum of its members', and those that the facts rule out give
    most of theirs up. The link goes to the likeliest member, which comes first in `row`."""
    totals: dict[int, float] = {}
    label = classes.label
    for p, i, _ in row:
        totals[label[i]] = totals.get(label[i], 0) + p
    best, top, ruled_out = -1, 0.0, 0.0
    for chain, total in totals.items():
        if chain != label[j] and not classes.compatible(chain, j):
            ruled_out += total
        elif chain != label[j] and total > top:
            best, top = chain, total
    probability = top / (1 - (1 - _DOUBT) * ruled_out)
    if totals.get(label[j], -1) >= top:
        return True  # it is in its likeliest chain already
    if best < 0 or probability < bar:
        return False
    _, i, distance = next(candidate for candidate in row if label[candidate[1]] == best)
    classes.merge(i, j, distance, reason, d.calibrate(probability, j))
    return True


def candidates(d: SparseDistances) -> Candidates:
    """The probabilities are a softmax over the negated distances, in which having no antecedent
    lies at distance 0. Each mention's likeliest candidate comes first."""
    found = Candidates(defaultdict(list), defaultdict(list))
    for *block, same_name in d.blocks():
        for rows, wanted in zip(found, (same_name, np.ones_like(same_name)), strict=True):
            earlier, later, distance = (column[wanted] for column in block)
            odds, group = np.exp(-distance.astype(float).clip(-200, 200)), later - block[1][0]
            probability = odds / (1 + np.bincount(group, odds)[group])
            kept = np.flatnonzero(probability > _NEGLIGIBLE)
            kept = kept[np.lexsort((-earlier[kept], distance[kept], later[kept]))]
            columns = (c[kept].tolist() for c in (later, probability, earlier, distance))
            for j, p, i, apart in zip(*columns, strict=True):
                rows[j].append((p, i, apart))
    return Candidates(*map(dict, found))
