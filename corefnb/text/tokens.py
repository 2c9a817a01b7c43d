"""Sentences and tokens, in the Penn Treebank's manner, with exact character offsets.

Layout is not language: markup, blocks of code, mail headers, emoji and single line breaks yield
no token, so they cannot change the chains. A token is its word as read, which is
`text[start:end]` unless an entity, a tag or a line break stands inside it.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from corefnb.document import Document, Span
from corefnb.errors import CorefError
from corefnb.text import html, layout
from corefnb.text.code import is_code
from corefnb.text.markup import prose_of
from corefnb.text.prose import CODE, Offsets, Prose, Voice
from corefnb.text.titles import ABBREVIATED

MAX_RESOLVED = 5_000_000  # characters; resolving takes 0.4 GB a million, and at worst 1.2 GB
MAX_CHARACTERS = 20_000_000  # of annotated text, which may be only scored or converted

_TITLES = f"{ABBREVIATED}|St|Mt|Ft"
_SHORT = (
    "Co|Corp|Inc|Ltd|Bros|Jr|Sr|Ave|Blvd|Rd|Dept|Univ|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Calif|Mass|etc"
)
_LETTER = r"[^\W_][\u0300-\u036f\u00ad]*"
_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))(?![^\W_])"
_WORD = rf"(?:(?!{_CLITIC}){_LETTER})+"
TOKEN = re.compile(
    rf"""[A-Z]?[a-z]+(?=[ ,]) | ,                # most tokens, quickly
    | (?:https?://|www\.)\S*[\w/] | [\w.+-]{{1,64}}@\w[\w-]*(?:\.\w+)+
    | (?:{_TITLES}|{_SHORT}|{_TITLES.upper()}|CORP|INC|LTD|vs?|cf|al|pp|No(?=\.\s\d))\.
    | Ph\.D\. | (?:[A-Za-z]\.){{2,}} | [A-HJ-Z]\.(?=\s+\w)
    | \d+(?:[.,:/]\d+)+(?:-?{_WORD})*
    | {_CLITIC}
    | {_WORD}(?:(?:[-‐‑&]|(?<=[a-z])_(?=[A-Z])|(?!{_CLITIC})['’]){_WORD})*
    | \.{{2,}} | [!?]+ | -{{2,}} | `` | ''
    | [!-/:-@\[-^{{-~¡-¬°-¿×÷‐-‧₠-⃀{CODE}]
    """,
    re.VERBOSE,
)
PARAGRAPH = re.compile(  # for the input between two tokens
    rf"{layout.BLANK_LINE.pattern}|(?i:</?(?:p|div|li|h[1-6])[\s>]|<br ?/?>\s*<br)"
)
_PLAIN = str.maketrans("‘’“”«»„‐‑", "''" + '"' * 5 + "--", "\u00ad")
_TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_STARTERS = frozenset("The A An He She It They We I You His Her Its Their This That But In".split())


@lru_cache(maxsize=1 << 16)
def plain(token: str) -> str:
    """A token with straight quotes and composed accents, cut to a length that no word exceeds."""
    return _TREEBANK.get(token) or unicodedata.normalize("NFC", token.translate(_PLAIN))[:40]


def check_length(characters: int, limit: int = MAX_RESOLVED) -> None:
    if characters > limit:
        raise CorefError(f"longer than the limit of {limit:,} characters; split it")


def tokenize(
    text: str, id: str = "text", cuts: Iterable[int] = (), markup: str | None = None
) -> Document:
    """Split a text's prose into sentences and tokens.

    `markup` is `html`, `markdown`, `email`, or by default whichever the text shows. `plain` is
    for annotated text, of which no word may be left out. Its tokens also break at the `cuts`.
    """
    if edges := sorted(set(cuts)):
        markup = "plain"
    check_length(len(text), MAX_CHARACTERS if markup == "plain" else MAX_RESOLVED)
    tokens: list[str] = []
    offsets: list[tuple[int, int]] = []
    sentences: list[Span] = []
    voices: list[tuple[int, Voice]] = []
    for prose in prose_of(text, markup):
        words, places, spans = _read(prose, text, edges)
        sentences += [Span(start + len(tokens), end + len(tokens)) for start, end in spans]
        tokens += words
        offsets += places
        voices += prose.voices
    doc = Document(id, text, tuple(tokens), tuple(offsets), tuple(sentences), raw=True)
    return _with_voices(doc, voices) if any(voice.speaker for _, voice in voices) else doc


def _read(prose: Prose, text: str, edges: list[int]) -> tuple[list[str], Offsets, Sequence[Span]]:
    """The tokens of some prose, their offsets in the `text` that it came from, and sentences."""
    blanked, breaks = layout.without_marks(prose.text)
    offsets = list(map(re.Match.span, TOKEN.finditer(blanked)))
    if edges:
        offsets = [
            piece
            for start, end in offsets
            for piece in pairwise(
                [start, *edges[bisect_right(edges, start) : bisect_left(edges, end)], end]
            )
        ]
    tokens = [blanked[start:end] for start, end in offsets]
    places, sentences = prose.written(offsets), _sentences(tokens, offsets, breaks)
    if CODE in blanked:
        tokens = [
            _code(text[s:e]) if CODE in t else t for t, (s, e) in zip(tokens, places, strict=True)
        ]
    return tokens, places, sentences


def _code(written: str) -> str:
    """The token for inline code, in backticks, or for a path or other name."""
    if written[0] == "`":
        return " ".join(written.split())
    words = " ".join(html.without_tags(written).split())
    return f"`{words}`" if written[0] == "<" else words.replace("\\_", "_")


def _with_voices(doc: Document, voices: list[tuple[int, Voice]]) -> Document:
    starts, heard = zip((0, Voice()), *voices, strict=True)
    each = [heard[bisect_right(starts, start) - 1] for start, _ in doc.offsets]
    speakers, addressees = tuple(v.speaker for v in each), tuple(v.addressee for v in each)
    return replace(doc, speakers=speakers, addressees=addressees if any(addressees) else ())


def sentences_of(text: str, tokens: Sequence[str], offsets: Offsets) -> tuple[Span, ...]:
    """Sentences for tokens that were made elsewhere."""
    return _sentences(tokens, offsets, layout.without_marks(text)[1])


def as_read(doc: Document, span: Span) -> str:
    """A span's words, on one line and free of markup."""
    return _spaced(doc, span, doc.tokens[span.start : span.end])


def as_written(doc: Document, span: Span) -> str:
    """The same, but with entities and code as in the input, so that it can be put back there."""

    def word(i: int) -> str:
        written = doc.quote(Span(i, i + 1))
        if is_code(doc.tokens[i]):
            return written
        written = re.sub(r"=\r?\n", "", html.TAG.sub("", written))
        return doc.tokens[i] if re.search(r"[\s\[\]]", written) else written

    return _spaced(doc, span, [word(i) for i in range(*span)])


def _spaced(doc: Document, span: Span, words: Sequence[str]) -> str:
    def space_before(i: int) -> bool:
        gap = doc.text[doc.offsets[i - 1][1] : doc.offsets[i][0]]
        apart = doc.tokens[i][0].isalnum() and doc.tokens[i - 1] not in '(["“‘-/$'
        return bool(gap) and (apart or gap[0].isspace() or gap[-1].isspace())

    return "".join(
        " " * (i > span.start and space_before(i)) + word
        for i, word in enumerate(words, span.start)
    )


def _sentences(tokens: Sequence[str], offsets: Offsets, breaks: list[int]) -> tuple[Span, ...]:
    starts = [start for start, _ in offsets]
    bounds = {0, len(tokens), *(bisect_left(starts, at) for at in breaks)}
    bounds.update(_sentence_starts(tokens, offsets))
    return tuple(Span(*pair) for pair in pairwise(sorted(bounds)))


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
