"""Pair documents, check that they are the same text, and decide which mentions match."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from math import ceil
from typing import Any

from corefnb.document import Document, Label, Span
from corefnb.errors import CorefError
from corefnb.text.tokens import plain

Partition = list[list[Span]]


def paired(
    key: Sequence[Document], response: Sequence[Document]
) -> Iterator[tuple[Document, Document]]:
    """Documents pair by id. `name` and e2e-coref's `name_0` are the same document."""
    for side, docs in (("key", key), ("response", response)):
        if not docs:
            raise CorefError(f"the {side} has no documents")
        if repeated := [id for id, n in Counter(doc.id for doc in docs).items() if n > 1]:
            raise CorefError(f"document {repeated[0]} is in the {side} more than once")
    waiting = {doc.id: doc for doc in response}
    for doc in key:
        ids = [id for id in (doc.id, f"{doc.id}_0", doc.id.removesuffix("_0")) if id in waiting]
        if not ids and len(key) + len(response) > 2:
            raise CorefError(f"document {doc.id} is missing from the response")
        if not ids and not (doc.tokens and response[0].tokens):
            raise CorefError(f"the key is document {doc.id}, but the response is {response[0].id}")
        yield doc, waiting.pop(ids[0] if ids else response[0].id)  # lone ones: the text decides
    if waiting:
        raise CorefError(f"document {next(iter(waiting))} is in the response but not in the key")


def on_key_tokens(key: Document, response: Document) -> Callable[[Span], Span]:
    """A function from the response's spans to spans of the key's tokens."""
    if not response.tokens and (response.chains or not response.text):
        return _bare(key, response)
    if not key.tokens:
        raise CorefError(f"document {key.id}: the key needs its text or tokens")
    if key.tokens == response.tokens:
        return lambda span: span
    if key.text == response.text:
        return _by_offset(key.offsets, response.characters)
    ours, theirs = ([plain(token) for token in doc.tokens] for doc in (key, response))
    if ours == theirs:
        return lambda span: span
    if not (key.raw or response.raw) or "".join(ours) != "".join(theirs):
        at = next(
            (i for i, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]),
            min(len(ours), len(theirs)),
        )
        seen = [
            repr(doc.tokens[at]) if at < len(doc.tokens) else "the end" for doc in (key, response)
        ]
        raise CorefError(
            f"document {key.id}: token {at + 1} is {seen[0]} in the key but {seen[1]} in the "
            "response"
        )
    # One text, tokenized or spaced in two ways: count characters without the spaces.
    edges, other = (list(accumulate(map(len, words), initial=0)) for words in (ours, theirs))
    return _by_offset(
        list(zip(edges, edges[1:], strict=False)), lambda s: (other[s.start], other[s.end])
    )


def _bare(key: Document, response: Document) -> Callable[[Span], Span]:
    characters = response.unit == "character"
    size = len(key.text if characters else key.tokens) or float("inf")
    for span in response.mentions:
        said = response.labels.get(span, Label()).text
        if span.end > size or (said and key.text and said != key.text[span.start : span.end]):
            cause = "lie past its end" if span.end > size else f"are not {said!r}"
            raise CorefError(
                f"document {key.id}: {response.unit}s {span.start}-{span.end} {cause} in the key"
            )
    if key.tokens and characters:
        return _by_offset(key.offsets, lambda span: span)
    if key.unit != response.unit and key.chains and response.chains:
        raise CorefError(f"document {key.id}: one side counts tokens and the other characters")
    return lambda span: span


def _by_offset(
    offsets: Sequence[tuple[int, int]], place: Callable[[Span], tuple[int, int]]
) -> Callable[[Span], Span]:
    """An edge inside one of the key's tokens becomes a fraction, which matches nothing exactly."""
    ends = [end for _, end in offsets]

    def position(offset: int) -> Any:
        i = bisect_left(ends, offset + 1)
        inside = i < len(ends) and offsets[i][0] < offset
        return i + (offset - offsets[i][0]) / (ends[i] - offsets[i][0]) if inside else i

    return lambda span: Span(*map(position, place(span)))


def head_finder(key: Document) -> Callable[[Span], int]:
    """One rule for both sides: the key's parse, or else a guess from our own tags."""
    if not key.tokens:
        raise CorefError(f"document {key.id}: matching by head needs the key's tokens")

    def whole(span: Span) -> Span:
        start = min(int(span.start), len(key.tokens) - 1)
        return Span(start, max(ceil(span.end), start + 1))

    if key.parents:
        return cache(lambda span: key.parsed_head(whole(span)))
    from corefnb.features.heads import head_of
    from corefnb.features.tagged import Tagged

    text = Tagged(key)
    return cache(lambda span: head_of(text, whole(span)))


def twins(key: Document, response: Iterable[Span], match: str) -> dict[Span, Span]:
    """The key mention that each inexact response mention stands for. Exact matches go first;
    the rest pair one to one, those that share the most of the key's words first."""
    wanted, offered = set(key.mentions), set(response)
    wanted, offered = wanted - offered, offered - wanted
    if match == "exact" or not (wanted and offered):
        return {}
    guess, covering = head_finder(key), defaultdict(list)
    for span in offered:
        for token in range(int(span.start), ceil(span.end)):
            covering[token].append(span)
    pairs = []
    for gold in wanted:
        label = key.labels.get(gold, Label())
        head = guess(gold) if label.head is None else label.head
        if match == "head":
            fits = [span for span in covering[head] if guess(span) in (head, guess(gold))]
        else:
            cores = label.minimum or [Span(head, head + 1)]
            fits = [
                s
                for core in cores
                for s in covering[core.start]
                if s.covers(core) and gold.covers(s)
            ]
        for span in fits:
            common = min(span.end, gold.end) - max(span.start, gold.start)
            pairs.append((-common / (gold.end - gold.start), span.end - span.start, gold, span))
    found: dict[Span, Span] = {}
    for _, _, gold, span in sorted(pairs):
        if span not in found and gold in wanted:
            found[span] = gold
            wanted.remove(gold)
    return found


def chain_numbers(key: Document, spans: Sequence[Span], match: str) -> list[int | None]:
    """The key chain that each span belongs to, if it matches a key mention."""
    found = twins(key, spans, match)
    number = {span: n for n, chain in enumerate(key.chains) for span in chain}
    return [number.get(found.get(span, span)) for span in spans]


def aligned(
    key: Document, response: Document, match: str, singletons: str
) -> tuple[Partition, Partition]:
    """Both sides' chains, with matching mentions made equal."""
    move = on_key_tokens(key, response)
    least = 2 if singletons == "drop" else 1
    theirs = [[move(span) for span in chain] for chain in response.chains if len(chain) >= least]
    ours = [list(chain) for chain in key.chains if len(chain) >= least]
    if match != "exact":
        kept = replace(key, chains=tuple(map(tuple, ours)))
        found = twins(kept, (span for chain in theirs for span in chain), match)
        theirs = [[found.get(span, span) for span in chain] for chain in theirs]
    if optional := {span for span, label in key.labels.items() if label.optional}:
        skipped = optional - {span for chain in theirs if chain[1:] for span in chain}
        ours = [[span for span in chain if span not in skipped] for chain in ours]
    return [chain for chain in ours if len(chain) >= least], theirs
