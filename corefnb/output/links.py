"""The links that hold a chain together, and how sure the way along them is."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from corefnb.document import Chains, Span


class Link(NamedTuple):
    earlier: Span
    later: Span
    probability: float


class Source(NamedTuple):
    """A mention that can supply words, and how sure the way to it is."""

    span: Span
    confidence: float


Neighbours = Mapping[Span, Sequence[tuple[Span, float]]]


def neighbours(
    chains: Chains, links: Iterable[Link], probabilities: Mapping[Span, float]
) -> Neighbours:
    """Each mention's links, in both directions."""
    found = defaultdict(list)
    for earlier, later, probability in _completed(chains, links, probabilities):
        found[earlier].append((later, probability))
        found[later].append((earlier, probability))
    return found


def _completed(
    chains: Chains, links: Iterable[Link], probabilities: Mapping[Span, float]
) -> Iterator[Link]:
    """Chains that were annotated, edited or saved without their links lack some. There each
    mention hangs on the one before it, by its own probability if it has one, or else surely."""
    number = {span: n for n, chain in enumerate(chains) for span in chain}
    linked: set[Span] = set()
    for link in links:
        if number.get(link.earlier, -1) == number.get(link.later):
            linked.update(link[:2])
            yield link
    for chain in chains:
        for earlier, later in pairwise(chain):
            if later not in linked or (earlier == chain[0] and earlier not in linked):
                yield Link(earlier, later, probabilities.get(later, 1.0))


def surest(
    links: Neighbours, sources: Iterable[Span], barred: Container[Span]
) -> dict[Span, Source]:
    """For each mention, the source whose path has the least doubt; of equals, the nearest, and
    then the earliest. No path runs through a mention that is `barred`.

    A link's doubt is 1 less its probability, and a path's is the root of the sum of their squares:
    a weak link counts in full, and many strong ones count a little. The search is Dijkstra's,
    started from every source at once.
    """
    waiting = sorted((0.0, 0, span, span) for span in sources)
    found: dict[Span, Source] = {}
    while waiting:
        doubt, length, source, here = heappop(waiting)
        if here in found:
            continue
        found[here] = Source(source, round(max(1 - doubt, 0), 6))
        for other, probability in links.get(here, ()):
            if other not in found and other not in barred:
                step = other.start - here.start
                far = length + (step if step > 0 else _AHEAD - step)
                heappush(waiting, (hypot(doubt, 1 - probability), far, source, other))
    return found


_AHEAD = 10**9  # a mention that the reader has yet to meet is further than any behind
