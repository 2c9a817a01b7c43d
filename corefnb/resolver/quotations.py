"""Where the quotations are. Who says them is another question."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.text.tokens import PARAGRAPH

LONGEST_UNCLOSED = 400  # tokens: past this, an opening mark is taken to have lost its partner
_ELIDED = re.compile(
    r"em|t(is|was|were|will|would|ain|isn|wasn|won|il|ill)?|cause|cos|bout|n|un|uns|ee|im|er|ere"
    r"|e|ave|ad|ow|ouse|ead|arf|ud|spect|fore|\d\ds?"
)
_ELIDED_OR_WHOLE = ("as", "most", "way", "low", "bus", "phone")


class Mark(NamedTuple):
    at: int
    kind: str  # " or '
    opens: bool | None  # None where only its place among the other marks can tell


def quotations(text: Tagged) -> list[Span]:
    """The outermost stretches in quotation marks, marks included, in order.

    A speech that goes on over several paragraphs, each opened anew, is one stretch.
    """
    return list(_Pairing(text, Span(0, len(text.sentence)), "\"'").spans())


def nested(text: Tagged, quotation: Span) -> list[Span]:
    """The quotations inside one, in the other kind of mark."""
    kind = "'" if text.words[quotation.start] == '"' else '"'
    return list(_Pairing(text, Span(quotation.start + 1, quotation.end), kind).spans())


def opens_paragraph(text: Tagged, i: int) -> bool:
    """A blank line comes before the token."""
    offsets = text.doc.offsets
    return i == 0 or bool(PARAGRAPH.search(text.doc.text, offsets[i - 1][1], offsets[i][0]))


class _Pairing:
    """Pairs each opening mark with the one that closes it."""

    def __init__(self, text: Tagged, within: Span, kinds: str) -> None:
        self.text, self.end = text, within.end
        self.places = [i for i in range(*within) if text.words[i] in tuple(kinds)]
        self.marks = [Mark(i, text.words[i], self._opens(i)) for i in self.places]

    @cached_property
    def marks_end_sentences(self) -> bool:
        """Whoever split the sentences kept closing marks with them."""
        return any(self.text.bounds(i).end == i + 1 < self.end for i in self.places)

    def _opens(self, i: int) -> bool | None:
        """Judge by the mark's shape, then by the spaces around it, then by its sentence."""
        doc, words = self.text.doc, self.text.words
        (start, end), token = doc.offsets[i], doc.tokens[i]
        before = doc.text[max(start - 1, 0) : start].strip().strip("([")
        after = doc.text[end : end + 1].strip()
        if token in ("“", "‘", "``", "«", "„"):
            return not (token == "“" and before and not after)  # „German“ marks
        if token not in ('"', "'", "''"):
            return False
        if before and after:  # as in: said--"Go"--and went
            return False if after in ",.;:!?)" else None
        if before or after:
            return bool(after) and after not in ",;:!?)"
        if token == "''" or words[i + 1] in tuple(",.;:!?)"):
            return False
        first, last = self.text.bounds(i)
        return i == first if i in (first, last - 1) and self.marks_end_sentences else None

    def spans(self) -> Iterator[Span]:
        n = 0
        while n < len(self.marks):
            start = self.marks[n].at
            end = self._close(n) if self._may_open(self.marks[n]) else None
            if end:
                yield Span(start, end)
            while n < len(self.marks) and self.marks[n].at < (end or start + 1):
                n += 1

    def _may_open(self, mark: Mark) -> bool:
        """Not a closing mark, nor the apostrophe of *'em* or *the boys ' books*."""
        words, i = self.text.words, mark.at
        if mark.opens is False or i + 1 >= self.end:
            return False
        if mark.kind == '"':
            return bool(mark.opens) or not (words[i - 1] in tuple(",!?") and self._tag_follows(i))
        after_word = words[i - 1][-1:].isalnum()
        if _ELIDED.fullmatch(words[i + 1]) or (after_word and words[i + 1] in _ELIDED_OR_WHOLE):
            return False
        if mark.opens is None and words[i - 1].endswith(("s", "n")):
            return False
        return bool(mark.opens) or not after_word or words[i + 1][0].isupper()

    def _tag_follows(self, i: int) -> bool:
        return self.text.words[i + 1].islower() and "VBD" in self.text.tags[i + 1 : i + 3]

    def _close(self, n: int) -> int | None:
        """Where the quotation that mark `n` opens ends, if it is one."""
        text, kind = self.text, self.marks[n].kind
        opened = self.marks[n].at  # moves on with each paragraph of a long speech
        doubtful = None  # an apostrophe after a letter closes only if nothing better does
        for m in range(n + 1, len(self.marks)):
            mark = self.marks[m]
            if mark.at - opened > 5 * LONGEST_UNCLOSED:
                break
            if mark.kind != kind or mark.at == opened + 1:
                continue
            pause = self._paragraph_end(opened, mark.at + 1)
            if mark.opens:
                if not self._may_open(mark):
                    continue
                if self._resumes(mark.at, opened, pause) and not doubtful:
                    opened = mark.at
                elif not pause and (end := self._balanced(m)):
                    return end
                elif kind == '"' or doubtful or pause or self._opens_sentence(mark.at):
                    return doubtful or self._unclosed(n, opened, pause or mark.at)
            elif pause and (doubtful or mark.at - pause > LONGEST_UNCLOSED):
                break
            elif kind == '"' or not text.words[mark.at - 1][-1].isalnum():
                return mark.at + 1
            elif not pause and (not doubtful or self._is_apostrophe(doubtful - 1)):
                doubtful = mark.at + 1
        return doubtful or self._unclosed(n, opened, self._paragraph_end(opened, self.end))

    def _balanced(self, m: int) -> int | None:
        """If mark `m` opens a quotation inside one with the same marks, where the outer ends."""
        depth, inner = 2, self.marks[m]
        limit = self._paragraph_end(inner.at, self.end) or inner.at + LONGEST_UNCLOSED
        for mark in self.marks[m + 1 : m + 30]:
            if mark.kind == inner.kind == '"' and mark.at < limit:
                depth += 1 if mark.opens else -1
                if not depth:
                    return mark.at + 1
        return None

    def _is_apostrophe(self, i: int) -> bool:
        return self.text.lower[i - 1].endswith(("s", "in")) and self.text.words[i + 1].isalpha()

    def _opens_sentence(self, i: int) -> bool:
        return self.text.bounds(i).start == i and self.text.words[i + 1][0].isupper()

    def _resumes(self, i: int, opened: int, pause: int | None) -> bool:
        """The mark opens the next paragraph of a speech that was left open."""
        if pause is None:
            return self.text.bounds(i).start == i and not self.text.doc.raw
        return pause == i

    def _paragraph_end(self, start: int, end: int) -> int | None:
        """The first token after `start` and before `end` that opens a paragraph."""
        text = self.text
        last = text.sentence[min(end, start + 5 * LONGEST_UNCLOSED) - 1]
        starts = (text.sentences[s].start for s in range(text.sentence[start] + 1, last + 1))
        return next((i for i in starts if opens_paragraph(text, i)), None)

    def _unclosed(self, n: int, opened: int, limit: int | None) -> int | None:
        """With no closing mark, a speech runs to the end of its paragraph."""
        mark, end = self.marks[n], limit or self.end
        speech = mark.kind == '"' or opened > mark.at
        return end if speech and mark.opens and end - opened <= LONGEST_UNCLOSED else None
