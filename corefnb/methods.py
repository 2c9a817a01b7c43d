"""The named methods. Each is the same three steps: mentions, distances, clustering."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from corefnb.algorithms import baselines
from corefnb.algorithms.fuzzy_chains import Scale, fuzzy_chains
from corefnb.algorithms.greedy import greedy
from corefnb.algorithms.hard_variant import hard_variant
from corefnb.algorithms.progressive import progressive
from corefnb.clustering import Clustering
from corefnb.errors import CorefError, check_number
from corefnb.features import angheluta, cardie
from corefnb.features.tagged import Tagged
from corefnb.mention import Mention, Mentions
from corefnb.metric.distances import ANGHELUTA, CARDIE_WAGSTAFF, Distances, distances
from corefnb.resolver.pipeline import by_encoder, by_rules, with_probabilities
from corefnb.resolver.run import Given, Run
from corefnb.resolver.schemes import SCHEMES
from corefnb.term import Metric, check_metric


def baseline(
    link: Callable[[Mentions[Mention]], Clustering[Mention]], text: Tagged, given: Given
) -> Run:
    return Run(link(cardie.describe(text, given)))


def within_radius(
    describe: Callable[[Tagged, Given], Mentions[Mention]],
    text: Tagged,
    given: Given,
    radius: float,
    metric: Metric,
) -> Run:
    """The 1999 algorithm, which 2004 calls HC-C and gives other features and weights."""
    d = distances(describe(text, given), metric, radius)
    return Run(greedy(d), d)


def fc_b(
    text: Tagged,
    given: Given,
    threshold: float = 0.2,
    scale: Scale = "document",
    metric: Metric = ANGHELUTA,
) -> Run:
    d = distances(angheluta.describe(text, given), metric)
    return Run(fuzzy_chains(d, threshold, scale), d)


def threshold_free(
    cluster: Callable[[Distances], Clustering[Mention]],
    text: Tagged,
    given: Given,
    metric: Metric = ANGHELUTA,
) -> Run:
    d = distances(angheluta.describe(text, given), metric)
    return Run(cluster(d), d)


METHODS: dict[str, Callable[..., Run]] = {
    "singletons": partial(baseline, baselines.singletons),
    "one-class": partial(baseline, baselines.one_class),
    "any-word": partial(baseline, baselines.any_word),
    "head-match": partial(baseline, baselines.head_match),
    "cardie-wagstaff": partial(within_radius, cardie.describe, radius=4, metric=CARDIE_WAGSTAFF),
    "hc-c": partial(within_radius, angheluta.describe, radius=8, metric=ANGHELUTA),
    "fc-b": fc_b,
    "fc-p": partial(threshold_free, progressive),
    "hc-v": partial(threshold_free, hard_variant),
    "refined": partial(with_probabilities, by_rules),
    "learned": partial(with_probabilities, by_encoder),
}


def options_of(method: str) -> list[str]:
    if not isinstance(method, str) or method not in METHODS:
        raise CorefError(f"there is no method {method!r}; the methods are {', '.join(METHODS)}")
    return list(inspect.signature(METHODS[method]).parameters)[2:]


def check(method: str, scheme: str | None, options: Mapping[str, Any]) -> None:
    """Refuse options that the method would ignore or misread."""
    allowed = options_of(method)
    if scheme not in (None, *SCHEMES):
        raise CorefError(f"there is no scheme {scheme!r}; the schemes are {' and '.join(SCHEMES)}")
    if unknown := [option for option in options if option not in allowed]:
        raise CorefError(
            f"{method} has no option {unknown[0]!r}; it takes {', '.join(allowed) or 'none'}"
        )
    if options.get("threshold") is not None:
        check_number("the threshold", options["threshold"], most=1)
    if "radius" in options:
        check_number("the radius", options["radius"])
    if "metric" in options:
        check_metric(options["metric"])
