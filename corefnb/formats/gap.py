"""GAP: one pronoun and two candidate names a row."""

from collections.abc import Iterator
from dataclasses import replace

from corefnb.document import Document, Label
from corefnb.errors import CorefError
from corefnb.formats.brackets import lines_of
from corefnb.formats.inline import annotate

_COLUMNS = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()
ROLES = ("Pronoun", "A", "B")


def parse(text: str, name: str) -> Iterator[Document]:
    """The pronoun shares a chain with the right name. Each mention's type is its role."""
    header, *lines = lines_of(text)
    known = {column.lower(): column for column in _COLUMNS}
    names = [known.get(column.strip().lower(), "") for column in header.split("\t")]
    if missing := [column for column in _COLUMNS if column not in names]:
        raise CorefError(f"line 1: a GAP file needs the tab-separated column {missing[0]}")
    for number, line in enumerate(lines, 2):
        if line.strip():
            yield _document(dict(zip(names, line.split("\t"), strict=False)), number)


def _document(row: dict[str, str], line: int) -> Document:
    if missing := [column for column in _COLUMNS if column not in row]:
        raise CorefError(f"line {line}: the column {missing[0]} is missing")
    places = {}
    for role in ROLES:
        start = row[f"{role}-offset"].strip()
        if not start.isdecimal() or not row["Text"].startswith(row[role].strip(), int(start)):
            raise CorefError(f"line {line}: {row[role]!r} is not at offset {start}")
        places[role] = (int(start), int(start) + len(row[role].strip()))
    chains = [[places["Pronoun"]]]
    for role in "AB":
        answer = row[f"{role}-coref"].strip().upper()
        if answer == "TRUE":
            chains[0].append(places[role])
        elif answer == "FALSE":
            chains.append([places[role]])
        else:
            raise CorefError(f"line {line}: {role}-coref must be TRUE or FALSE")
    doc, locate = annotate(row["Text"], row["ID"].strip(), chains)
    return replace(doc, labels={locate(place): Label(type=role) for role, place in places.items()})
