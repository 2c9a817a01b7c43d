"""The layout of plain text: paragraphs, lists, speakers' turns and wrapped lines."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from unicodedata import normalize

from corefnb.text.prose import Change, Prose

BLANK_LINE = re.compile(r"\n[ \t>]*\r?\n|\r\r|[\f\u2029]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # a terminal's
# Marks that open a block (heading, list item, rule, fence), and marks inside a line. The patterns
# for a line start with its line feed, which is far quicker to find than `^`.
_BLOCK = re.compile(
    r"\n[ \t>]*(?:(#{1,6} )|[-*+•] |\d{1,2}[.)] (?=[A-Z])|[-=*_`]{3,}[^\S\n]*$)", re.M
)
_INLINE = re.compile(
    r"\n[ \t]*>[> ]*|!\[(?=[^\[\]]{0,200}\]\()|\[(?=[^\[\]]{0,200}\]\()|\]\([^()\s]*\)|\*\**|~~"
    r"|</?(?:b|i|em|strong|br)/?>|" + _COLOUR.pattern
)
_TURN = re.compile(
    r"\n[ \t]*(?:[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?[ \t]+)?"
    r"(?=([^\W\d_a-z][\w.'’\u0300-\u036f-]*(?: [^\W_a-z][\w.'’\u0300-\u036f-]*){0,2}) *:\s)"
)
_LINE_END = re.compile(r"[\r\n]|\Z")
_CAPITALS_LINE = re.compile(r"\s*+[^a-z\n]{0,99}[A-Z]{2} [^a-z\n]{0,99}[A-Z]\r?\n(?=.*[a-z])")
_UNFINISHED = re.compile(
    r"(?:.{39}\w|,|\b(?:a|and|asked|at|by|for|from|in|of|on|or|said|the|to|told|with))\s*$"
)
_HYPHEN = re.compile(
    r"[-‐\u00ad](?:(?<=[^\W\d_].)|(?<=[\u0300-\u036f].))[ \t]*\r?\n[ \t>]*(?=([^\W\d_]+)([-:]?))"
)
_IN_COMPOUNDS = frozenset(
    "self well half non ex all long short high low full old year twenty thirty forty fifty sixty "
    "seventy eighty ninety first second third two three four known based looking called".split()
)


def evened(text: str) -> Prose:
    """One kind of space and of line feed, and no colours, so that no reader need know of others."""
    text = re.sub(r"\r(?!\n)", "\n", text).replace("\u00a0", " ")  # which moves no offset
    return Prose(text).changed(Change(*code.span(), "") for code in _COLOUR.finditer(text))


def without_marks(text: str) -> tuple[str, list[int]]:
    """The text with its marks blanked, and the offsets at which layout ends a sentence."""
    paragraphs = [match.end() for match in BLANK_LINE.finditer(text)]
    breaks = paragraphs + ([title.end()] if (title := _CAPITALS_LINE.match(text)) else [])

    def blank(match: re.Match[str]) -> str:
        return ("\n" if match[0][0] == "\n" else " ").ljust(len(match[0]))

    def block(match: re.Match[str]) -> str:
        breaks.append(match.start())
        if match[1] and (end := _LINE_END.search(text, match.end() - 1)):
            breaks.append(end.start())
        return blank(match)

    # With a line feed put first, that before a line has the offset that the line has in `text`.
    lines = _INLINE.sub(blank, _BLOCK.sub(block, "\n" + text))
    breaks += _turns(lines, paragraphs)
    return _TURN.sub(blank, lines)[1:], breaks


def _before(text: str, at: int, most: int) -> str:
    """With its accents composed, since one that stands by itself is no letter."""
    return normalize("NFC", text[max(0, at - most) : at])


def _turns(lines: str, paragraphs: list[int]) -> Iterator[int]:
    """Where a line opens with `NAME:`, unless a sentence merely wraps there."""
    turns = [(turn, bisect_right(paragraphs, turn.start())) for turn in _TURN.finditer(lines)]
    in_paragraph = Counter(paragraph for _, paragraph in turns)
    for turn, paragraph in turns:
        above = _before(lines, turn.start(), 100).rpartition("\n")[2]
        if in_paragraph[paragraph] > 1 or turn[1].isupper() or not _UNFINISHED.search(above):
            yield turn.start()


def broken_words(text: str) -> Iterator[Change]:
    """Join a word that is broken at the end of a line. `well-known` keeps its hyphen."""
    words: set[str] = set()
    for hyphen in _HYPHEN.finditer(text):
        words = words or {word.strip(".,;:!?\"'“”‘’()") for word in set(text.lower().split())}
        before = _before(text, hyphen.start(), 40)
        left, right = re.split(r"[^\w-]", before)[-1], hyphen[1]
        breaks_off = right[0].isupper() and (hyphen[2] == ":" or not left[:1].isupper())
        if breaks_off or right in ("and", "or"):  # `I was just-`, or `pre- and post-war`
            continue
        compound = hyphen[0][0] != "\u00ad" and _is_compound(left, right, words)
        yield Change(hyphen.start() + compound, hyphen.end(), "")


def _is_compound(left: str, right: str, words: set[str]) -> bool:
    """The text's own spelling elsewhere decides, where it has one."""
    first, second = left.lower(), right.lower()
    if f"{first}-{second}" in words or first + second in words:
        return f"{first}-{second}" in words
    if right.istitle() or "-" in left:
        return True
    return first in _IN_COMPOUNDS or second in _IN_COMPOUNDS
