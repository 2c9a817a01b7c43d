"""Descriptions that a text uses as names, as a tale does `the badger` and `the old woman`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from corefnb.resolver.cast.grammar import Fact
from corefnb.resolver.cast.utterances import Dialogue
from corefnb.resolver.entity_types import common_entity
from corefnb.resolver.mention import RichMention

Epithet = list[RichMention]

_OFTEN, _DENSE = 4, 1000  # an epithet occurs this often, and once in this many tokens
_NEAR = 12  # tokens
_EQUATING = frozenset("is was were be been became as like into called named".split())


def epithets(dialogue: Dialogue) -> list[Epithet]:
    """A novel's `the girl` is seldom one, since she is someone else in every chapter."""
    found = defaultdict(list)
    for m in dialogue.mentions:
        plain = m.determiner == "the" and m.number == "SING" and m.words[-1] == m.head
        if plain and not m.compound and common_entity(m.head)[0] in ("PERSON", "ANIMAL"):
            found[m.words].append(m)
    least = max(_OFTEN, len(dialogue.text.sentence) / _DENSE)
    return [mentions for mentions in found.values() if len(mentions) >= least]


def contrasts(dialogue: Dialogue, found: Sequence[Epithet]) -> Iterator[Fact]:
    """Two that the text often sets against each other are two."""
    number = {m.index: n for n, epithet in enumerate(found) for m in epithet}
    met = (sorted(number.get(m.index, -1) for m in pair) for pair in _meetings(dialogue, found))
    for (a, b), times in Counter(map(tuple, met)).items():
        if 0 <= a < b and times >= max(2, min(len(found[a]), len(found[b])) / 20):
            fact = f"being “{found[a][0].phrase}” or “{found[b][0].phrase}”"
            yield from ((m, fact, m.phrase) for m in found[a] + found[b])


def _meetings(
    dialogue: Dialogue, found: Sequence[Epithet]
) -> Iterator[tuple[RichMention, RichMention]]:
    """Neighbours in a sentence, unless it equates them; and speakers who answer each other."""
    mentions = sorted((m for epithet in found for m in epithet), key=lambda m: m.index)
    for one, other in pairwise(mentions):
        if one.sentence == other.sentence and 0 < other.start - one.end <= _NEAR:
            between = dialogue.text.lower[one.end : other.start]
            if between != [","] and _EQUATING.isdisjoint(between[-2:]):
                yield one, other
    for first, second in pairwise(dialogue.utterances):
        if first.tag and second.tag and second.start - first.end < _NEAR:
            yield first.tag, second.tag
