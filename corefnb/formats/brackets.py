"""The `(7` ... `7)` notation that CoNLL-2012 and CoNLL-U share."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable

from corefnb.document import Chains, Document, Span, reading_order
from corefnb.errors import CorefError, CorefWarning


def lines_of(text: str) -> list[str]:
    """Split at line ends only: `str.splitlines` also splits at characters that tokens hold."""
    return re.split(r"\r\n|\r|\n", text) if "\r" in text else text.split("\n")


class Brackets:
    """Pairs openings with closings, on one stack a chain."""

    def __init__(self) -> None:
        self.open_: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        self.found: dict[str, list[Span]] = {}
        self.notes: dict[Span, str] = {}

    def open(self, chain: str, token: int, line: int, note: str = "") -> None:
        self.found.setdefault(chain, [])
        self.open_[chain].append((token, line, note))

    def close(self, chain: str, token: int, line: int) -> None:
        if not self.open_[chain]:
            raise CorefError(f"line {line}: a mention of chain {chain} closes but never opened")
        start, _, note = self.open_[chain].pop()
        span = Span(start, token + 1)
        self.found[chain].append(span)
        self.notes[span] = note

    def chains(self) -> Chains:
        """In order of first appearance, which decides where a repeated span is scored."""
        for chain, stack in self.open_.items():
            if stack:
                raise CorefError(f"line {stack[0][1]}: a mention of chain {chain} never closes")
        return tuple(tuple(sorted(chain, key=reading_order)) for chain in self.found.values())


def cells(
    doc: Document, name: Callable[[int], str], note: Callable[[Span], str]
) -> list[list[str]]:
    """Each token's brackets: closings, inner first, then openings, outer first."""
    marks: list[list[tuple[int, int, str]]] = [[] for _ in doc.tokens]
    for number, chain in enumerate(doc.chains):
        label = name(number)
        for span in _expressible(doc, chain):
            if span.end - span.start == 1:
                marks[span.start].append((1, -span.end, f"({label}{note(span)})"))
            else:
                marks[span.start].append((1, -span.end, f"({label}{note(span)}"))
                marks[span.end - 1].append((0, -span.start, f"{label})"))
    return [[mark[2] for mark in sorted(cell, key=lambda mark: mark[:2])] for cell in marks]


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
