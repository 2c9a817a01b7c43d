"""The metrics. Each gives four counts, so that documents can be pooled by adding."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

Grouping = Sequence[Sequence[Hashable]]


class Tally(NamedTuple):
    """Recall and precision, before dividing."""

    recall_num: float
    recall_den: float
    precision_num: float
    precision_den: float


class Overlap:
    """How many mentions each key chain shares with each response chain.

    Repeats are handled as the reference scorer does. A response keeps only its first copy of a
    key mention. A mention in two key chains counts in both, but is looked up in the last.
    """

    def __init__(self, key: Grouping, response: Grouping) -> None:
        self.in_key = memberships(key)
        self.key, self.response = key, _without_repeats(response, set(self.in_key))
        self.in_response = memberships(self.response)
        twins = [(self.in_key[m], rs[0]) for m, rs in self.in_response.items() if m in self.in_key]
        self.shared = Counter((k, r) for ks, r in twins for k in set(ks))
        self.last = Counter((ks[-1], r) for ks, r in twins)
        self.key_sizes, self.response_sizes = [*map(len, key)], [*map(len, self.response)]


def memberships(chains: Grouping) -> dict[Hashable, list[int]]:
    found = defaultdict(list)
    for number, chain in enumerate(chains):
        for mention in chain:
            found[mention].append(number)
    return dict(found)


def _without_repeats(response: Grouping, in_key: set[Hashable]) -> Grouping:
    seen: set[Hashable] = set()
    chains = []
    for chain in response:
        kept = []
        for mention in chain:
            if mention not in seen or mention not in in_key:
                kept.append(mention)
            seen.add(mention)
        chains += [kept] if kept else []
    return chains


def mentions(o: Overlap) -> Tally:
    """Mention detection."""
    found = sum(o.last.values())
    return Tally(found, len(o.in_key), found, len(o.in_response))


def muc(o: Overlap) -> Tally:
    """Vilain et al. (1995): a chain of n mentions needs n - 1 links. How many were made?"""
    links = sum(shared - 1 for shared in o.last.values())
    needed, made = (sum(sizes) - len(sizes) for sizes in (o.key_sizes, o.response_sizes))
    return Tally(links, needed, links, made)


def bcub(o: Overlap) -> Tally:
    """Bagga and Baldwin (1998): for each mention, the share of its chain that is right."""
    recall = sum(n * o.shared[k, r] / o.key_sizes[k] for (k, r), n in o.last.items())
    precision = sum(n * o.shared[k, r] / o.response_sizes[r] for (k, r), n in o.last.items())
    return Tally(recall, sum(o.key_sizes), precision, sum(o.response_sizes))


def ceafm(o: Overlap) -> Tally:
    """Luo (2005): pair the chains one to one, and count the mentions that pairs share."""
    best = _best_pairing(o, list(o.shared.values()))
    return Tally(best, sum(o.key_sizes), best, sum(o.response_sizes))


def ceafe(o: Overlap) -> Tally:
    """Luo (2005): the same, with every chain worth 1 whatever its size."""
    dice = [2 * n / (o.key_sizes[k] + o.response_sizes[r]) for (k, r), n in o.shared.items()]
    best = _best_pairing(o, dice)
    return Tally(best, len(o.key), best, len(o.response))


def _best_pairing(o: Overlap, worth: Sequence[float]) -> float:
    """SciPy's sparse assignment. Each key chain also gets a spare partner worth nothing."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    if not worth:
        return 0
    (keys, responses), spare = zip(*o.shared, strict=True), np.arange(len(o.key))
    places = np.array([[*keys, *spare], [*responses, *(spare + len(o.response))]], np.int32)
    whole = np.round(np.multiply(worth, 2**30))  # the solver can cycle on fractions
    graph = csr_array((np.append(whole, 0 * spare) + 1, tuple(places)))
    chosen = zip(*min_weight_full_bipartite_matching(graph, maximize=True), strict=True)
    value = dict(zip(o.shared, worth, strict=True))
    return sum(value.get((k, r), 0) for k, r in chosen)


def lea(o: Overlap) -> Tally:
    """Moosavi and Strube (2016): the share of each chain's links found, weighted by its size."""

    def found(n: int, size: int, other: int) -> float:
        return size * comb(n, 2) / comb(size, 2) if size > 1 else other == 1

    recall = sum(found(n, o.key_sizes[k], o.response_sizes[r]) for (k, r), n in o.shared.items())
    precision = sum(found(n, o.response_sizes[r], o.key_sizes[k]) for (k, r), n in o.last.items())
    return Tally(recall, sum(o.key_sizes), precision, sum(o.response_sizes))


def blanc(o: Overlap) -> tuple[Tally, Tally]:
    """Luo et al. (2014): the pairs of mentions that corefer, and the pairs that do not."""
    sides = (o.in_key, o.in_response)
    repeated = {m for side in sides for m, chains in side.items() if chains[1:]}
    key, response = ({m: c[0] for m, c in side.items() if m not in repeated} for side in sides)
    twins = [(key[m], response[m]) for m in key if m in response]
    both = pairs(twins)
    neither = comb(len(twins), 2) - pairs(k for k, _ in twins) - pairs(r for _, r in twins) + both
    linked = [both, pairs(key.values()), pairs(response.values())]
    apart = [neither, comb(len(key), 2) - linked[1], comb(len(response), 2) - linked[2]]
    for totals, together in ((linked, True), (apart, False)):
        ours, theirs = (_pairs_with(repeated, side, together) for side in sides)
        totals[:] = np.add(totals, [len(ours & theirs), len(ours), len(theirs)]).tolist()
    links, non_links = (
        Tally(right, wanted, right, made) for right, wanted, made in (linked, apart)
    )
    return links, non_links


def pairs(labels: Iterable[Hashable]) -> int:
    """How many pairs have the same label."""
    return sum(comb(n, 2) for n in Counter(labels).values())


def _pairs_with(
    repeated: set[Hashable], side: dict[Hashable, list[int]], together: bool
) -> set[Hashable]:
    """A repeated mention can be both with and apart from another, so its pairs are listed."""
    return {
        frozenset((m, other))
        for m in repeated & side.keys()
        for other, chains in side.items()
        for x, ours in enumerate(side[m])
        for y, theirs in enumerate(chains)
        if (ours == theirs) == together and (m, x) != (other, y)
    }


COUNTED = ("muc", "bcub", "ceafm", "ceafe", "lea", "mentions", "links", "non-links")


def count(key: Grouping, response: Grouping) -> np.ndarray:
    """The four counts of everything in `COUNTED`."""
    o = Overlap(key, response)
    return np.array([muc(o), bcub(o), ceafm(o), ceafe(o), lea(o), mentions(o), *blanc(o)], float)


MEASURES = ("recall", "precision", "f1")


def divide(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """0/0 is 0."""
    return np.divide(top, bottom, out=np.zeros_like(top, float), where=bottom > 0)


def fractions(counts: np.ndarray) -> np.ndarray:
    """Recall, precision and F1 from four counts on the last axis."""
    recall, precision = (divide(counts[..., k], counts[..., k + 1]) for k in (0, 2))
    return np.stack([recall, precision, divide(2 * recall * precision, recall + precision)], -1)
