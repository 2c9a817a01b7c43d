"""One `read` and one `write` for every format. Each format has a file of its own."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.formats import conll, conllu, gap, jsonl, marked, muc, native, records, table
from corefnb.formats.brackets import lost
from corefnb.text.files import files_in, read_text, replacing
from corefnb.text.tokens import tokenize


def _json(text: str, name: str) -> Iterator[Document]:
    found = list(records.records(text))
    for line, record in found:
        tokens = record.keys() & {"sentences", "clusters", "predicted_clusters"}
        try:
            yield (jsonl if tokens else native).document(
                record, f"{name}-{line}" if found[1:] else name
            )
        except CorefError as error:
            raise CorefError(f"line {line}: {error}") from error


READERS: dict[str, Callable[[str, str], Iterable[Document]]] = {
    "text": lambda text, name: [tokenize(text, name)],
    "marked": marked.parse,
    "conll": conll.parse,
    "conllu": conllu.parse,
    "json": _json,
    "jsonl": _json,
    "muc": muc.parse,
    "gap": gap.parse,
}
WRITERS: dict[str, Callable[[Document, int], str]] = {
    "json": native.render,
    "jsonl": jsonl.render,
    "conll": conll.render,
    "conllu": conllu.render,
    "csv": table.render,
}
_SUFFIXES = {"jsonlines": "jsonl", "sgml": "muc", "sgm": "muc"}
_OPENINGS = {
    "conll": re.compile(r"\s*(?:#.*\n\s*)*?#\s*begin document"),
    "conllu": re.compile(
        r"\s*(?:#.*\n\s*)*1(?:-\d+)?(?:(?:\t[^\t\n]+){9}"
        r"|(?: +\S+){5} +[\d_]+ +\S+ +(?:_|\S+:\S+) +\S+)\s*$",
        re.M,
    ),
    "json": re.compile(r'\s*(?:\[\s*)?\{\s*"'),
    "muc": re.compile(r"\s*<DOC[\s>]", re.I),
    "gap": re.compile(r"(?:.*\n){0,5}?.{0,200}\bPronoun-offset\b", re.I),
}


def format_named_by(name: str) -> str:
    suffix = Path(name).suffix.lower().lstrip(".").split("_")[-1]  # .v4_gold_conll is CoNLL
    return _SUFFIXES.get(suffix, suffix)


def detect(text: str, name: str) -> str:
    """The format that the opening lines show, or else the one that the name's ending gives."""
    shown = next((kind for kind, opening in _OPENINGS.items() if opening.match(text)), None)
    return shown or (format_named_by(name) if format_named_by(name) in READERS else "text")


def parse(text: str, format: str | None = None, name: str = "text") -> list[Document]:
    """The documents in a string. `name` appears in messages and names nameless documents."""
    format = format or detect(text, name)
    if format not in READERS:
        raise CorefError(f"cannot read {format!r}; the formats are {', '.join(READERS)}")
    try:
        return list(READERS[format](text, Path(name).stem))
    except CorefError as error:
        raise CorefError(f"{name}: {error}") from error


def read(path: str | Path, format: str | None = None, annotated: bool = False) -> list[Document]:
    """The documents in a file, or in all the files of a folder. `annotated` refuses plain text."""
    docs = []
    for file in files_in(Path(path)):
        kind = detect(text := read_text(file), str(file))
        if annotated and (format or kind) == "text":
            raise CorefError(f"{file}: this is plain text, with no annotation to score")
        docs += parse(text, format or kind, str(file))
    return docs


def require_text(doc: Document) -> None:
    if doc.chains and not doc.tokens:
        raise CorefError(f"document {doc.id}: it has chains but no text, so it can only be scored")


def render(doc: Document, format: str, index: int = 0) -> str:
    """One document, to stand at `index` in a file. Warns of what the format cannot hold."""
    if format not in WRITERS:
        raise CorefError(f"cannot write {format!r}; the formats are {', '.join(WRITERS)}")
    require_text(doc)
    if format != "json" and not (doc.source and doc.source.format == format):
        held = {"conllu": ("head", "type")}.get(format, ())
        for field, what in _LABELS.items():
            if field not in held and any(getattr(label, field) for label in doc.labels.values()):
                lost(doc, f"its mentions have {what}")
    return WRITERS[format](doc, index)


_LABELS = {"minimum": "minimum spans", "type": "entity types", "optional": "optional links"}


def write(docs: Document | Iterable[Document], path: str | Path, format: str | None = None) -> None:
    """Write documents to one file, in the format that its name gives unless told otherwise."""
    format = format or format_named_by(str(path))
    with replacing(Path(path)) as file:
        file.write(table.HEADER if format == "csv" else "")
        for index, doc in enumerate([docs] if isinstance(docs, Document) else docs):
            file.write(render(doc, format, index))
