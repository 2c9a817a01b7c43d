"""corefnb's own JSON: the text, and chains of character offsets into it."""

import json
from dataclasses import replace
from itertools import pairwise
from math import inf

from corefnb.document import Document, Label, Span
from corefnb.errors import CorefError
from corefnb.formats.inline import annotate, locator
from corefnb.formats.records import Record, bounds, listed

VERSION = 1


def document(record: Record, id: str) -> Document:
    if record.get("version", VERSION) != VERSION:
        raise CorefError(f"this corefnb reads format version {VERSION}, not {record['version']!r}")
    if not isinstance(text := record.get("text"), str | None):
        raise CorefError("expected a string under 'text'")
    chains = [chain for chain in listed(record, "chains", 2, dict) if chain]
    size = inf if text is None else len(text)
    places = [[bounds([m.get("start"), m.get("end")], size) for m in chain] for chain in chains]
    given = dict(zip((p for c in places for p in c), (m for c in chains for m in c), strict=True))
    if text is None:
        spans = tuple(tuple(Span(*place) for place in chain) for chain in places)
        quotes = {Span(*place): Label(text=str(m.get("text", ""))) for place, m in given.items()}
        return Document(id, unit="character", chains=spans, labels=quotes)
    for (start, end), mention in given.items():
        if mention.get("text", text[start:end]) != text[start:end]:
            raise CorefError(f"characters {start}-{end} are not {mention['text']!r}")
    if record.get("tokens") is not None:
        doc = _tokenized(record, id, text)
        locate = locator(doc)
        doc = replace(doc, chains=tuple(tuple(map(locate, chain)) for chain in places))
    else:
        doc, locate = annotate(text, id, places)
    labels = {locate(place): _label(m, locate(place)) for place, m in given.items()}
    return replace(doc, labels=labels)


def _tokenized(record: Record, id: str, text: str) -> Document:
    offsets = tuple(bounds(pair, len(text)) for pair in listed(record, "tokens", 2, int))
    ends, speakers = listed(record, "sentence_ends", 1, int), listed(record, "speakers", 1, str)
    if any(left[1] > right[0] for left, right in pairwise(offsets)):
        raise CorefError("'tokens' overlap or are out of order")
    if speakers and len(speakers) != len(offsets):
        raise CorefError(f"{len(speakers)} speakers for {len(offsets)} tokens")
    edges = pairwise(sorted({0, *ends, len(offsets)}))
    sentences = tuple(Span(*bounds(list(pair), len(offsets))) for pair in edges)
    words = record.get("words") or {}
    if not isinstance(words, dict) or not all(isinstance(w, str) and w for w in words.values()):
        raise CorefError("'words' must give a string for each of its token numbers")
    tokens = tuple(words.get(str(i)) or text[start:end] for i, (start, end) in enumerate(offsets))
    return Document(id, text, tokens, offsets, sentences, tuple(speakers), raw=True)


def _label(mention: Record, span: Span) -> Label:
    head = mention.get("head")
    if head is not None and head not in range(*span):
        raise CorefError(f"the head, token {head!r}, lies outside its mention")
    minimum = tuple(Span(*bounds(pair, span.end)) for pair in listed(mention, "minimum", 2, int))
    head = None if head is None else int(head)
    return Label(head, minimum, str(mention.get("type", "")), bool(mention.get("optional")))


def record(doc: Document) -> Record:
    def mention(span: Span) -> Record:
        start, end = doc.characters(span)
        label = doc.labels.get(span, Label())._asdict()
        said = {
            key: value for key, value in label.items() if value is not Label._field_defaults[key]
        }
        return {"start": start, "end": end, **said, "text": doc.text[start:end]}

    written = (doc.text[start:end] for start, end in doc.offsets)
    words = {i: doc.tokens[i] for i, word in enumerate(written) if word != doc.tokens[i]}
    return {
        "id": doc.id,
        "chains": [[mention(span) for span in chain] for chain in doc.chains],
        "version": VERSION,
        "text": doc.text,
        "tokens": doc.offsets,
        "sentence_ends": [sentence.end for sentence in doc.sentences],
        **({"words": words} if words else {}),
        **({"speakers": doc.speakers} if doc.speakers else {}),
    }


def render(doc: Document, index: int) -> str:
    return json.dumps(record(doc), ensure_ascii=False) + "\n"
