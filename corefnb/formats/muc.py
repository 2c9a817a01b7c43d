"""MUC-6 and MUC-7 SGML. Written from the task definitions and tried on constructed files only."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from html import unescape
from typing import NamedTuple

from corefnb.document import Document, Irregular, Label, Span, reading_order
from corefnb.errors import CorefError
from corefnb.formats.inline import Characters, line_at
from corefnb.formats.reading import Found, Request, attempt, check_lines
from corefnb.text.tokens import tokenize

_TAG = re.compile(r"""<(/?)([A-Za-z]\w*|[?!])((?:"(?:\\"|[^"<])*"|[^<>"])*+)>""")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"((?:\\"|[^"])*)"|'([^']*)'|(\S+))""")
_NUMBER = re.compile(r"<(DOCNO|DOCID)>([^<]*)</\1>", re.I)
_DOC = re.compile(r"(?=<DOC[\s>])", re.I)
# Fields of numbers and codes. The headline, the dateline and the preamble are prose.
_CODES = "DOCNO DOCID STORYID DOCTYPE NWORDS SLUG DATE DD SO CO IN GV AN TRAILER".split()
_JOINT = re.compile(r"(?<=[^\W\d_]|[.\u0300-\u036f])[-/](?=[^\W\d_])")


class _Mention(NamedTuple):
    place: Characters
    attributes: dict[str, str]
    at: int  # its tag's offset in the SGML


Fault = Callable[[int, str], CorefError]


def parse(lines: Iterable[str], request: Request) -> Iterator[Found]:
    held: list[str] = []
    first, begun = 1, False
    for number, line in enumerate(lines, 1):
        before, *openings = _DOC.split(line)
        check_lines(first, number)
        held.append(before)
        for opening in openings:
            if begun:
                yield attempt(_document, "".join(held), first, request.name)
                held, first = [], number
            held.append(opening)
            begun = True
    yield attempt(_document, "".join(held), first, request.name)


def _unescape(text: str) -> str:
    """Besides HTML's entities, newswire has `&MD;` for a dash, and typesetting codes: `&LR;`."""

    def character(match: re.Match[str]) -> str:
        if match[0] == "&MD;":
            return "—"
        known = unescape(match[0])
        return " " if known == match[0] and re.fullmatch("&[A-Z]{2};", known) else known

    return re.sub(r"&#?\w{1,8};", character, text)


def _scan(sgml: str, fault: Fault) -> tuple[str, str, list[_Mention]]:
    """The text without its tags, the same with its codes blanked, and the mentions."""
    pieces: list[tuple[str, bool]] = []
    opened, mentions, at, size, prose = [], [], 0, 0, True
    for tag in _TAG.finditer(sgml):
        name = tag[2].upper()
        piece = _unescape(sgml[at : tag.start()]) + ("" if name == "COREF" else "\n\n")
        pieces.append((piece, prose))
        at, size = tag.end(), size + len(piece)
        if name != "COREF":
            prose = bool(tag[1]) or name not in _CODES
        elif not tag[1]:
            found = _ATTRIBUTE.findall(tag[3])
            opened.append((size, {k.upper(): "".join(v) for k, *v in found}, tag.start()))
        elif opened:
            start, attributes, place = opened.pop()
            mentions.append(_Mention((start, size), attributes, place))
        else:
            raise fault(at, "a COREF tag closes but never opened")
    if opened:
        raise fault(opened[0][2], "a COREF tag never closes")
    pieces.append((_unescape(sgml[at:]), prose))
    blanked = (piece if kept else re.sub(r"\S", " ", piece) for piece, kept in pieces)
    mentions.sort(key=lambda mention: mention.at)
    return "".join(piece for piece, _ in pieces), "".join(blanked), mentions


def _chains(mentions: list[_Mention], fault: Fault) -> list[list[Characters]]:
    """The symmetric, transitive closure of REF."""
    chain_of: dict[str, list[str]] = {}
    for _, attributes, at in mentions:
        if (id := attributes.get("ID", "")) in chain_of or not id:
            raise fault(at, f"a missing or repeated ID {id}")
        chain_of[id] = [id]
    for _, attributes, at in mentions:
        for target in attributes.get("REF", "").split():
            if target not in chain_of:
                raise fault(at, f"REF {target} names no mention")
            if (own := chain_of[attributes["ID"]]) is not chain_of[target]:
                chain_of[target] += own
                chain_of.update(dict.fromkeys(own, chain_of[target]))
    places = {mention.attributes["ID"]: mention.place for mention in mentions}
    return [[places[id] for id in chain] for first, chain in chain_of.items() if chain[0] == first]


def _document(sgml: str, first: int, name: str) -> Document:
    """The tokens owe nothing to the key. Words are cut at every hyphen, because a mention may end
    there (London-based), and a mention that still ends inside a token takes all of it."""

    def fault(at: int, cause: str) -> CorefError:
        return CorefError(f"line {first + line_at(sgml, at) - 1}: {cause}")

    numbers = {tag.upper(): id.strip() for tag, id in _NUMBER.findall(sgml)}
    text, prose, mentions = _scan(sgml, fault)
    cuts = [edge for joint in _JOINT.finditer(prose) for edge in joint.span()]
    doc = tokenize(prose, numbers.get("DOCNO") or numbers.get("DOCID") or name, cuts, "plain")
    starts, ends = [start for start, _ in doc.offsets], [end for _, end in doc.offsets]

    def touched(start: int, end: int) -> Span | None:
        span = Span(bisect_right(ends, start), bisect_left(starts, end))
        return span if span.start < span.end else None

    labels = {}
    for place, attributes, at in mentions:
        minimum = []
        for option in filter(str.strip, _unescape(attributes.get("MIN", "")).split("|")):
            words = r"\s*".join(map(re.escape, option.replace('\\"', '"').split()))
            matches = (re.compile(words, flags).search(text, *place) for flags in (0, re.I))
            if not (match := next(filter(None, matches), None)):
                raise fault(at, f"MIN {option!r} is not in its mention")
            minimum.append(touched(*match.span()))
        if span := touched(*place):
            optional = attributes.get("STATUS", attributes.get("STAT", "")).upper() == "OPT"
            labels[span] = Label(minimum=tuple(filter(None, minimum)), optional=optional)
    spans = []
    full: list[tuple[Span | Irregular, ...]] = []
    for chain in _chains(mentions, fault):
        found = sorted({span for p in chain if (span := touched(*p))}, key=reading_order)
        # A mention among the codes has no token, and is known by its offsets, negated.
        coded = [Irregular((-1 - e, -1 - s), -1 - s) for s, e in chain if not touched(s, e)]
        spans += [tuple(found)] if found else []
        full.append((*found, *coded))
    irregular = tuple(full) if full != spans else ()
    return replace(doc, text=text, chains=tuple(spans), labels=labels, full_chains=irregular)
