"""Which mentions to mark when two sets of chains are shown side by side.

A mention is marked if one side joins it to earlier mentions and the other joins it to none of
those. These are the links that MUC counts as wrong or missing. Mentions match by their heads.
"""

from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

from corefnb.document import Document, Span
from corefnb.scoring.matching import chain_numbers, on_key_tokens, twins

WRONG, MISSED, DIFFERS = "✗", "missed", "≠"


class Remark(NamedTuple):
    sign: str  # beside the mention
    reason: str  # in its tooltip


def unshared(doc: Document, other: Document) -> Iterator[tuple[Span, str]]:
    """Each mention whose link backwards `other` lacks, with the words that `doc` links it to."""
    moved = [*map(on_key_tokens(other, doc), doc.mentions)]
    theirs = dict(zip(doc.mentions, chain_numbers(other, moved, "head"), strict=True))
    for chain in doc.chains:
        met = {theirs[chain[0]]}
        for before, span in zip(chain, chain[1:], strict=False):
            if theirs[span] is None or theirs[span] not in met:
                yield span, doc.quote(before)
            met.add(theirs[span])


def differences(doc: Document, other: Document) -> dict[Span, Remark]:
    """For when neither side is known to be right."""
    return {
        span: Remark(DIFFERS, f"only this side links it to “{before}”")
        for span, before in unshared(doc, other)
    }


def mistakes(response: Document, key: Document) -> dict[Span, Remark]:
    """All on the response's side, even where it found no mention at all."""
    move = on_key_tokens(response, key)
    found = twins(response, map(move, key.mentions), "head")
    remarks = {}
    for span, before in unshared(key, response):
        start, end = found.get(move(span), move(span))  # fractions, if a token is cut in two
        remarks[Span(floor(start), ceil(end))] = Remark(MISSED, f"should be linked to “{before}”")
    for span, before in unshared(response, key):
        also = f", and {remarks[span].reason}" if span in remarks else ""
        remarks[span] = Remark(WRONG, f"wrongly linked to “{before}”{also}")
    return remarks
