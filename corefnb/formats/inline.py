"""Turn mentions given as character offsets into a document, for the text-based formats."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from corefnb.document import Document, Span
from corefnb.errors import CorefError
from corefnb.text.tokens import sentences_of, tokenize

Characters = tuple[int, int]


def locator(doc: Document) -> Callable[[Characters], Span]:
    """A function from character offsets to the tokens that lie within them."""
    starts, ends = [start for start, _ in doc.offsets], [end for _, end in doc.offsets]

    def locate(place: Characters) -> Span:
        span = Span(bisect_left(starts, place[0]), bisect_right(ends, place[1]))
        if span.start >= span.end or place[1] > len(doc.text):
            raise CorefError(f"document {doc.id}: no word at characters {place[0]}-{place[1]}")
        return span

    return locate


def annotate(
    text: str, id: str, chains: Iterable[Sequence[Characters]], marks: bool = False
) -> tuple[Document, Callable[[Characters], Span]]:
    """Tokenize so that every mention starts and ends with a token, and return the locator too.

    With `marks`, even a character of layout at a mention's edge, such as `*`, becomes a token.
    """
    chains = list(chains)
    cuts = [edge for chain in chains for place in chain for edge in place]
    doc = tokenize(text, id, cuts, markup="plain")
    if marks:
        doc = _with_tokens_at(doc, {i for chain in chains for s, e in chain for i in (s, e - 1)})
    locate = locator(doc)
    spans = tuple(
        tuple(map(locate, sorted(chain, key=lambda p: (p[0], -p[1])))) for chain in chains
    )
    return replace(doc, chains=tuple(filter(None, spans))), locate


def _with_tokens_at(doc: Document, places: set[int]) -> Document:
    missing = places.difference(*(range(*token) for token in doc.offsets))
    added = [((i, i + 1), doc.text[i]) for i in missing if doc.text[i].strip()]
    if not added:
        return doc
    offsets, tokens = zip(
        *sorted([*zip(doc.offsets, doc.tokens, strict=True), *added]), strict=True
    )
    sentences = sentences_of(doc.text, tokens, offsets)
    return replace(doc, tokens=tokens, offsets=offsets, sentences=sentences, speakers=())


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
