"""Chat logs with time stamps, read as a transcript: each turn becomes `NAME: words`."""

import re
from collections.abc import Iterator

from corefnb.text import html
from corefnb.text.prose import BREAK, Change, Voice

_SPACE = r"[^\S\r\n]"
_DAY = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|Today at|Yesterday at|[A-Z][a-z]{2} \d\d?(?:, \d{4})?)"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
_HALF = rf"{_SPACE}?[AaPp]\.?[Mm]\b\.?"
_TIME = rf"(?:{_DAY}[,T ]{{1,2}})?{_CLOCK}(?:{_HALF}|Z)?"
_BRACKETED = rf"[\[(]{_TIME}[\])]"
_STAMP = rf"\u200e?(?:{_BRACKETED}|{_TIME})"
_WORD = r"[\w.'’|\u0300-\u036f-]{0,30}"
_NAME = rf"(?P<name>[^\W\d]{_WORD}(?: [^\W_a-z]{_WORD}){{0,3}}|\+\d[\d ()-]{{6,18}}\d)"
_END = rf"{_SPACE}*\r?$"
_APART = rf"(?: [—–-] |,?\t|  +| (?=[\d:]+{_HALF}))"  # so that `John 3:16` is no turn
_LAYOUTS = [
    re.compile(rf"^{_SPACE}*{layout}", re.M)
    for layout in (
        # 1/5/24, 10:00 - Ada: (WhatsApp)     10:00:01 From Ada to Everyone: (Zoom)
        rf"{_STAMP}{_SPACE}+(?:[-–|] )?(?:From +)?{_NAME}(?: +[Tt]o +[^:\n]{{1,60}})? ?:(?=\s)",
        # [10:00] <ada> (IRC)     <v Ada> (WebVTT)
        rf"(?:{_STAMP}{_SPACE}+)?<(?:v |[ @+])?{_NAME}>",
        # Ada (10:00):     Ada [10:00 AM]     Ada  10:00 (Slack)     Ada — Today at 10:00 (Discord)
        rf"{_NAME}(?: +{_BRACKETED}|{_APART}{_TIME})(?::(?=\s)|{_END})",
        # [10:00 AM] Ada (Teams)
        rf"{_BRACKETED} {_NAME}{_END}",
    )
]
_CUE = re.compile(rf"\AWEBVTT.*|^(?:[\w/-]+\r?\n)?{_CLOCK} --> {_CLOCK}.*|</v>", re.M)
_OTHER_LINE = re.compile(rf"^{_STAMP}(?: -)?{_SPACE}", re.M)


def changes(text: str) -> Iterator[Change]:
    """In order. There are none unless two turns have the same layout."""
    if not re.search(r":\d\d", text) and "\n<" not in text:
        return
    found = [Change(*cue.span(), "") for cue in _CUE.finditer(text)] if " --> " in text else []
    turns = max((_turns(layout, text) for layout in _LAYOUTS), key=len)
    if len(turns) > 1 and "```" not in text[: turns[0].start()]:
        for turn in turns:
            found.append(Change(turn.start(), turn.start("name"), BREAK, Voice(turn["name"])))
            found.append(Change(turn.end("name"), turn.end(), ": "))
        starts = {turn.start() for turn in turns}
        others = (line for line in _OTHER_LINE.finditer(text) if line.start() not in starts)
        found += [Change(*line.span(), BREAK, Voice()) for line in others]  # Ada has joined
    yield from sorted(found, key=lambda change: change[:2])


def _turns(layout: re.Pattern[str], text: str) -> list[re.Match[str]]:
    def is_tag(turn: re.Match[str]) -> bool:
        name = turn["name"].lower()
        return turn[0].strip().lower() == f"<{name}>" and name in tags

    tags = html.BLOCKS | html.INLINE | {name.lower() for name in re.findall(r"</([\w-]+)>", text)}
    return [turn for turn in layout.finditer(text) if not is_tag(turn)]
