"""A second look at the finished chains, for one person or thing that has been split in two.

Each mention chose a chain by itself. Many may have had the same other chain as their second
choice, and together they can be sure of what none was alone.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from math import exp, log, log1p
from typing import NamedTuple

import numpy as np

from corefnb.resolver.cast.attribution import PART
from corefnb.resolver.cast.reliability import fitted
from corefnb.resolver.linking import Choices, Constrained
from corefnb.resolver.mention import RichMention
from corefnb.text.titles import LONG_TITLES

_FAINT = 0.02  # two chains with less probability than this between them are not weighed
_NEXT = 5  # mentions after each, which it is set beside if they share its sentence
_OUTVOTE = 3  # mentions that a chain needs for each utterance that speaks against a merge
_SYNONYMS = {
    **dict.fromkeys("mama mamma mom mum".split(), "mother"),
    **dict.fromkeys("papa dad daddy".split(), "father"),
    **{LONG_TITLES[noun]: noun for noun in "doctor professor captain colonel general".split()},
}


class Pair(NamedTuple):
    """Two chains: the likeliest link between them, and the signs that they are one."""

    earlier: int
    later: int
    distance: float
    signs: dict[str, float]


class _Pull(NamedTuple):
    """The probability that the mentions of two chains gave each other, and their likeliest link."""

    total: float
    from_names: float
    earlier: int
    later: int
    distance: float


class _Chain(NamedTuple):
    first: RichMention
    roles: set[str]  # the `doctor` of `the doctor` and of `Dr. Archie`
    names: set[str]


def rejoin(classes: Constrained, antecedents: Choices, threshold: float) -> None:
    """Join the chains that are more likely one than two, the surest first."""
    weights = fitted()["rejoining"]
    odds = [
        (sum([weights[sign] * value for sign, value in pair.signs.items()]), *pair[:3])
        for pair in pairs(classes, antecedents)
    ]
    for log_odds, i, j, distance in sorted(odds, reverse=True):
        probability = 1 / (1 + exp(-log_odds))
        if probability >= max(threshold, 0.5) and _may_join(classes, i, j):
            classes.merge(i, j, distance, "chains agree", probability)


def pairs(classes: Constrained, antecedents: Choices) -> Iterator[Pair]:
    """The chains that may be one, and that the distances draw together at all."""
    mentions, label = list(classes.mentions), classes.label

    @cache
    def described(number: int) -> _Chain:
        full = [mentions[i] for i in classes.members[number] if not mentions[i].family]
        nouns = {m.head for m in full if m.entity == "PERSON"}
        titles = {m.title for m in full} - {"", "mr", "mrs", "miss", "ms"}
        roles = {_SYNONYMS.get(word, word) for word in nouns | titles}
        first = mentions[min(classes.members[number])]
        return _Chain(first, roles, {word for m in full for word in m.name})

    beside = Counter(
        (label[m.index], label[other.index])
        for m in mentions
        for other in mentions[m.index + 1 : m.index + 1 + _NEXT]
        if other.sentence == m.sentence
    )
    for pull in _pulls(classes, antecedents):
        both = label[pull.earlier], label[pull.later]
        met = beside[both] + beside[both[::-1]]
        # Two who are always side by side gather much probability by mere slips.
        if met <= 3 + 2 * pull.total and _may_join(classes, pull.earlier, pull.later):
            old, new = sorted(map(described, both), key=lambda one: one.first.index)
            signs = {
                "probability between them": log(pull.total + 0.01),
                "of which from names": log(pull.from_names + 0.01),
                "side by side": log1p(met),
                "same role": bool(old.roles & new.roles),
                "other names": bool(old.names and new.names and not old.names & new.names),
                "the later opens with the": new.first.determiner in ("the", "this"),
                "any pair": 1,
            }
            yield Pair(pull.earlier, pull.later, pull.distance, signs)


def _may_join(classes: Constrained, i: int, j: int) -> bool:
    """Who speaks is a guess, and a wrong one must not keep two long chains apart."""
    clashes = classes.clashes(i, j)
    size = min(len(classes.members[classes.label[k]]) for k in (i, j))
    return len(clashes) * _OUTVOTE <= size and all(fact.startswith(PART) for fact in clashes)


def _pulls(classes: Constrained, antecedents: Choices) -> Iterator[_Pull]:
    """One for each pair of chains with more than a faint probability between them."""
    rows = antecedents.values()
    table = np.fromiter(chain.from_iterable(chain.from_iterable(rows)), float).reshape(-1, 3)
    p, i, distance = table[:, 0], table[:, 1].astype(int), table[:, 2]
    j = np.repeat(np.fromiter(antecedents, int), [*map(len, rows)])
    label = np.array(classes.label, int)
    named = np.array([m.kind == "name" for m in classes.mentions], bool)
    low, high = np.minimum(label[i], label[j]), np.maximum(label[i], label[j])
    _, pair, sizes = np.unique(low * len(label) + high, return_inverse=True, return_counts=True)
    best = np.lexsort((j, i, p, pair))[sizes.cumsum() - 1]
    total, from_names = np.bincount(pair, p), np.bincount(pair, p * named[j])
    kept = (total >= _FAINT) & (low != high)[best]
    columns = (total, from_names, i[best], j[best], distance[best])
    return map(_Pull, *(column[kept].tolist() for column in columns))
