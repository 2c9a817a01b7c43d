"""CSV for spreadsheets: one row a mention. Written, never read."""

import csv
import io
from collections.abc import Iterable

from corefnb.document import Document


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""

    def inert(cell: object) -> object:
        formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@"))
        return f"'{cell}" if formula else cell

    out = io.StringIO()
    csv.writer(out).writerows(map(inert, row) for row in rows)
    return out.getvalue()


HEADER = as_csv([["document", "chain", "start", "end", "text"]])


def render(doc: Document, index: int) -> str:
    return as_csv(
        [doc.id, number, *doc.characters(span), doc.quote(span)]
        for number, chain in enumerate(doc.chains, 1)
        for span in chain
    )
