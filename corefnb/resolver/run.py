"""What any method is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from corefnb.clustering import Clustering
from corefnb.document import Span
from corefnb.metric.distances import Distances
from corefnb.resolver.pair_distances import SparseDistances

Given = Sequence[Span] | None  # mentions to use, in place of those that the method would find


class Quote(NamedTuple):
    """A quotation or a labelled turn, with a mention of its speaker and one of its addressee."""

    span: Span
    speaker: Span | None
    addressee: Span | None
    probability: float  # that the speaker is right


class Run(NamedTuple):
    clustering: Clustering[Any]  # of either kind of mention
    distances: Distances | SparseDistances | None = None
    quotes: Sequence[Quote] = ()
    names: Mapping[Span, str] = {}  # for each mention of an alias, its key as the user typed it
    facts: Sequence[Mapping[str, str]] = ()  # for each mention; what keeps chains apart
