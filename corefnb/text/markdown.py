"""The prose of Markdown. markdown-it finds the blocks; it keeps no offsets within a line."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from corefnb.text import html
from corefnb.text.code import is_prose
from corefnb.text.prose import BREAK, CODE, Change, Prose

CODE_SPAN = r"(?<![`\w])(?P<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*\r?\n)){1,300}?(?<!`)(?P=ticks)(?!`)"
FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(?=[a-z][\w-]* ?[:=])(?:.*\n){1,100}?\1\s*$", re.M
)
_MARKERS = re.compile(r"(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t]|\[[ xX]\] |#{1,6} |\[\^\w+\]:)*")
_TARGET = r"""(?:\((?:[^()\s]|\([^()\s]*\))*(?:\s+(?:"[^"\n]*"|'[^'\n]*'))?\s*\)|\[[^\[\]\n]*\])"""
_INLINE = re.compile(
    rf"""(?P<code>{CODE_SPAN})
    | (?P<escape>\\)[!-/:-@\[-`{{-~]
    | (?P<gone>!\[[^\[\]]*\]{_TARGET} | \[\^\w+\] | \[![A-Z]+\] | \$\$[^$]{{1,1000}}\$\$
        | \[(?=(?:[^\[\]]|\[[^\[\]]*\]){{0,400}}\]{_TARGET}) | \]{_TARGET} | \{{[#:][^{{}}\n]*\}})
    | <(?P<address>https?://[^\s<>]+|[^\s<>@]+@[^\s<>]+)>
    | \[(?P<label>[^\[\]\n]+)\]
    | (?P<less><)(?!!--|/?[A-Za-z][\w-]*(?:\s*/?>|\s[^<>=]*=[^<>]*>))""",
    re.VERBOSE,
)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable("inline")


def read(prose: Prose) -> Prose:
    if front := FRONT_MATTER.match(prose.text):
        prose = prose.changed([Change(*front.span())])
    found: dict[str, Any] = {"references": {}}
    blocks = _parser().parse(prose.text, found)
    links = [*found["references"].values(), *found.get("duplicate_refs", ())]
    prose = prose.changed(sorted(_blocks(prose.text, blocks, [link["map"] for link in links])))
    prose = prose.changed(_inline(prose.text, set(found["references"])))
    return prose.changed(html.changes(prose.text, keep_lines=True))


def _blocks(text: str, blocks: list[Any], links: list[list[int]]) -> Iterator[Change]:
    lines = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text)), len(text)]
    yield from (Change(lines[first], lines[last]) for first, last in links)
    for block in filter(lambda block: block.map, blocks):
        start, end = (lines[number] for number in block.map)
        if block.type in ("fence", "code_block"):  # people also indent prose, and rule with ~~~
            if block.markup.startswith("`") or block.info or not is_prose(block.content):
                yield Change(start, end)
        elif block.type in ("paragraph_open", "heading_open"):
            yield Change(
                start, markers.end() if (markers := _MARKERS.match(text, start)) else start
            )
            yield Change(end, end)
        elif block.type == "thead_open":  # the row of dashes follows
            yield Change(end, lines[block.map[1] + 1])
        elif block.type == "tr_open":
            yield Change(start, start)
            for bar in re.compile(r"(?<!\\)\|").finditer(text, start, end):
                yield Change(*bar.span(), BREAK)


def _inline(text: str, references: set[str]) -> Iterator[Change]:
    for match in _INLINE.finditer(text):
        start, end = match.span()
        if match["code"]:
            yield Change(start, end, CODE)
        elif match["gone"]:
            yield Change(start, end, "")
        elif match["escape"] or match["less"]:  # as an entity, which is read last
            yield Change(start, end, f"&#{ord(match[0][-1])};")
        elif match["address"] or match["label"].upper() in references:
            yield from (Change(start, start + 1, ""), Change(end - 1, end, ""))
