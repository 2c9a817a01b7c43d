"""One `stream` and one `render` for every format. Each format has a file of its own."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.formats import conll, conllu, gap, jsonl, marked, muc, native, records, table
from corefnb.formats.brackets import lost
from corefnb.formats.reading import Found, Request, whole
from corefnb.formats.table import with_text
from corefnb.text.files import files_in, name_of, read_lines
from corefnb.text.markup import MARKUPS, markup_of
from corefnb.text.tokens import MAX_RESOLVED, tokenize

__all__ = ["native", "parse", "read", "records", "render", "stream", "with_text"]

Reporter = Callable[[CorefError], object]


def _text(lines: Iterable[str], request: Request, markup: str | None = None) -> Iterator[Document]:
    text = whole(lines, MAX_RESOLVED)
    yield tokenize(text, request.name, markup=markup or markup_of(request.file))


READERS: dict[str, Callable[[Iterable[str], Request], Iterable[Found]]] = {
    "text": _text,
    **{markup: partial(_text, markup=markup) for markup in MARKUPS},
    "marked": marked.parse,
    "conll": conll.parse,
    "conllu": conllu.parse,
    "json": jsonl.parse,
    "jsonl": jsonl.parse,
    "muc": muc.parse,
    "gap": gap.parse,
    "gap-answers": gap.parse_answers,
    "csv": table.parse,
    "tsv": table.parse,
}
WRITERS: dict[str, Callable[[Document, int], str]] = {
    "json": native.render,
    "jsonl": jsonl.render,
    "conll": conll.render,
    "conllu": conllu.render,
    "csv": table.render,
}
_SUFFIXES = {"jsonlines": "jsonl", "ndjson": "jsonl", "sgml": "muc", "sgm": "muc"}
_OPENINGS = {
    "conll": re.compile(r"\s*(?:#.*\n\s*)*?#\s*begin document"),
    "conllu": re.compile(
        r"\s*(?:#.*\n\s*)*(?:1(?:-\d+)?|0\.1)(?:(?:\t[^\t\n]+){9}"
        r"|(?: +\S+){5} +[\d_]+ +\S+ +(?:_|\S+:\S+) +\S+)\s*$",
        re.M,
    ),
    "json": re.compile(r'\s*(?:\[\s*){0,2}\{\s*"'),
    "muc": re.compile(r"\s*(?:<[?!][^<>]*>\s*)*(?:<\w+[^<>]*>\s*)?<DOC[\s>]", re.I),
    "gap": re.compile(r"(?:.*\n){0,5}?.{0,200}[\t,;] *\"?Pronoun[-_ ]?offset\b", re.I),
    "gap-answers": gap.ANSWERS,
}
_OPENING_SIZE = 50_000  # characters; a CoNLL-U file may open with many long comments
_LABELS = {"minimum": "minimum spans", "type": "entity types", "optional": "optional links"}


def format_named_by(name: str) -> str:
    suffix = Path(name).suffix.lower().lstrip(".").split("_")[-1]  # .v4_gold_conll is CoNLL
    return _SUFFIXES.get(suffix, suffix)


def detect(text: str, name: str) -> str:
    """The format that the opening lines show, or else the one that the name's ending gives."""
    shown = next((kind for kind, opening in _OPENINGS.items() if opening.match(text)), None)
    return shown or (format_named_by(name) if format_named_by(name) in READERS else "text")


def _documents(
    lines: Iterator[str], format: str | None, request: Request, report: Reporter | None
) -> Iterator[Document]:
    opening, size = [], 0
    while size < _OPENING_SIZE and (line := next(lines, "")):
        opening.append(line)
        size += len(line)
    format = format or detect("".join(line[:_OPENING_SIZE] for line in opening), request.file)
    if request.column and format == "text":  # a table from standard input, or in a .txt file
        format = "csv"
    if format not in READERS:
        raise CorefError(f"cannot read {format!r}; the formats are {', '.join(READERS)}")
    if request.annotated and format in ("text", "csv", "tsv"):
        what = "plain text" if format == "text" else "a table of texts"
        raise CorefError(f"{request.file}: this is {what}, with no annotation to score")
    for found in _named(READERS[format](chain(opening, lines), request), request.file):
        if isinstance(found, Document):
            yield found
        elif report:
            report(found)
        else:
            raise found


def _named(found: Iterable[Found], file: str) -> Iterator[Found]:
    """Put the file's name before each error."""
    try:
        for item in found:
            yield item if isinstance(item, Document) else CorefError(f"{file}: {item}")
    except CorefError as error:
        raise CorefError(f"{file}: {str(error).removeprefix(f'{file}: ')}") from error


def stream(
    path: str | Path,
    format: str | None = None,
    *,
    encoding: str | None = None,
    column: str | None = None,
    annotated: bool = False,
    report: Reporter | None = None,
) -> Iterator[Document]:
    """The documents of a file, a folder or standard input (`-`), read one at a time.

    `column` names a table's text, and `annotated` refuses text without annotation. A bad
    document's error is raised; or it is given to `report`, and the other documents follow.
    """
    for file in files_in(Path(path)):
        name = name_of(file)
        request = Request(Path(name).stem, name, column, annotated)
        yield from _documents(read_lines(file, encoding), format, request, report)


def read(
    path: str | Path,
    format: str | None = None,
    annotated: bool = False,
    *,
    encoding: str | None = None,
    column: str | None = None,
) -> list[Document]:
    """All that `stream` gives."""
    return list(stream(path, format, encoding=encoding, column=column, annotated=annotated))


def parse(text: str, format: str | None = None, name: str = "text") -> list[Document]:
    """The documents in a string. `name` appears in messages and names nameless documents."""
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    return list(_documents(lines, format, Request(Path(name).stem, name), None))


def require_text(doc: Document) -> None:
    if doc.chains and not doc.tokens:
        raise CorefError(f"document {doc.id}: it has chains but no text, so it can only be scored")


def render(doc: Document, format: str, index: int = 0) -> str:
    """One document, to stand at `index` in a file. Warns of what the format cannot hold."""
    if format not in WRITERS:
        raise CorefError(f"cannot write {format!r}; the formats are {', '.join(WRITERS)}")
    require_text(doc)
    if not (format == "conllu" and conllu.keeps_annotation(doc)):
        held = {"conllu": ["type"], "json": list(_LABELS)}.get(format, [])
        for field, what in _LABELS.items():
            if field not in held and any(getattr(label, field) for label in doc.labels.values()):
                lost(doc, f"its mentions have {what}")
        if doc.full_chains:
            lost(doc, "it has mentions that are discontinuous, or are not among its words")
    if doc.key and format != "jsonl":
        lost(doc, "it has a key beside the predicted chains")
    return WRITERS[format](doc, index)
