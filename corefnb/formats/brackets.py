"""The `(7` ... `7)` notation that CoNLL-2012 and CoNLL-U share."""

import warnings
from collections import defaultdict
from collections.abc import Callable

from corefnb.document import Document, Span, reading_order
from corefnb.errors import CorefError, CorefWarning


class Brackets:
    """Pairs openings with closings, on one stack a chain."""

    def __init__(self) -> None:
        self.open_: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        self.found: dict[str, list[tuple[Span, str]]] = {}  # each span with its opening's note

    def open(self, chain: str, token: int, line: int, note: str = "") -> None:
        self.found.setdefault(chain, [])
        self.open_[chain].append((token, line, note))

    def close(self, chain: str, token: int, line: int) -> None:
        if not self.open_[chain]:
            raise CorefError(f"line {line}: a mention of chain {chain} closes but never opened")
        start, _, note = self.open_[chain].pop()
        self.found[chain].append((Span(start, token + 1), note))

    def closed(self) -> dict[str, list[tuple[Span, str]]]:
        """Chains in order of first appearance, which decides where a repeated span is scored."""
        for chain, stack in self.open_.items():
            if stack:
                raise CorefError(f"line {stack[0][1]}: a mention of chain {chain} never closes")
        return self.found


def cells(
    doc: Document, name: Callable[[int], str], note: Callable[[int, Span], str]
) -> list[list[str]]:
    """Each token's brackets: closings, inner first, then openings, outer first. One-word mentions
    are innermost, so they follow the openings or, if there are none, precede the closings."""
    opening: list[list[tuple[int, str]]] = [[] for _ in doc.tokens]
    closing: list[list[tuple[int, str]]] = [[] for _ in doc.tokens]
    single: list[list[str]] = [[] for _ in doc.tokens]
    for number, chain in enumerate(doc.chains):
        for span in _expressible(doc, chain):
            mark = f"({name(number)}{note(number, span)}"
            if span.end - span.start == 1:
                single[span.start].append(f"{mark})")
            else:
                opening[span.start].append((-span.end, mark))
                closing[span.end - 1].append((-span.start, f"{name(number)})"))
    found = []
    for opens, closes, whole in zip(opening, closing, single, strict=True):
        marks = [mark for _, mark in sorted(closes) + sorted(opens)]
        found.append(marks + whole if opens else whole + marks)
    return found


def _expressible(doc: Document, chain: tuple[Span, ...]) -> list[Span]:
    kept: list[Span] = []
    around: list[Span] = []
    for span in sorted(chain, key=reading_order):
        around = [other for other in around if other.end > span.start]
        if any(span.crosses(other) for other in around):
            lost(doc, f"tokens {span.start}-{span.end - 1} cross a mention of their own chain")
        else:
            kept.append(span)
            around.append(span)
    return kept


def lost(doc: Document, what: str) -> None:
    message = f"document {doc.id}: {what}, which this format cannot express"
    warnings.warn(message, CorefWarning, stacklevel=2)
