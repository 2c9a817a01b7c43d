"""Check that two documents are the same text, and decide which mentions match."""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil
from typing import Any

from corefnb.document import Document, Irregular, Label, Span
from corefnb.errors import CorefError
from corefnb.formats import heads
from corefnb.formats.layouts import UNKNOWN
from corefnb.scoring.corefud import Headed, partners
from corefnb.text.tokens import plain

Annotated = list[list[Span | Irregular]]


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
    if (key.raw or response.raw) and "".join(key.text.split()) == "".join(response.text.split()):
        inked = _inked(response)
        return _by_offset(_inked(key), lambda s: (inked[s.start][0], inked[s.end - 1][1]))
    ours, theirs = ([plain(token) for token in doc.tokens] for doc in (key, response))
    if len(ours) == len(theirs) and all(map(_alike, ours, theirs)):
        return lambda span: span
    if not (key.raw or response.raw) or "".join(ours) != "".join(theirs):
        at = next(
            (i for i, pair in enumerate(zip(ours, theirs, strict=False)) if not _alike(*pair)),
            min(len(ours), len(theirs)),
        )
        seen = [
            repr(doc.tokens[at]) if at < len(doc.tokens) else "the end" for doc in (key, response)
        ]
        raise CorefError(
            f"document {key.id}: token {at + 1} is {seen[0]} in the key but {seen[1]} in the "
            "response"
        )
    # One text, tokenized in two ways, and with its quotes or brackets spelled in two ways.
    edges, other = (list(accumulate(map(len, words), initial=0)) for words in (ours, theirs))
    return _by_offset(
        list(zip(edges, edges[1:], strict=False)), lambda s: (other[s.start], other[s.end])
    )


def _inked(doc: Document) -> list[tuple[int, int]]:
    """Each token's offsets in the text without its white space."""
    before = [0, *accumulate(not character.isspace() for character in doc.text)]
    return [(before[start], before[end]) for start, end in doc.offsets]


def _alike(ours: str, theirs: str) -> bool:
    """Resolvers write OntoNotes's `/.` as `.`, and word pieces may lose case, accents or all."""
    if ours == theirs or UNKNOWN in ours or UNKNOWN in theirs:
        return True
    words = (unicodedata.normalize("NFD", word.lower().lstrip("/")) for word in (ours, theirs))
    return len({"".join(c for c in word if not unicodedata.combining(c)) for word in words}) == 1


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


def head_finder(key: Document, universal: bool = False) -> Callable[[Span], int]:
    """One rule for both sides: the key's parse, or else a guess from our own tags."""
    if not key.tokens:
        raise CorefError(f"document {key.id}: matching by head needs the key's tokens")

    def whole(span: Span) -> Span:
        start = min(int(span.start), len(key.tokens) - 1)
        return Span(start, max(ceil(span.end), start + 1))

    find = heads.head_finder(key, universal)
    return lambda span: find(whole(span))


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


def declares_heads(key: Document) -> bool:
    return any(label.head is not None for label in key.labels.values())


def is_corefud(key: Document, match: str) -> bool:
    """Whether repeated mentions are treated as in the CorefUD scorer. The reference scorer, which
    is followed otherwise, cannot match by head."""
    return match == "head" and declares_heads(key)


def _as_in_udapi(chains: Annotated) -> Annotated:
    """Each mention once in a chain, and chains in the order of their first mentions."""

    def place(mention: Span | Irregular) -> tuple[float, float]:
        words = range(*mention) if isinstance(mention, Span) else mention.words
        return words[0], -len(words)

    distinct = (list(dict.fromkeys(chain)) for chain in chains if chain)
    return sorted(distinct, key=lambda chain: min(map(place, chain)))


def aligned(
    key: Document, response: Document, match: str, singletons: str
) -> tuple[list[list[Any]], list[list[Any]]]:
    """Both sides' chains, with matching mentions made equal."""
    move = on_key_tokens(key, response)
    least = 2 if singletons == "drop" else 1
    ours, given = ([list(c) for c in doc.full_chains or doc.chains] for doc in (key, response))
    if is_corefud(key, match):
        ours, given = (_as_in_udapi(chains) for chains in (ours, given))
    ours, given = ([chain for chain in side if len(chain) >= least] for side in (ours, given))
    theirs = [[move(m) if isinstance(m, Span) else m for m in chain] for chain in given]
    by_minimum = match == "min" and any(label.minimum for label in key.labels.values())
    if (match != "exact" or key.full_chains) and declares_heads(key) and not by_minimum:
        return _by_declared_heads(key, ours, response, given, theirs, match)
    if match != "exact":
        spans = (tuple(m for m in chain if isinstance(m, Span)) for chain in ours)
        offered = (m for chain in theirs for m in chain if isinstance(m, Span))
        found: dict[Any, Span] = twins(replace(key, chains=tuple(spans)), offered, match)
        theirs = [[found.get(mention, mention) for mention in chain] for chain in theirs]
    if optional := {span for span, label in key.labels.items() if label.optional}:
        skipped = optional - {span for chain in theirs if chain[1:] for span in chain}
        ours = [[span for span in chain if span not in skipped] for chain in ours]
    return [chain for chain in ours if len(chain) >= least], theirs


def _by_declared_heads(
    key: Document,
    ours: Annotated,
    response: Document,
    given: Annotated,
    moved: Annotated,
    match: str,
) -> tuple[list[list[Hashable]], list[list[Hashable]]]:
    """A mention that declares no head has that of the key's equal mention, or else a guess."""
    move, guess = on_key_tokens(key, response), head_finder(key, universal=True)

    def headed(mention: Span | Irregular, declared: int | None = None) -> Headed:
        if isinstance(mention, Irregular):
            return Headed.of(mention, mention.head)
        if declared is not None:
            return Headed.of(mention, int(move(Span(declared, declared + 1)).start))
        known = key.labels.get(mention, Label()).head
        return Headed.of(mention, guess(mention) if known is None else known)

    said: dict[Hashable, int | None] = {span: x.head for span, x in response.labels.items()}
    gold = [[headed(mention) for mention in chain] for chain in ours]
    answer = [
        [headed(mention, said.get(original)) for original, mention in zip(*chain, strict=True)]
        for chain in zip(given, moved, strict=True)
    ]
    found = partners({m for c in gold for m in c}, {m for c in answer for m in c}, match)
    return (
        [list(chain) for chain in gold],
        [[found.get(mention, (mention, "unmatched")) for mention in chain] for chain in answer],
    )
