"""A text, its tokens and, where it has them, its coreference chains."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Any, Literal, NamedTuple

from corefnb.errors import CorefError


class Span(NamedTuple):
    """Half-open offsets: `tokens[start:end]`."""

    start: int
    end: int

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def crosses(self, other: "Span") -> bool:
        overlap = self.start < other.end and other.start < self.end
        return overlap and not self.covers(other) and not other.covers(self)


Chains = tuple[tuple[Span, ...], ...]


class Label(NamedTuple):
    """What a file says about a mention besides its extent."""

    head: int | None = None
    minimum: tuple[Span, ...] = ()  # a response must cover one of these (MUC's MIN)
    type: str = ""  # person, place, ...
    optional: bool = False  # MUC's STATUS="OPT"
    text: str = ""  # the mention's words, in a file that lacks the full text


class Source(NamedTuple):
    """A document's lines in a column format, kept so that they can be written back."""

    format: str
    lines: Sequence[str]
    rows: Sequence[int]  # the line of each token
    chains: Chains  # as read


@dataclass(frozen=True, repr=False)
class Document:
    """Tokens with character offsets into `text`. Only `chains` onwards is annotation.

    A system's output may give chains alone. It then has no tokens, and `unit` says what its
    spans count.
    """

    id: str
    text: str = ""
    tokens: Sequence[str] = ()
    offsets: Sequence[tuple[int, int]] = ()
    sentences: Sequence[Span] = ()
    speakers: Sequence[str] = ()  # one a token, or none
    raw: bool = False  # the tokens are ours, made from running text
    unit: Literal["token", "character"] = "token"
    chains: Chains = ()
    labels: Mapping[Span, Label] = field(default_factory=dict)
    tags: Sequence[str] = ()
    parents: Sequence[int] = ()  # each token's syntactic parent; -1 for a root
    source: Source | None = field(default=None, compare=False)

    @classmethod
    def from_tokens(
        cls,
        sentences: Iterable[Sequence[str]],
        id: str = "text",
        gaps: Sequence[str] = (),
        **annotation: Any,
    ) -> "Document":
        """Keep given tokens as they are. `gaps` is the text after each, by default a space."""
        kept = [sentence for sentence in sentences if sentence]
        tokens = tuple(token for sentence in kept for token in sentence)
        if not all(isinstance(token, str) and token.strip() for token in tokens):
            raise CorefError(f"document {id}: every token must be a string that is not blank")
        pieces = [t + gap for t, gap in zip(tokens, gaps or " " * len(tokens), strict=True)]
        starts = accumulate(map(len, pieces), initial=0)
        offsets = tuple((s, s + len(t)) for s, t in zip(starts, tokens, strict=False))
        bounds = pairwise(accumulate(map(len, kept), initial=0))
        text = "".join(pieces)[: offsets[-1][1] if offsets else 0]
        spans = tuple(Span(*pair) for pair in bounds)
        return cls(id, text, tokens, offsets, spans, **annotation)

    @property
    def mentions(self) -> list[Span]:
        """Each span of each chain, once, in reading order."""
        return sorted({span for chain in self.chains for span in chain}, key=reading_order)

    def characters(self, span: Span) -> tuple[int, int]:
        return self.offsets[span.start][0], self.offsets[span.end - 1][1]

    def quote(self, span: Span) -> str:
        start, end = self.characters(span)
        return self.text[start:end]

    def with_chains(self, chains: Iterable[Iterable[Span]]) -> "Document":
        return replace(self, chains=tidy(chains), labels={})

    def without_speakers(self) -> "Document":
        return replace(self, speakers=())

    def parsed_head(self, span: Span) -> int:
        """The first token of a span whose syntactic parent lies outside it."""
        outward = (i for i in range(*span) if not span.start <= self.parents[i] < span.end)
        return next((i for i in outward if any(map(str.isalnum, self.tokens[i]))), span.start)

    def __repr__(self) -> str:
        return f"Document({self.id!r}, {len(self.tokens)} tokens, {len(self.chains)} chains)"


def reading_order(span: Span) -> tuple[int, int]:
    """Earlier first; of two that start together, the outer first."""
    return span.start, -span.end


def tidy(chains: Iterable[Iterable[Span]]) -> Chains:
    """Put mentions, then chains, in reading order, and drop empty chains."""
    ordered = [tuple(sorted(chain, key=reading_order)) for chain in chains]
    return tuple(sorted(filter(None, ordered), key=lambda c: [reading_order(s) for s in c]))
