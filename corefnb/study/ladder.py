"""From the 1999 system to `refined`, one step at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from corefnb.algorithms.greedy import greedy, one_antecedent
from corefnb.clustering import Clustering
from corefnb.features import cardie
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.metric.distances import distances
from corefnb.resolver import hints, linear
from corefnb.resolver.linking import likeliest
from corefnb.resolver.noun_phrases import RULES, full_phrases
from corefnb.resolver.terms import GROUPS


def up_to(step: str) -> list[str]:
    """The groups of terms in use once `step` has been taken."""
    return list(GROUPS)[: list(GROUPS).index(step) + 1]


def mentions_at(step: str, text: Tagged, scheme: str = "ontonotes") -> Mentions:
    rules = [rule for rule in RULES if rule in up_to(step)]
    return hints.describe(text, full_phrases(text, scheme, rules), complete=False)


def _less_greedy(order: Any, text: Tagged) -> Clustering:
    return one_antecedent(distances(cardie.describe(text)), order)


def _weighted(step: str, text: Tagged) -> Clustering:
    fit = linear.fitted()["ontonotes" if step == list(GROUPS)[-1] else step]
    d = linear.weighted(mentions_at(step, text), fit["weights"], fit["calibration"])
    return likeliest(d, fit["threshold"])


STEPS: dict[str, Callable[[Tagged], Clustering]] = {
    "the 1999 system": lambda text: greedy(distances(cardie.describe(text))),
    "first antecedent": partial(_less_greedy, "first"),
    "best antecedent": partial(_less_greedy, "best"),
    "best pair first": partial(_less_greedy, "best pair"),
    **{step: partial(_weighted, step) for step in GROUPS},
}
