"""Matching and counting as the CorefUD scorer does them, for keys that declare heads."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from math import comb
from typing import Any, NamedTuple

import numpy as np

from corefnb.document import Irregular, Span
from corefnb.scoring import metrics

_BLOCK = 4000  # mentions; more are paired in several goes, to keep the matrix small


class Headed(NamedTuple):
    """A mention as words and a head. Mentions sort as the CorefUD scorer sorts them."""

    first: float
    last: float
    size: int
    words: frozenset[float]
    head: float
    parents: frozenset[tuple[float, str]] = frozenset()

    @classmethod
    def of(cls, mention: Span | Irregular, head: float) -> "Headed":
        if isinstance(mention, Span):  # an edge within one of the key's tokens is a fraction
            start, end = mention
            inner = range(int(start) + 1, int(np.ceil(end)))
            return cls(start, end - 1, len(inner) + 1, frozenset([start, *inner]), head)
        words = mention.words
        return cls(words[0], words[-1], len(words), frozenset(words), head, mention.parents)


def _same_head(key: Headed, response: Headed) -> float:
    return len(key.words & response.words) / key.size if key.head == response.head else 0


def _within(key: Headed, response: Headed) -> float:
    return response.size / key.size if key.head in response.words <= key.words else 0


def _same_role(key: Headed, response: Headed) -> float:
    """Dropped words are known by their parents: with the same relation counts ten times more."""

    def dice(ours: Collection[object], theirs: Collection[object]) -> float:
        return 2 * len(set(ours) & set(theirs)) / (len(ours) + len(theirs))

    bare = ({parent for parent, _ in mention.parents} for mention in (key, response))
    return 10 * dice(key.parents, response.parents) + dice(*bare)


def _best(
    key: Sequence[Headed], response: Sequence[Headed], worth: Callable[[Headed, Headed], float]
) -> dict[Headed, Headed]:
    """The one-to-one pairing of the greatest worth. Ties fall as in the CorefUD scorer, since the
    same solver gets the same matrix."""
    if not (key and response):
        return {}
    from scipy.optimize import linear_sum_assignment

    matrix = np.zeros((len(key), len(response)))
    firsts, lasts = np.array([(m.first, m.last) for m in response]).T
    for i, gold in enumerate(key):
        near = (firsts <= gold.last) & (gold.first <= lasts) | (worth is _same_role)
        for j in np.flatnonzero(near).tolist():
            matrix[i, j] = worth(gold, response[j])
    pairs = zip(*linear_sum_assignment(-matrix), strict=True)
    return {response[j]: key[i] for i, j in pairs if matrix[i, j] > 0}


def _blocks(key: set[Headed], response: set[Headed]) -> Iterator[tuple[list[Headed], list[Headed]]]:
    """Both sides in order, cut only where no mention goes across."""
    sides: tuple[list[Headed], list[Headed]] = ([], [])
    reach = 0.0
    marked = [(m, 0) for m in key] + [(m, 1) for m in response]
    for mention, side in sorted(marked, key=lambda pair: pair[0][:3]):
        if mention.first > reach and sum(map(len, sides)) > _BLOCK:
            yield sides
            sides = ([], [])
        sides[side].append(mention)
        reach = max(reach, mention.last)
    yield sides


def partners(key: set[Headed], response: set[Headed], match: str) -> dict[Headed, Headed]:
    """The key mention that each response mention stands for, if any. Dropped words pair first,
    then equal mentions, then the rest so as to cover the most of the key's words."""
    ours, theirs = (sorted(m for m in side if m.parents) for side in (key, response))
    found = _best(ours, theirs, _same_role)

    def identity(mention: Headed) -> object:
        return mention[:5] if match == "head" else mention[:4]

    equal = {identity(mention): mention for mention in key - set(found.values())}
    found |= {m: equal[identity(m)] for m in response - found.keys() if identity(m) in equal}
    if match != "exact":
        for sides in _blocks(key - set(found.values()), response - found.keys()):
            found |= _best(*sides, _same_head if match == "head" else _within)
    return found


def count(key: metrics.Grouping, response: metrics.Grouping) -> np.ndarray:
    """`metrics.count`, but for a mention in two chains. Here it counts in both, on either side,
    and the other side looks it up in the last."""
    ours, theirs = (metrics.memberships(side) for side in (key, response))
    if all(len(chains) == 1 for side in (ours, theirs) for chains in side.values()):
        return metrics.count(key, response)
    both = [(ours[m], theirs[m]) for m in ours if m in theirs]
    forward = Counter((k, rs[-1]) for ks, rs in both for k in ks)
    backward = Counter((ks[-1], r) for ks, rs in both for r in rs)
    o = metrics.Overlap(key, [[object() for _ in chain] for chain in response])

    def under(shared: Counter[tuple[int, int]], *measures: Callable[..., metrics.Tally]) -> Any:
        o.shared = o.last = shared
        return np.array([measure(o) for measure in measures], float)

    sided = (metrics.muc, metrics.bcub, metrics.lea)
    muc, bcub, lea = np.hstack([under(forward, *sided)[:, :2], under(backward, *sided)[:, 2:]])
    every = Counter((k, r) for ks, rs in both for k in ks for r in rs)
    ceafm, ceafe = under(every, metrics.ceafm, metrics.ceafe)
    twins = list(forward.elements())
    linked = metrics.pairs(twins)
    apart = comb(len(twins), 2) - sum(map(metrics.pairs, zip(*twins, strict=True))) + linked
    wanted, made = (sum(comb(len(chain), 2) for chain in side) for side in (key, response))
    possible = [comb(sum(map(len, side)), 2) for side in (key, response)]
    mentions = (len(both), len(ours), len(both), len(theirs))
    links = (linked, wanted, linked, made)
    non_links = (apart, possible[0] - wanted, apart, possible[1] - made)
    return np.array([muc, bcub, ceafm, ceafe, lea, mentions, links, non_links], float)
