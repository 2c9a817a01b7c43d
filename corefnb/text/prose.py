"""A text as it is read, with the way back to the text as it was written."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Offsets = Sequence[tuple[int, int]]

BREAK = "\n\n"  # the reading of whatever ends a sentence without punctuation
CODE = "\ufdd0"  # the reading of code inside a sentence: one token. Unicode never assigns it


class Voice(NamedTuple):
    """Who writes, and to whom. A name that is not known is empty."""

    speaker: str = ""
    addressee: str = ""


class Change(NamedTuple):
    """`text[start:end]` is read as `reading`. From there on `voice` speaks, if one is given."""

    start: int
    end: int
    reading: str = BREAK
    voice: Voice | None = None


class _Piece(NamedTuple):
    """Where a change's reading ends, and what it stands for in the source."""

    read_to: int
    start: int
    end: int


@dataclass(frozen=True)
class Prose:
    """`text`, which was made from `source` by changes. Each reader adds one such step."""

    text: str
    source: "Prose | None" = None
    starts: Sequence[int] = ()  # where each piece starts in `text`
    pieces: Sequence[_Piece] = ()
    voices: Sequence[tuple[int, Voice]] = ()  # each from an offset in the input

    def changed(self, changes: Iterable[Change]) -> "Prose":
        """Make changes, given in order. One that starts inside an earlier one is dropped."""
        parts, starts, pieces, voices = [], [0], [_Piece(0, 0, 0)], []
        for start, end, reading, voice in changes:
            if start >= (last := pieces[-1]).end:
                parts += [self.text[last.end : start], reading]
                starts.append(last.read_to + start - last.end)
                pieces.append(_Piece(starts[-1] + len(reading), start, end))
                if voice is not None:
                    voices.append((self.written([(start, start + 1)])[0][0], voice))
        if not parts:
            return self
        text = "".join(parts) + self.text[pieces[-1].end :]
        return Prose(text, self, starts, pieces, [*self.voices, *voices])

    def written(self, offsets: Offsets) -> Offsets:
        """Where stretches of this text are in the input."""
        if self.source is None:
            return offsets
        return self.source.written([(self._at(s)[0], self._at(e - 1)[1]) for s, e in offsets])

    def _at(self, offset: int) -> tuple[int, int]:
        """The stretch of the source that one character was read from."""
        read_to, start, end = self.pieces[bisect_right(self.starts, offset) - 1]
        if offset < read_to:
            return start, end
        return end + offset - read_to, end + offset - read_to + 1
