"""What the two JSON formats share: finding the records, and checking their values."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corefnb.errors import CorefError

Record = dict[str, Any]


def _number(digits: str) -> float:
    """An offset that has passed through a data frame may be written `3.0`."""
    return int(value) if (value := float(digits)).is_integer() else value


def records(text: str) -> Iterator[tuple[int, Record]]:
    """Each object with its line, whether they are one a line, indented or in an array."""
    decoder, skip, at, line = json.JSONDecoder(parse_float=_number), re.compile(r"\s*"), 0, 1
    while (gap := skip.match(text, at)) and gap.end() < len(text):
        line += gap[0].count("\n")
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            place, cause = getattr(error, "lineno", line), getattr(error, "msg", "too deep or long")
            raise CorefError(f"line {place}: not valid JSON: {cause}") from error
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise CorefError(f"line {line}: expected a JSON object")
            yield line, record
        line += text.count("\n", gap.end(), at)


def listed(record: Record, key: str, depth: int, kind: type) -> list[Any]:
    """The value of `key`, checked to be lists nested `depth` deep around values of `kind`."""

    def fits(value: Any, depth: int) -> bool:
        if depth == 0:
            return type(value) is kind
        return isinstance(value, list) and all(fits(item, depth - 1) for item in value)

    if not fits(value := record.get(key) or [], depth):
        raise CorefError(f"{key!r} must be a list of {'lists of ' * (depth - 1)}{kind.__name__}")
    return list(value)


def bounds(pair: list[Any], size: float, inclusive: bool = False) -> tuple[int, int]:
    """Two offsets as a half-open range, checked to lie within `size`."""
    if len(pair) != 2 or not all(type(offset) is int for offset in pair):
        raise CorefError(f"a span needs a whole-number start and end, not {pair}")
    if not 0 <= pair[0] < pair[1] + inclusive <= size:
        raise CorefError(f"the span {pair} is empty, backwards or outside the document")
    return pair[0], pair[1] + inclusive
