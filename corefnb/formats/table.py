"""CSV and TSV. A table is read as one document a row, and written as one mention a row."""

import csv
import io
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from corefnb.document import Document, TableRow
from corefnb.errors import CorefError
from corefnb.formats.reading import Found, Request, attempt
from corefnb.text.tokens import MAX_CHARACTERS, tokenize

Rows = Iterator[tuple[int, list[str] | CorefError]]
_IDS = ("id", "doc_id", "document_id", "doc_key")
_HEADING = re.compile(r"[\w.-]+( [\w-]+)?")  # as against the first text of a table without any


def plain_name(name: str) -> str:
    return re.sub(r"[-_ ]", "_", name.strip().lower())


def text_column(names: Sequence[str], wanted: str | None) -> int:
    """The column that was asked for; or else `text`, or the only one that is not an id."""
    plain = [plain_name(name) for name in names]
    found = [i for i, name in enumerate(plain) if name == plain_name(wanted or "text")]
    others = [i for i, name in enumerate(plain) if name and name not in _IDS]
    if not (found or wanted) and len(others) == 1 and _HEADING.fullmatch(names[others[0]].strip()):
        found = others
    if len(found) == 1:
        return found[0]
    cause = f"no single column is called {wanted!r}" if wanted else "the text column is unclear"
    listed = ", ".join(repr(name[:30]) for name in names[:30])
    raise CorefError(f"{cause}; choose from {listed} with --text-column (in Python, column=)")


def document(row: TableRow, id: str) -> Document:
    return replace(tokenize(row.cells[row.column], id), row=row)


def parse(lines: Iterable[str], request: Request) -> Iterator[Found]:
    first = next(lines := iter(lines), "")
    ending = "\r\n" if first.endswith("\r\n") else "\n"
    delimiter, header, rows = headed(chain([first], lines), request.column or "text")
    if not header:
        return
    column = text_column(header, request.column)
    ids = [i for i, name in enumerate(header) if plain_name(name) in _IDS]
    for line, cells in rows:
        if isinstance(cells, CorefError):
            yield cells
        elif len(cells) <= column or any(map(str.strip, cells[len(header) :])):
            yield CorefError(f"line {line}: {len(cells)} cells under {len(header)} headings")
        else:
            given = next((cells[i].strip() for i in ids if i < len(cells)), "")
            row = TableRow(delimiter, header, cells, column, ending)
            doc = attempt(document, row, given or f"{request.name}-{line}", line=line)
            yield replace(doc, anonymous=not given) if isinstance(doc, Document) else doc


def headed(lines: Iterable[str], heading: str) -> tuple[str, list[str], Rows]:
    """A table's delimiter, header and rows. The header is the first row; or, below a title, the
    first with several cells, if `heading` is among them."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = iter(lines)
    opening = list(islice(lines, 10))
    tried = ((at, d, cells) for d in ",;\t" for at, cells in _rows(iter(opening), d))
    rows = [(at, d, cells) for at, d, cells in tried if isinstance(cells, list)]
    if not rows:
        return ",", [], iter([])
    rows.sort(key=lambda row: (row[0], -len(row[2])))
    wide = [row for row in rows if sum(map(bool, row[2])) > 1]
    firsts = [rows[0], *(next((row for row in wide if row[1] == d), rows[0]) for d in ",;\t")]
    named = (row for row in firsts if plain_name(heading) in map(plain_name, row[2]))
    at, delimiter, header = next(named, rows[0])
    below = (row for row in _rows(chain(opening, lines), delimiter) if row[0] > at)
    return delimiter, header, below


def _rows(lines: Iterator[str], delimiter: str) -> Rows:
    """Each row that is not blank, with its line. Bad quoting spoils only its own line; between
    tabs it is no fault, since many programs write those without quoting."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": delimiter != "\t"}
    number = 1
    while True:
        cells: list[str] | CorefError
        try:
            cells = next(csv.reader(feed(), strict=True, **dialect))
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = _unquoted(taken[0], delimiter, number)
        if isinstance(cells, CorefError) or any(map(str.strip, cells)):
            yield number, cells
        number += len(taken)
        taken.clear()


def _unquoted(line: str, delimiter: str, number: int) -> list[str] | CorefError:
    """A line that the `csv` module gave up on."""
    if len(line) > MAX_CHARACTERS:
        return CorefError(f"line {number}: longer than the limit for a text; split it")
    if delimiter != "\t":
        return CorefError(f"line {number}: a quotation mark is not closed, or not doubled")
    return line.rstrip("\r\n").split("\t")


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@"))


def _line(cells: Sequence[Any], delimiter: str = ",", ending: str = "\r\n") -> str:
    """Between tabs, quoting is kept for the rows that need it, since many programs know none."""
    if delimiter == "\t" and not any(re.search('^"|[\t\r\n]', cell) for cell in cells):
        return "\t".join(cells) + ending
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerow(cells)
    return out.getvalue().removesuffix("\r\n") + ending


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    return "".join(_line([f"'{c}" if _is_formula(c) else c for c in row]) for row in rows)


def with_text(doc: Document, text: str, first: bool) -> str | None:
    """The row that a document came from, with another text, after the header if it is `first`."""
    if not (row := doc.row):
        return None
    if row.delimiter and _is_formula(text) and not _is_formula(doc.text):
        text = f"'{text}"
    cells = [*row.cells[: row.column], text, *row.cells[row.column + 1 :]]
    if row.delimiter:
        rows = [row.header, cells] if first else [cells]
        return "".join(_line(each, row.delimiter, row.ending) for each in rows)
    line = json.dumps(dict(zip(row.header, cells, strict=True)), ensure_ascii=False)
    return line.encode(errors="backslashreplace").decode() + "\n"


HEADER = as_csv([["document", "chain", "start", "end", "text"]])


def render(doc: Document, index: int) -> str:
    return as_csv(
        [doc.id, number, *doc.characters(span), doc.quote(span)]
        for number, chain in enumerate(doc.chains, 1)
        for span in chain
    )
