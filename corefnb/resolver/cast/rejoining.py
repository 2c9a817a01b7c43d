"""A second look at the finished chains, for one person or thing that has been split in two.

Each mention chose a chain by itself. Many may have had the same other chain as their second
choice, and together they can be sure of what none was alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from math import exp, log, log1p
from typing import NamedTuple

from corefnb.resolver.cast.attribution import PART
from corefnb.resolver.cast.reliability import fitted
from corefnb.resolver.linking import Choices, Constrained
from corefnb.resolver.mention import RichMention

_FAINT = 0.02  # two chains with less probability than this between them are not weighed
_NEXT = 5  # mentions after each, which it is set beside if they share its sentence
_OUTVOTE = 3  # mentions that a chain needs for each utterance that speaks against a merge
_SYNONYMS = {
    **dict.fromkeys("mama mamma mom mum".split(), "mother"),
    **dict.fromkeys("papa dad daddy".split(), "father"),
    **{"dr": "doctor", "prof": "professor", "capt": "captain", "col": "colonel", "gen": "general"},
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
    def chain(number: int) -> _Chain:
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
    for both, pull in _pulls(classes, antecedents).items():
        met = beside[both] + beside[both[::-1]]
        # Two who are always side by side gather much probability by mere slips.
        if met <= 3 + 2 * pull.total and _may_join(classes, pull.earlier, pull.later):
            old, new = sorted(map(chain, both), key=lambda one: one.first.index)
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


def _pulls(classes: Constrained, antecedents: Choices) -> dict[tuple[int, int], _Pull]:
    """By the two chains' labels, the lower first."""
    links: dict[tuple[int, int], list[tuple[float, int, int, float]]] = defaultdict(list)
    label, named = classes.label, [m.kind == "name" for m in classes.mentions]
    for j, row in antecedents.items():
        ours = label[j]
        for p, i, distance in row:
            if (theirs := label[i]) != ours:
                links[(ours, theirs) if ours < theirs else (theirs, ours)].append(
                    (p, i, j, distance)
                )
    return {
        both: _Pull(total, sum(p for p, _, j, _ in some if named[j]), *max(some)[1:])
        for both, some in links.items()
        if (total := sum([link[0] for link in some])) >= _FAINT
    }
