"""JSON files. Each record's keys say whose layout it has; e2e-coref's is the one written."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from corefnb.document import Chains, Document, TableRow
from corefnb.errors import CorefError
from corefnb.formats import layouts, native, table
from corefnb.formats.reading import Found, Request, attempt
from corefnb.formats.records import Parsed, Record, streamed

Layout = Callable[[Record, str], Document | list[Document]]
_IDS = ("doc_key", "id", "document_id", "doc_id")
_ANNOTATION = ("chains", "mention_clusters", *layouts.CLUSTERS)
_LIKE_ANNOTATION = re.compile("(?i:cluster|coref)|(?<![a-z])chain|Chain|CHAIN")


def parse(lines: Iterable[str], request: Request) -> Iterator[Found]:
    found = streamed(lines)
    opening = list(islice(found, 10))
    plain = [record for _, record in opening if isinstance(record, dict)]
    column = "text"
    if plain and (request.column or not any(map(_layout, plain))):
        names = list(dict.fromkeys(name for record in plain for name in record))
        column = names[table.text_column(names, request.column)]
    number = 0
    for line, record in chain(opening, found):
        number = max(line, number + 1)  # several records may share a line
        if isinstance(record, CorefError):
            yield record
            continue
        name = f"{request.name}-{number}" if opening[1:] else request.name
        docs = attempt(_documents, record, name, column, request, line=line)
        yield from docs if isinstance(docs, list) else [docs]


def _layout(record: Record) -> Layout | None:
    """None for a row of a plain table."""
    keys = {key for key, value in record.items() if value is not None}
    text, sentences = record.get("text"), record.get("sentences")
    first = sentences[0] if sentences and isinstance(sentences, list) else None
    if "chains" in keys or "sentence_ends" in keys:
        return native.document
    if "cased_words" in keys:
        return layouts.wl_coref
    if "mention_clusters" in keys:
        return layouts.preco
    if "subtoken_map" in keys:
        return layouts.spanbert
    if isinstance(first, list) and first and isinstance(first[0], dict):
        return layouts.stanza
    if isinstance(first, dict) and ("words" in first or text is None):
        return layouts.ontonotes
    if "sentences" in keys and (isinstance(first, list) or text is None):
        return layouts.e2e
    clusters = keys.intersection(layouts.CLUSTERS)
    words = record.get("tokens")
    if isinstance(words, list) and (text is None or any(record[key] for key in clusters)):
        return layouts.tokens
    if not clusters:
        return None
    if isinstance(text, str) or (text is None and "clusters_strings" in keys):
        return layouts.fastcoref
    return layouts.tokens if isinstance(text, list) else layouts.e2e


def _documents(record: Parsed, name: str, column: str, request: Request) -> list[Document]:
    given = next((str(record[key]) for key in _IDS if record.get(key) is not None), None)
    layout = None if request.column else _layout(record)
    read = layout(record, given or name) if layout else _row(record, given or name, column)
    docs = read if isinstance(read, list) else [read]
    if not request.column and not any(doc.chains or doc.key for doc in docs):
        _refuse_unread(record, layout, request.annotated)
    try:
        "".join(chain(*([doc.id, doc.text, *set(doc.speakers)] for doc in docs))).encode()
    except UnicodeEncodeError as error:
        half = ascii(error.object[error.start]).strip("'")
        raise CorefError(f"{half} is half of a character, such as an emoji cut in two") from error
    return docs if given else [replace(doc, anonymous=True) for doc in docs]


def _row(record: Parsed, id: str, column: str) -> Document:
    if not isinstance(record.get(column), str):
        raise CorefError(f"expected a string under {column!r}")
    names, cells = list(record), list(json.loads(record.written).values())  # 5.0 stays 5.0
    return table.document(TableRow("", names, cells, names.index(column)), id)


def _refuse_unread(record: Record, layout: Layout | None, annotated: bool) -> None:
    """Annotation that was not understood must not pass for a document with no chains."""
    for key, value in record.items():
        inner = list(value.values()) if isinstance(value, dict) else value
        nested = isinstance(inner, list) and any(x and isinstance(x, list | dict) for x in inner)
        if nested and _LIKE_ANNOTATION.search(key):
            raise CorefError(
                f"cannot read the annotation under {key!r}; see docs/formats.md for the layouts, "
                "or name a text column to read the text alone"
            )
    present = any(record.get(key) is not None for key in _ANNOTATION)
    if layout is layouts.stanza:
        present = any("coref_chains" in word for word in record["sentences"][0])
    if annotated and not (layout and present) and layout is not layouts.ontonotes:
        raise CorefError(f"no annotation to score among the keys {', '.join(record)}")


def render(doc: Document, index: int) -> str:
    def inclusive(chains: Chains) -> list[list[list[int]]]:
        return [[[start, end - 1] for start, end in chain] for chain in chains]

    speakers = [speaker or "-" for speaker in doc.speakers or [""] * len(doc.tokens)]
    record = {
        "doc_key": doc.id,
        "sentences": [doc.tokens[start:end] for start, end in doc.sentences],
        "speakers": [speakers[start:end] for start, end in doc.sentences],
        "clusters": inclusive(doc.as_key().chains),
        **({} if doc.key is None else {"predicted_clusters": inclusive(doc.chains)}),
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
