"""The prose of HTML: what a browser would show, less its menus and its code."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from corefnb.text.code import is_prose
from corefnb.text.prose import BREAK, CODE, Change

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main ol p pre section summary "
    "table tbody td th tr ul".split()
)
INLINE = frozenset("a b br code em font i img kbd small span strong sub sup tt u".split())
TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_UNREAD = frozenset(
    "button iframe nav noscript script select style svg template textarea title xml".split()
)
_CODE = frozenset("code kbd math samp tt".split())
_READINGS = {"br": "\n", "img": " ", "input": " ", "sup": " "} | dict.fromkeys(BLOCKS, BREAK)
_ENTITY = r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,31});"
_IN_LINES, _IN_FLOW = re.compile(_ENTITY), re.compile(rf"{_ENTITY}|[\r\n]\s*")


class _Event(NamedTuple):
    start: int
    kind: str  # open, close, text or other
    tag: str = ""
    unread: bool = False


class _Events(HTMLParser):
    """Each tag and stretch of text in order, and for each opening tag the one that closes it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.lines = [0, *(match.end() for match in re.finditer("\n", text))]
        self.events: list[_Event] = []
        self.closing: dict[int, int] = {}
        self.opened: dict[str, list[int]] = defaultdict(list)
        self.feed(text)
        self.close()
        self.add("text")  # whatever the parser gave up on

    def add(self, kind: str, tag: str = "", unread: bool = False) -> None:
        line, column = self.getpos()
        self.events.append(_Event(self.lines[line - 1] + column, kind, tag, unread))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        hidden = "hidden" in given or re.search(r"display:\s*none", given.get("style", ""))
        footnote = tag == "sup" and re.search("ref|note", given.get("class", ""))
        aside = given.get("role") in ("navigation", "doc-noteref") or footnote
        self.opened[tag].append(len(self.events))
        self.add("open", tag, bool(tag in _UNREAD or hidden or aside))

    def handle_endtag(self, tag: str) -> None:
        if self.opened[tag]:
            self.closing[self.opened[tag].pop()] = len(self.events)
        self.add("close", tag)

    def handle_data(self, data: str) -> None:
        self.add("text")

    def handle_comment(self, data: str) -> None:
        self.add("other")

    handle_decl = handle_pi = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """`<![...]>` is a comment, as in a browser. Older Pythons raise an error instead."""
        return self.parse_bogus_comment(i)


def changes(text: str, keep_lines: bool = False) -> Iterator[Change]:
    """Tags go, and entities are decoded. An element that never closes hides nothing."""
    parsed = _Events(text)
    ends = [*(event.start for event in parsed.events[1:]), len(text)]
    lines_until = len(text) if keep_lines else 0
    for number, (start, kind, tag, unread) in enumerate(parsed.events):
        if kind == "text":
            pattern = _IN_LINES if start < lines_until else _IN_FLOW
            for match in pattern.finditer(text, start, ends[number]):
                if len(reading := unescape(match[0]) if match[0][0] == "&" else " ") <= 2:
                    yield Change(*match.span(), reading)
            continue
        if number in parsed.closing:
            end = ends[parsed.closing[number]]
            if unread or (tag == "pre" and not _preformatted_prose(text[start:end])):
                yield Change(start, end, _READINGS.get(tag, " "))
            elif tag in _CODE:
                yield Change(start, end, CODE)
            elif tag == "pre":
                lines_until = max(lines_until, end)
        yield Change(start, ends[number], _READINGS.get(tag, ""))


def _preformatted_prose(element: str) -> bool:
    return not re.search("<code|<span", element, re.I) and is_prose(without_tags(element))


def without_tags(text: str) -> str:
    return unescape(TAG.sub("", text))
