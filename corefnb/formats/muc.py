"""MUC-6 and MUC-7 SGML. Written from the task definitions and tried on constructed files only."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from corefnb.document import Document, Label
from corefnb.errors import CorefError
from corefnb.formats.inline import Characters, annotate, line_at

_TAG = re.compile(r"""<(/?)([A-Za-z]\w*)((?:"[^"]*"|[^<>"])*)>""")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_NUMBER = re.compile(r"<(DOCNO|DOCID)>\s*([^<]*?)\s*</\1>", re.I)


class _Mention(NamedTuple):
    place: Characters
    attributes: dict[str, str]
    at: int  # its tag's offset in the file


def parse(text: str, name: str) -> Iterator[Document]:
    starts = [match.start() for match in re.finditer(r"<DOC[\s>]", text, re.I)]
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(text)], strict=True):
        numbers = {tag.upper(): id for tag, id in _NUMBER.findall(text, start, end)}
        yield _document(text, start, end, numbers.get("DOCNO") or numbers.get("DOCID") or name)


def _unescape(text: str) -> str:
    return re.sub("&(?:amp|AMP);", "&", text.replace("&lt;", "<").replace("&gt;", ">"))


def _scan(sgml: str, at: int, end: int) -> tuple[str, list[_Mention]]:
    """The text without its tags, and the mentions. Any other tag ends a sentence."""
    text, opened, mentions = "", [], []
    for tag in _TAG.finditer(sgml, at, end):
        text, at = text + _unescape(sgml[at : tag.start()]), tag.end()
        if tag[2].upper() != "COREF":
            text += "\n\n"
        elif not tag[1]:
            found = _ATTRIBUTE.findall(tag[3])
            opened.append((len(text), {k.upper(): "".join(v) for k, *v in found}, tag.start()))
        elif opened:
            start, attributes, place = opened.pop()
            mentions.append(_Mention((start, len(text)), attributes, place))
        else:
            raise CorefError(f"line {line_at(sgml, at)}: a COREF tag closes but never opened")
    if opened:
        raise CorefError(f"line {line_at(sgml, opened[0][2])}: a COREF tag never closes")
    return text + _unescape(sgml[at:end]), sorted(mentions, key=lambda mention: mention.at)


def _chains(sgml: str, mentions: list[_Mention]) -> list[list[Characters]]:
    """The symmetric, transitive closure of REF."""
    chain_of: dict[str, list[str]] = {}
    for _, attributes, at in mentions:
        if (id := attributes.get("ID", "")) in chain_of or not id:
            raise CorefError(f"line {line_at(sgml, at)}: a missing or repeated ID {id}")
        chain_of[id] = [id]
    for _, attributes, at in mentions:
        for target in attributes.get("REF", "").split():
            if target not in chain_of:
                raise CorefError(f"line {line_at(sgml, at)}: REF {target} names no mention")
            if (own := chain_of[attributes["ID"]]) is not chain_of[target]:
                chain_of[target] += own
                chain_of.update(dict.fromkeys(own, chain_of[target]))
    places = {mention.attributes["ID"]: mention.place for mention in mentions}
    return [[places[id] for id in chain] for first, chain in chain_of.items() if chain[0] == first]


def _document(sgml: str, start: int, end: int, id: str) -> Document:
    text, mentions = _scan(sgml, start, end)
    doc, locate = annotate(text, id, _chains(sgml, mentions))
    labels = {}
    for place, attributes, at in mentions:
        span, minimum = locate(place), []
        for option in filter(str.strip, _unescape(attributes.get("MIN", "")).split("|")):
            pattern = re.compile(r"\s+".join(map(re.escape, option.split())))
            if not (match := pattern.search(text, *place)):
                raise CorefError(f"line {line_at(sgml, at)}: MIN {option!r} is not in its mention")
            hit = [
                i
                for i in range(*span)
                if doc.offsets[i][1] > match.start() and doc.offsets[i][0] < match.end()
            ]
            minimum += [span._replace(start=hit[0], end=hit[-1] + 1)] if hit else []
        optional = attributes.get("STATUS", attributes.get("STAT", "")).upper() == "OPT"
        labels[span] = Label(minimum=tuple(minimum), optional=optional)
    return replace(doc, labels=labels)
