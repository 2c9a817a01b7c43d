"""What the JSON formats share: finding the records, and checking their values."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from corefnb.errors import CorefError
from corefnb.formats.reading import attempt

Record = dict[str, Any]
_BETWEEN = re.compile(r"\s*(?:\]\s*\[|[,\]])?\s*")
_SENTENCES = re.compile(r"\s*\[\s*\[\s*\{")  # Stanza's document is a bare list of them


class Parsed(dict[str, Any]):
    """A record, with the JSON that it was `written` as."""

    written: str


def _number(digits: str) -> float:
    """An offset that has passed through a data frame may be written `3.0`."""
    return int(value) if (value := float(digits)).is_integer() else value


def records(text: str, line: int = 1) -> Iterator[tuple[int, Parsed]]:
    """Each object with its line, whether they follow one another or are in an array."""
    decoder, first, seen = json.JSONDecoder(parse_float=_number), line, 0
    at = text.index("[") + 1 if re.match(r"\s*\[", text) and not _SENTENCES.match(text) else 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        line, seen = line + text.count("\n", seen, gap.end()), gap.end()
        try:
            record, at = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            line = first + text.rstrip().count("\n", 0, getattr(error, "pos", seen))
            cause = getattr(error, "msg", "too deep or long").removesuffix(" at")
            raise CorefError(f"line {line}: not valid JSON: {cause}") from error
        if _SENTENCES.match(text, seen):
            record = {"sentences": record}
        if not isinstance(record, dict):
            raise CorefError(f"line {line}: expected a JSON object")
        parsed = Parsed(record)
        parsed.written = text[seen:at]
        yield line, parsed


def _stands_alone(line: str) -> bool:
    return line.lstrip().startswith(("{", "[[")) and isinstance(attempt(list, records(line)), list)


def streamed(lines: Iterable[str]) -> Iterator[tuple[int, Parsed | CorefError]]:
    """A file of one record a line is read a line at a time, and a bad line spoils only itself."""
    lines = iter(lines)
    opening = list(islice(lines, 5))
    lines = chain(opening, lines)
    alone = [_stands_alone(line) for line in opening if line.strip()] or [True]
    if not (alone[0] or (alone[1:] and all(alone[1:]))):  # the first may be the bad one
        yield from records("".join(lines))
        return
    for number, line in enumerate(lines, 1):
        try:
            yield from records(line, number)
        except CorefError as error:
            yield number, error


def listed(record: Record, key: str, depth: int, *kinds: type) -> list[Any]:
    """The value of `key`, checked to be lists nested `depth` deep around values of `kinds`."""
    level = [value := record.get(key) or []]
    for remaining in range(depth, -1, -1):
        if not set(map(type, level)) <= ({list} if remaining else set(kinds)):
            what = "lists of " * (depth - 1) + kinds[0].__name__
            raise CorefError(f"{key!r} must be a list of {what}")
        level = list(chain.from_iterable(level)) if remaining else []
    return value


def bounds(pair: list[Any], size: float, inclusive: bool = False) -> tuple[int, int]:
    """Two offsets as a half-open range, checked to lie within `size`."""
    if len(pair) != 2 or type(pair[0]) is not int or type(pair[1]) is not int:
        raise CorefError(f"a span needs a whole-number start and end, not {pair}")
    if not 0 <= pair[0] < pair[1] + inclusive <= size:
        raise CorefError(f"the span {pair} is empty, backwards or outside the document")
    return pair[0], pair[1] + inclusive
