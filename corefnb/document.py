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


class Irregular(NamedTuple):
    """A mention that no span describes: it has a gap, or is headed by something that is no token,
    such as a dropped pronoun. It can be scored, but not shown or resolved."""

    words: tuple[float, ...]  # token numbers; whatever is no token lies between two of them
    head: float
    parents: frozenset[tuple[float, str]] = frozenset()  # a dropped word's, with each relation


Chains = tuple[tuple[Span, ...], ...]
FullChains = tuple[tuple[Span | Irregular, ...], ...]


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
    chains: Chains | None  # as read; None if the lines' own annotation must not be written back


class TableRow(NamedTuple):
    """The row or JSON record that a text came from, kept so that it can be written back."""

    delimiter: str  # none for JSON
    header: Sequence[str]
    cells: Sequence[Any]
    column: int  # the text's
    ending: str = "\n"  # of the table's lines


@dataclass(frozen=True, repr=False)
class Document:
    """Tokens with character offsets into `text`. Only `chains` onwards is annotation.

    A system's output may give chains alone. It then has no tokens, and `unit` says what its
    spans count.

    >>> doc = Document.from_tokens([["Ada", "sold", "her", "boat"]])
    >>> doc.with_chains([[Span(0, 1), Span(2, 3)]])
    Document('text', 4 tokens, 1 chains)
    """

    id: str
    text: str = ""
    tokens: Sequence[str] = ()
    offsets: Sequence[tuple[int, int]] = ()
    sentences: Sequence[Span] = ()
    speakers: Sequence[str] = ()  # one a token, or none
    raw: bool = False  # the tokens were made from running text, by us or by another resolver
    unit: Literal["token", "character"] = "token"
    chains: Chains = ()
    labels: Mapping[Span, Label] = field(default_factory=dict)
    tags: Sequence[str] = ()
    parents: Sequence[int] = ()  # each token's syntactic parent; -1 for a root
    source: Source | None = field(default=None, compare=False)
    full_chains: FullChains = ()  # `chains` with the irregular mentions, if there are any
    key: Chains | None = None  # the gold chains, where `chains` are a prediction stored with them
    anonymous: bool = field(default=False, compare=False)  # `id` only tells its place in a file
    row: TableRow | None = field(default=None, compare=False)
    addressees: Sequence[str] = field(default=(), compare=False)  # like `speakers`, for email

    @classmethod
    def from_tokens(
        cls,
        sentences: Iterable[Sequence[str]],
        id: str = "text",
        gaps: Sequence[str] = (),
        **annotation: Any,
    ) -> "Document":
        """A document whose tokens are kept as they are given.

        Args:
            sentences: The tokens of each sentence.
            id: The document's name.
            gaps: The text after each token; by default a space.
            annotation: Other fields, such as `chains`.

        >>> Document.from_tokens([["Ada", "left", "."]], gaps=[" ", "", ""]).text
        'Ada left.'
        """
        given = list(sentences) if isinstance(sentences, Iterable) else [sentences]
        if any(isinstance(s, str) or not isinstance(s, Iterable) for s in given):
            raise CorefError('expected a list of tokens for each sentence, as in [["Ada", "left"]]')
        kept = list(filter(None, map(tuple, given)))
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
        """Where a `span` of tokens starts and ends in `text`.

        >>> Document.from_tokens([["Ada", "left"]]).characters(Span(1, 2))
        (4, 8)
        """
        return self.offsets[span.start][0], self.offsets[span.end - 1][1]

    def quote(self, span: Span) -> str:
        """The text of a `span` of tokens.

        >>> Document.from_tokens([["Ada", "left"]]).quote(Span(1, 2))
        'left'
        """
        start, end = self.characters(span)
        return self.text[start:end]

    def with_chains(self, chains: Iterable[Iterable[Span]]) -> "Document":
        """The same text with other `chains`, and nothing that was said of the old ones.

        >>> Document.from_tokens([["Ada", "left"]]).with_chains([[Span(0, 1)]]).mentions
        [Span(start=0, end=1)]
        """
        source = self.source and self.source._replace(chains=None)
        return replace(
            self, chains=tidy(chains), labels={}, source=source, full_chains=(), key=None
        )

    def as_key(self) -> "Document":
        """The document with its gold chains, even if its file also held a prediction.

        >>> Document("d", chains=((Span(0, 1),),), key=()).as_key().chains
        ()
        """
        return self if self.key is None else replace(self, chains=self.key, key=None)

    def without_speakers(self) -> "Document":
        """The document as it would be in a file that names no speakers.

        >>> Document.from_tokens([["Hi"]], speakers=["Ada"]).without_speakers().speakers
        ()
        """
        return replace(self, speakers=(), addressees=())

    def parsed_head(self, span: Span) -> int:
        """The first token of a `span` whose syntactic parent lies outside it.

        >>> Document.from_tokens([["her", "boat"]], parents=[1, -1]).parsed_head(Span(0, 2))
        1
        """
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
