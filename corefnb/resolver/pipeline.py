"""The steps of `refined` and `learned`, from a tagged text to its chains."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.parallel import uncollected
from corefnb.resolver import hints, linear
from corefnb.resolver.cast import link
from corefnb.resolver.mention import Phrase, RichMention
from corefnb.resolver.noun_phrases import full_phrases
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.run import Given, Run


class Reading(NamedTuple):
    """A text's phrases, how to measure them once described, and the threshold chosen on dev."""

    phrases: list[Phrase]
    measure: Callable[[Mentions[RichMention]], SparseDistances]
    threshold: float


def by_rules(text: Tagged, given: Given, scheme: str) -> Reading:
    fit = linear.fitted()[scheme]
    phrases = (
        full_phrases(text, scheme)
        if given is None
        else [Phrase(s, head_of(text, s)) for s in given]
    )
    measure = partial(linear.weighted, weights=fit["weights"], calibration=fit["calibration"])
    return Reading(phrases, measure, fit["threshold"])


def by_encoder(text: Tagged, given: Given, scheme: str) -> Reading:
    from corefnb.resolver import network

    phrases, words = network.read(text, scheme, given)
    measure = partial(network.measure, words=words, scheme=scheme)
    return Reading(phrases, measure, network.settings()[scheme]["threshold"])


def with_probabilities(
    read: Callable[[Tagged, Given, str], Reading],
    text: Tagged,
    given: Given,
    scheme: str = "ontonotes",
    threshold: float | None = None,
    aliases: hints.Aliases = (),
    genders: Mapping[str, str] | None = None,
) -> Run:
    with uncollected(len(text.sentence)):
        phrases, measure, tuned = read(text, given, scheme)
        d = measure(hints.describe(text, phrases, given is not None, aliases, genders))
        return link(text, d, tuned if threshold is None else threshold)
