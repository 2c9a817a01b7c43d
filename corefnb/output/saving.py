"""What a result adds to a document's JSON. Every span is written as character offsets."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from corefnb.document import Document, Span
from corefnb.errors import CorefError, check_number
from corefnb.formats.records import Record, listed
from corefnb.output.links import Link
from corefnb.output.phrases import Heads
from corefnb.resolver.run import Quote


def additions(
    doc: Document, heads: Heads, links: Iterable[Link], quotes: Iterable[Quote]
) -> Record:
    def place(span: Span | None) -> tuple[int, int] | None:
        return span and doc.characters(span)

    return {
        "heads": [
            [*doc.characters(span), int(heads[span])] for span in doc.mentions if span in heads
        ],
        "links": [[*doc.characters(a), *doc.characters(b), p] for a, b, p in links],
        "quotes": [
            dict(zip(("start", "end"), doc.characters(span), strict=True))
            | {"speaker": place(speaker), "addressee": place(addressee), "probability": p}
            for span, speaker, addressee, p in quotes
        ],
    }


def probabilities(record: Record, doc: Document) -> dict[Span, float]:
    known = {
        (mention["start"], mention["end"]): _probability(mention["probability"])
        for chain in record.get("chains") or ()
        for mention in chain
        if mention.get("probability") is not None
    }
    return {span: known[at] for span in doc.mentions if (at := doc.characters(span)) in known}


def names(record: Record, doc: Document) -> dict[Span, str]:
    """Each chain's name, under its first mention. Chains that were edited are named afresh."""
    saved = listed(record, "names", 1, str)
    if len(saved) != len(doc.chains):
        return {}
    return {chain[0]: name for chain, name in zip(doc.chains, saved, strict=True)}


def heads(record: Record, doc: Document) -> dict[Span, int]:
    span = _locator(doc)
    found = {span(row[:2]): row[2] for row in _rows(record, "heads", 3)}
    if strays := [head for span, head in found.items() if head not in range(*span)]:
        raise CorefError(f"the head, token {strays[0]!r}, lies outside its mention")
    return found


def links(record: Record, doc: Document) -> tuple[Link, ...]:
    span, rows = _locator(doc), _rows(record, "links", 5)
    return tuple(Link(span(row[:2]), span(row[2:4]), _probability(row[4])) for row in rows)


def _rows(record: Record, key: str, width: int) -> list[list[Any]]:
    rows = listed(record, key, 1, list)
    if any(len(row) != width for row in rows):
        raise CorefError(f"each of {key!r} must be a list of {width} numbers")
    return rows


def quotes(record: Record, doc: Document) -> tuple[Quote, ...]:
    span = _locator(doc)
    return tuple(
        Quote(
            span([quote.get("start"), quote.get("end")]),
            span(quote["speaker"]) if quote.get("speaker") else None,
            span(quote["addressee"]) if quote.get("addressee") else None,
            _probability(quote.get("probability")),
        )
        for quote in listed(record, "quotes", 1, dict)
    )


def _locator(doc: Document) -> Callable[[Sequence[int]], Span]:
    starts = {start: i for i, (start, _) in enumerate(doc.offsets)}
    ends = {end: i + 1 for i, (_, end) in enumerate(doc.offsets)}

    def span(place: Sequence[int]) -> Span:
        match place:
            case [int(start), int(end)] if start in starts and end in ends and start < end:
                return Span(starts[start], ends[end])
        raise CorefError(f"{place!r} is not the start and end of a run of tokens")

    return span


def _probability(value: Any) -> float:
    check_number("a probability", value, 1)
    return float(value)
