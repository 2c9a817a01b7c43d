"""GAP: one pronoun and two candidate names a row."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from corefnb.document import Document, Label, Span
from corefnb.errors import CorefError
from corefnb.formats.inline import annotate
from corefnb.formats.reading import Found, Request, attempt
from corefnb.formats.table import headed, plain_name

_COLUMNS = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()
ROLES = ("Pronoun", "A", "B")
_HEADINGS = r'"?ID"?[\t,; ]+"?A.coref"?[\t,; ]+"?B.coref"?[ \t]*(?![^\r\n])'
ANSWERS = re.compile(
    rf'\s*(?:{_HEADINGS}|\S*\d\S*(?:[\t,; ]+"?(?:true|false)"?){{2}}[ \t]*(?![^\r\n]))', re.I
)
T = TypeVar("T")


def parse(lines: Iterable[str], request: Request) -> Iterator[Found]:
    """The pronoun shares a chain with the right name. Each mention's type is its role."""
    _, header, rows = headed(lines, "Pronoun-offset")
    known = {plain_name(column): column for column in _COLUMNS}
    names = [known.get(plain_name(column), "") for column in header]
    if missing := [column for column in _COLUMNS if column not in names]:
        raise CorefError(f"a GAP file needs the column {missing[0]}")
    for number, cells in rows:
        if isinstance(cells, CorefError):
            yield cells
        else:
            yield attempt(_document, dict(zip(names, cells, strict=False)), line=number)


def _document(row: dict[str, str]) -> Document:
    if missing := [column for column in _COLUMNS if column not in row]:
        raise CorefError(f"the column {missing[0]} is missing")
    places = {}
    for role in ROLES:
        start = row[f"{role}-offset"].strip().removesuffix(".0")
        if not start.isdecimal() or not row["Text"].startswith(row[role].strip(), int(start)):
            raise CorefError(f"{row[role]!r} is not at offset {start}")
        places[role] = (int(start), int(start) + len(row[role].strip()))
    doc, locate = annotate(row["Text"], row["ID"].strip(), _chains(row, places))
    return replace(doc, labels={locate(place): Label(type=role) for role, place in places.items()})


def parse_answers(lines: Iterable[str], request: Request) -> Iterator[Found]:
    """What GAP's own scorer takes: an id and two truth values a line, with no text."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not re.match(_HEADINGS, line.strip(), re.I):
            yield attempt(_answer, re.findall(r'[^\s,;"]+', line), line=number)


def _answer(cells: list[str]) -> Document:
    """With no tokens to count, the three mentions are simply numbered."""
    if len(cells) != 3:
        raise CorefError("expected an id, A-coref and B-coref")
    places = {role: Span(i, i + 1) for i, role in enumerate(ROLES)}
    chains = _chains({"A-coref": cells[1], "B-coref": cells[2]}, places)
    labels = {place: Label(type=role) for role, place in places.items()}
    return Document(cells[0], chains=tuple(map(tuple, chains)), labels=labels)


def _chains(row: dict[str, str], places: dict[str, T]) -> list[list[T]]:
    chains = [[places["Pronoun"]]]
    for role in "AB":
        answer = row[f"{role}-coref"].strip().upper()
        if answer == "TRUE":
            chains[0].append(places[role])
        elif answer == "FALSE":
            chains.append([places[role]])
        else:
            raise CorefError(f"{role}-coref must be TRUE or FALSE")
    return chains
