"""From the 1999 system to `refined`, one change a step."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from corefnb.algorithms.greedy import greedy, one_antecedent
from corefnb.clustering import Clustering, Partition
from corefnb.features import cardie
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.methods import METHODS
from corefnb.metric.distances import CARDIE_WAGSTAFF, distances
from corefnb.resolver import candidates, hints, linear, terms
from corefnb.resolver.linking import likeliest
from corefnb.resolver.noun_phrases import RULES, full_phrases
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.study import DATA
from corefnb.term import evaluate

WEIGHTS = DATA / "ladder.json"
Rules = tuple[str, ...] | None  # for finding the resolver's mentions; None for those of 1999
TERMS_1999 = ("any link", *CARDIE_WAGSTAFF)
# The resolver's terms that ask what those ask.
_COUNTERPARTS = (
    "any link", "words", "head noun", "position", "pronoun", "later determiner: a", "substring",
    "appositive", "number", "shared name", "other class", "gender",
)  # fmt: skip


class Pairs(NamedTuple):
    """A document's pairs of mentions, in order of the later."""

    mentions: Mentions[Any]
    earlier: np.ndarray
    later: np.ndarray
    kinds: np.ndarray  # of the later mention, as places in `linear.KINDS`
    values: np.ndarray  # pairs by terms


def term_names(rules: Rules) -> list[str]:
    return list(TERMS_1999 if rules is None else terms.TERMS)


def pairs_of(text: Tagged, rules: Rules, scheme: str = "ontonotes") -> Pairs:
    """Every pair under the 1999 terms, or the resolver's candidates under its own."""
    if rules is None:
        plain = cardie.describe(text)
        n = len(plain)
        later, earlier = np.tril_indices(n, -1)
        values = np.ones((len(later), len(TERMS_1999)), np.float32)
        for column, (name, term) in enumerate(CARDIE_WAGSTAFF.items() if n > 1 else (), 1):
            square = evaluate(name, term.function, plain, np.arange(n))
            values[:, column] = np.broadcast_to(square, (n, n))[earlier, later]
        return Pairs(plain, earlier, later, 0 * later, values)
    rich = hints.describe(text, full_phrases(text, scheme, rules), complete=False)
    none = np.zeros(0, int)
    blocks = [(none, none, none, np.zeros((0, len(terms.TERMS)), np.float32))]
    for a, b in candidates.pairs(rich):
        blocks.append((a.index, b.index, linear.kind_of(b), terms.values(a, b)))
    return Pairs(rich, *map(np.concatenate, zip(*blocks, strict=True)))


def best_antecedent(pairs: Pairs, distance: np.ndarray, threshold: float) -> Clustering[Any]:
    """Link each mention to its closest antecedent, if that is likely enough against having none."""
    classes, ranked = Partition(pairs.mentions), np.lexsort([distance, pairs.later])
    for k in ranked[np.unique(pairs.later[ranked], return_index=True)[1]]:
        if expit(-distance[k]) > threshold:
            classes.merge(pairs.earlier[k], pairs.later[k], distance[k], "best antecedent")
    return classes.clustering()


def likeliest_chain(pairs: Pairs, distance: np.ndarray, threshold: float) -> Clustering[Any]:
    """In reading order, put each mention in the chain whose members are likeliest together."""
    odds = np.exp(-distance.clip(-200, 200))
    probability = odds / (1 + np.bincount(pairs.later, odds)[pairs.later])
    classes, antecedents = Partition(pairs.mentions), defaultdict(list)
    for k in np.flatnonzero(probability > 1e-4).tolist():
        antecedents[pairs.later[k]].append((pairs.earlier[k], probability[k]))
    for j, found in antecedents.items():
        chains = defaultdict[int, float](float)
        for i, p in found:
            chains[classes.label[i]] += p
        if (total := max(chains.values())) > threshold:
            member = classes.members[max(chains, key=chains.__getitem__)][0]
            classes.merge(member, j, np.nan, "likeliest chain", total)
    return classes.clustering()


class Rung(NamedTuple):
    """A system with learned weights. Each differs from the one before in one respect."""

    terms: tuple[str, ...] = TERMS_1999
    rules: Rules = None
    by_kind: bool = False  # a term has a weight for each kind of later mention
    link: Callable[[Pairs, np.ndarray, float], Clustering[Any]] = best_antecedent

    def with_terms(self, more: Iterable[str]) -> "Rung":
        return self._replace(terms=tuple(dict.fromkeys([*self.terms, *more])))

    def distances(self, pairs: Pairs, weights: Mapping[str, Sequence[float]]) -> np.ndarray:
        columns = [term_names(self.rules).index(name) for name in weights]
        each = pairs.values[:, columns].astype(float) @ np.array(list(weights.values()))
        # Rounded, so that a tie does not depend on the order in which a processor adds.
        return each[np.arange(len(each)), pairs.kinds * self.by_kind].round(4)


def _rungs() -> Iterator[tuple[str, Rung]]:
    yield "learned weights", (rung := Rung())
    yield "likeliest chain", (rung := rung._replace(link=likeliest_chain))
    yield "richer features", (rung := rung._replace(terms=_COUNTERPARTS, rules=()))
    yield "weights by kind", (rung := rung._replace(by_kind=True))
    pronouns = [name for name in terms.GROUPS["learned weights"] if "determiner" not in name]
    yield "which pronoun", (rung := rung.with_terms(pronouns))
    names = {
        "learned weights": "determiners",
        "full noun phrases": "whole-phrase terms",
        "conjoined plurals": "terms for conjunctions",
    }
    for group, clues in terms.GROUPS.items():
        if group in RULES:
            yield group, (rung := rung._replace(rules=(*(rung.rules or ()), group)))
        yield names.get(group, group), (rung := rung.with_terms(clues))


RUNGS = dict(_rungs())
ORDERS: dict[str, Any] = {
    "first antecedent": "first",
    "best antecedent": "best",
    "best pair first": "best pair",
}
START = "the 1999 system"
# What a step is a change to, where that is not the step listed before it.
CHANGES = dict.fromkeys(ORDERS, START) | {"learned weights": "best antecedent"}


@cache
def fitted() -> dict[str, Any]:
    """Each rung's weights and threshold."""
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def climb(text: Tagged) -> Iterator[tuple[str, Clustering[Any]]]:
    """Each step's chains for one text."""
    d = distances(cardie.describe(text))
    yield START, greedy(d)
    for step, order in ORDERS.items():
        yield step, one_antecedent(d, order)
    pairs = cache(partial(pairs_of, text))
    for step, rung in RUNGS.items():
        found, fit = pairs(rung.rules), fitted()[step]
        yield step, rung.link(found, rung.distances(found, fit["weights"]), fit["threshold"])
    refined = METHODS["refined"](text, None)
    assert isinstance(refined.distances, SparseDistances)
    threshold = linear.fitted()["ontonotes"]["threshold"]
    yield "surest links first", likeliest(refined.distances, threshold)
    yield "names and speakers first", refined.clustering
