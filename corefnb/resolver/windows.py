"""The encoder's input, and the reading of its output. Training shares both."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from corefnb import resources
from corefnb.document import Span, reading_order
from corefnb.features.tagged import Tagged
from corefnb.resolver.mention import Phrase

WINDOW = 256  # subwords aimed at; a window ends with a sentence where it can
LONGEST_WINDOW = 500
LIKELY = -1.5  # the logit above which a word is tried as a head
_STOPS = {"US": "U.S.", "IT": "I.T.", "WHO": "W.H.O."}
_UNKNOWN, _MARKS = 100, (101, 102)


class Window(NamedTuple):
    span: Span
    pieces: np.ndarray  # subword ids
    shapes: np.ndarray  # capitalisation, which an uncased encoder cannot see, and sentence starts
    firsts: np.ndarray  # each word's first subword


@cache
def _tokenizer() -> Any:
    tokenizer = Tokenizer.from_str(resources.text("wordpieces.json.gz"))
    # tokenizers 1.0 needs this step; transformers, and so training, needs an earlier release.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


@lru_cache(maxsize=1 << 16)
def subwords(word: str) -> tuple[int, ...]:
    """The encoder is uncased, so acronyms that spell a word get stops."""
    spelt = _STOPS.get(word, word).lower()
    return tuple(_tokenizer().encode(spelt, add_special_tokens=False).ids[:6]) or (_UNKNOWN,)


def pieces_of(text: Tagged) -> list[tuple[int, ...]]:
    return [*map(subwords, text.words[:-1])]


def _shape(word: str) -> int:
    return 3 if word.isupper() and word[1:] else 2 if word[:1].isupper() else 1


def windows(
    text: Tagged,
    pieces: list[tuple[int, ...]],
    size: int = WINDOW,
    marks: tuple[int, int] = _MARKS,
) -> Iterator[Window]:
    """Cut a text into windows of about equal length.

    `pieces` are each word's subwords, and `marks` the two that open and close a window.
    """
    reached = np.cumsum([0, *map(len, pieces)]).tolist()
    starts = {sentence.start for sentence in text.sentences}
    start = 0
    while start < len(pieces):
        left = reached[-1] - reached[start]
        goal, end = reached[start] + left / ceil(left / size) - 12, start + 1
        while end < len(pieces) and reached[end] - reached[start] < LONGEST_WINDOW:
            if end in starts and reached[end] >= goal and left > size:
                break
            end += 1
        words = range(start, end)
        shapes = [_shape(text.words[i]) + 3 * (i in starts) for i in words for _ in pieces[i]]
        yield Window(
            Span(start, end),
            np.array(
                [marks[0], *(piece for i in words for piece in pieces[i]), marks[1]], np.int64
            ),
            np.array([0, *shapes, 0], np.int64),
            np.array(reached[start:end], np.int64) - reached[start] + 1,
        )
        start = end


def phrases(
    text: Tagged, window: Window, heads: Iterable[int], starts: np.ndarray, ends: np.ndarray
) -> list[Phrase]:
    """Give each head its best start and end within its sentence. Heads come likeliest first."""
    found = []
    offset = window.span.start
    for head in heads:
        sentence, at = text.bounds(head), head - offset
        low = max(sentence.start - offset, 0)
        start = low + int(starts[at, low : at + 1].argmax())
        end = at + int(ends[at, at : sentence.end - offset].argmax())
        found.append(Phrase(Span(offset + start, offset + end + 1), head))
    return distinct(found)


def distinct(found: Iterable[Phrase]) -> list[Phrase]:
    """In reading order. Of two phrases with one span, the first is kept."""
    heads: dict[Span, int] = {}
    for span, head in found:
        heads.setdefault(span, head)
    return [Phrase(span, heads[span]) for span in sorted(heads, key=reading_order)]
