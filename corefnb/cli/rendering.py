"""One result as text, in each format that the command writes."""

from html import escape
from typing import Any, NamedTuple

from corefnb import formats
from corefnb.document import Document
from corefnb.output.result import Result
from corefnb.views.html import page


class Rendered(NamedTuple):
    text: str = ""
    opening: str = ""  # a table's header or a page's head, written once for many documents


def rendered(result: Result, format: str, index: int, among_others: bool, **how: Any) -> Rendered:
    """`index` is the document's place in the output, and `how` has the options of `resolved`."""
    doc = result.document
    if format == "text":
        return Rendered(f"# {doc.id}\n{result!r}\n\n" if among_others else f"{result!r}\n")
    if format == "resolved":
        return in_place(doc, result.resolved(**how), among_others)
    if format == "html":
        view = f"<h2>{escape(doc.id)}</h2>\n{result._repr_html_()}\n"
        return Rendered(view, page("", "Coreference chains"))
    if format in ("characters", "quotes"):
        return _table(doc.id, getattr(result, format)())
    if format == "json" and result.method:
        return Rendered(result.to_json() + "\n")
    return Rendered(formats.render(doc, format, index), formats.table.HEADER * (format == "csv"))


def in_place(doc: Document, text: str, among_others: bool) -> Rendered:
    """`text` where the document's own was: in its row, if it came from a table."""
    if row := formats.with_text(doc, text, first=False):
        return Rendered(row, (formats.with_text(doc, text, first=True) or "").removesuffix(row))
    return Rendered(text.rstrip("\r\n") + "\n\n" if among_others else text)


def _table(id: str, frame: Any) -> Rendered:
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    rows = (
        [id, *("; ".join(c) if isinstance(c, list | tuple) else c for c in row)] for row in cells
    )
    return Rendered(formats.table.as_csv(rows), formats.table.as_csv([["document", *frame]]))
