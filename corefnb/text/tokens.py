"""Sentences and tokens, in the Penn Treebank's manner, with exact character offsets.

Layout is not language: Markdown marks, emoji and single line breaks yield no token, so they
cannot change the chains.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from corefnb.document import Document, Span

Offsets = Sequence[tuple[int, int]]

_TITLES = (
    "Mr|Mrs|Ms|Mx|Messrs|Mme|Mlle|Dr|Prof|Rev|Fr|Hon|Sen|Rep|Gov|Gen|Col|Lt|Sgt|Capt|Cmdr|Adm|Maj|"
    "Insp|Det|Supt|Cllr|Pres|St|Mt|Ft"
)
_SHORT = (
    "Co|Corp|Inc|Ltd|Bros|Jr|Sr|Ave|Blvd|Rd|Dept|Univ|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Calif|Mass|etc"
)
_LETTER = r"[^\W_][\u0300-\u036f\u00ad]*"
_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))(?![^\W_])"
_WORD = rf"(?:(?!{_CLITIC}){_LETTER})+"
TOKEN = re.compile(
    rf"""[a-z]+(?=[ ,])                          # most words, quickly
    | (?:https?://|www\.)\S*[\w/] | [\w.+-]{{1,64}}@\w[\w-]*(?:\.\w+)+
    | (?:{_TITLES}|{_SHORT}|{_TITLES.upper()}|CORP|INC|LTD|vs?|cf|al|pp|No(?=\.\s\d))\.
    | Ph\.D\. | (?:[A-Za-z]\.){{2,}} | [A-HJ-Z]\.(?=\s+\w)
    | \d+(?:[.,:/]\d+)+(?:-?{_WORD})*
    | {_CLITIC}
    | {_WORD}(?:(?:[-‐‑&]|(?!{_CLITIC})['’]){_WORD})*
    | \.{{2,}} | [!?]+ | -{{2,}} | `` | ''
    | [!-/:-@\[-^{{-~¡-¬°-¿×÷‐-‧₠-⃀]
    """,
    re.VERBOSE,
)
# Marks that open a block (heading, list item, rule, fence), and marks inside a line.
_BLOCK = re.compile(r"^[ \t>]*(?:(#{1,6} )|[-*+•] |\d{1,2}[.)] (?=[A-Z])|[-=*_`]{3,}\s*$)", re.M)
_INLINE = re.compile(
    r"^[ \t]*>[> ]*|!?\[(?=[^\[\]]{0,200}\]\()|\]\([^()\s]*\)|\*+|~~|</?(?:b|i|em|strong|br)/?>"
    r"|\x1b\[[\d;]*m",  # a terminal's colours
    re.M,
)
_LINE_END = re.compile(r"[\r\n]|\Z")
_TURN = re.compile(
    r"^[ \t]*(?:([\[(]?\d\d?:\d\d(?::\d\d)?[\])]?)[ \t]+)?"
    r"(?=[^\W\d_a-z][\w.'’\u0300-\u036f-]*(?: [^\W_a-z][\w.'’\u0300-\u036f-]*){0,2} *:\s)",
    re.M,
)
_CAPITALS_LINE = re.compile(r"\A\s*+[^a-z\n]{0,99}[A-Z]{2} [^a-z\n]{0,99}[A-Z]\r?\n(?=.*[a-z])")
PARAGRAPH = re.compile(r"\n[ \t>]*\r?\n|\r\r|[\f\u2029]")
_PLAIN = str.maketrans("‘’“”«»„‐‑", "''" + '"' * 5 + "--", "\u00ad")
_TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_STARTERS = frozenset("The A An He She It They We I You His Her Its Their This That But In".split())


@lru_cache(maxsize=1 << 16)
def plain(token: str) -> str:
    """A token with straight quotes and composed accents, cut to a length that no word exceeds."""
    return _TREEBANK.get(token) or unicodedata.normalize("NFC", token.translate(_PLAIN))[:40]


def tokenize(text: str, id: str = "text", cuts: Iterable[int] = ()) -> Document:
    """Split text into sentences and tokens. Tokens also break at the offsets in `cuts`."""
    prose, breaks = _without_layout(text)
    offsets = [match.span() for match in TOKEN.finditer(prose)]
    if edges := sorted(set(cuts)):
        offsets = [
            piece
            for start, end in offsets
            for piece in pairwise(
                [start, *edges[bisect_right(edges, start) : bisect_left(edges, end)], end]
            )
        ]
    tokens = tuple(text[start:end] for start, end in offsets)
    return Document(id, text, tokens, tuple(offsets), _sentences(tokens, offsets, breaks), raw=True)


def sentences_of(text: str, tokens: Sequence[str], offsets: Offsets) -> tuple[Span, ...]:
    """Sentences for tokens that were made elsewhere."""
    return _sentences(tokens, offsets, _without_layout(text)[1])


def _sentences(tokens: Sequence[str], offsets: Offsets, breaks: list[int]) -> tuple[Span, ...]:
    starts = [start for start, _ in offsets]
    bounds = {0, len(tokens), *(bisect_left(starts, at) for at in breaks)}
    bounds.update(_sentence_starts(tokens, offsets))
    return tuple(Span(*pair) for pair in pairwise(sorted(bounds)))


def _without_layout(text: str) -> tuple[str, list[int]]:
    """The text with its markup blanked, and the offsets at which layout ends a sentence."""
    breaks = [m.end() for pattern in (PARAGRAPH, _CAPITALS_LINE) for m in pattern.finditer(text)]

    def blank(match: re.Match[str]) -> str:
        return " " * len(match[0])

    def block(match: re.Match[str]) -> str:
        breaks.append(match.start())
        if match.re is _BLOCK and match[1] and (end := _LINE_END.search(text, match.end())):
            breaks.append(end.start())
        return blank(match)

    return _TURN.sub(block, _INLINE.sub(blank, _BLOCK.sub(block, text))), breaks


def _sentence_starts(tokens: Sequence[str], offsets: Offsets) -> Iterable[int]:
    for i, token in enumerate(tokens):
        if token[-1] not in ".!?…":
            continue
        after = i + 1
        while (  # closing quotes and brackets stay with their sentence
            after < len(tokens)
            and tokens[after] in "\"”’')]»"
            and offsets[after][0] == offsets[after - 1][1]
        ):
            after += 1
        if after == len(tokens):
            return
        following = tokens[after]
        if token[0].isalpha():  # an abbreviation may end its sentence too
            if following in _STARTERS and not re.fullmatch(rf"(?:{_TITLES})\.", token):
                yield after
        elif token == "." or not (following[0].islower() or following in ",;:"):
            yield after
