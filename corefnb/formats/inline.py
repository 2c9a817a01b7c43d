"""Turn mentions given as character offsets into a document, for the text-based formats."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from corefnb.document import Document, Span
from corefnb.errors import CorefError
from corefnb.text.tokens import tokenize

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
    text: str, id: str, chains: Iterable[Sequence[Characters]]
) -> tuple[Document, Callable[[Characters], Span]]:
    """Tokenize so that every mention starts and ends with a token, and return the locator too."""
    chains = list(chains)
    cuts = [edge for chain in chains for place in chain for edge in place]
    doc = tokenize(text, id, cuts, markup="plain")
    locate = locator(doc)
    spans = tuple(
        tuple(map(locate, sorted(chain, key=lambda p: (p[0], -p[1])))) for chain in chains
    )
    return replace(doc, chains=tuple(filter(None, spans))), locate


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
