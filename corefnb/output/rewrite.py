"""Resolved text: pronouns replaced by the names of their chains, grammatically."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.output.naming import core, representative, spelled

_CONTRACTED = {"'re": "are", "'ll": "will", "'ve": "have", "'d": "would", "'s": "is"}


class Edit(NamedTuple):
    """`text[start:end]`, which is `old`, becomes `new`."""

    start: int
    end: int
    old: str
    new: str


def edits(text: Tagged, chains: Sequence[Sequence[Span]], nouns: bool = False) -> list[Edit]:
    """Edits in reading order, none overlapping. With `nouns`, `the ...` becomes a name too."""
    named = {span: name for chain in chains if (name := _name(text, chain)) for span in chain}
    found = sorted(
        edit
        for chain in chains
        if chain[0] in named
        for edit in _chain_edits(text, chain, named, nouns)
    )
    kept: list[Edit] = []
    for edit in found:
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def apply(text: str, changes: Sequence[Edit]) -> str:
    starts = [0, *(edit.end for edit in changes)]
    return (
        "".join(text[at : e.start] + e.new for at, e in zip(starts, changes, strict=False))
        + text[starts[-1] :]
    )


def _name(text: Tagged, chain: Sequence[Span]) -> tuple[Span, int] | None:
    """None where a chain has only pronouns, or begins with a verb."""
    span, head = representative(text, chain)
    usable = text.is_name(head) or text.tags[head].startswith(("NN", "CC", "CD"))
    return (span, head) if usable and not text.pronoun(head) else None


def _chain_edits(
    text: Tagged, chain: Sequence[Span], named: dict[Span, tuple[Span, int]], nouns: bool
) -> Iterator[Edit]:
    name, head = named[chain[0]]
    family = text.is_name(head) and text.lower[name.start] == "the" and text.lower[head][-1] == "s"
    plural = text.tags[head] in ("NNS", "NNPS", "CC")
    words, reach = _wording(text, name, named), 0
    for span in chain:
        inside, reach = span.start < reach, max(reach, span.end)
        pronoun = text.pronoun(span.start) if span.end - span.start == 1 else None
        if inside:
            continue
        if pronoun and not pronoun.reflexive and pronoun.family in ("he", "she", "it", "they"):
            plural |= family and pronoun.family == "they"  # the Smiths
            agrees = (pronoun.family == "they") == plural or pronoun.case != "NOM"
            if agrees or _any_number(text, span.end):
                yield _pronoun_edit(text, span.start, words, plural)
        elif nouns and text.is_name(head) and text.lower[span.start] == "the":
            short, its_head = core(text, span)
            if (
                not text.is_name(its_head)
                and short.end >= span.end - 1
                and text.words[span.start - 1] != ","
            ):
                yield _edit(text, short, words)


def _wording(text: Tagged, name: Span, named: dict[Span, tuple[Span, int]]) -> str:
    """The name as it would stand in the middle of a sentence, on a second mention."""
    first, rest = (
        Span(name.start, name.start + 1),
        spelled(text, name)[len(text.doc.tokens[name.start]) :],
    )
    word = text.doc.tokens[name.start]
    if text.tags[name.start] == "PRP$" and first in named and text.is_name(named[first][1]):
        owner = named[first][0]
        if not any(map(text.pronoun, range(*owner))) and text.lower[name.start] not in (
            "my",
            "our",
            "your",
        ):
            return _possessive(text, spelled(text, owner), False) + rest
    if rest and word.lower() in ("a", "an", "some", "each", "every", "one", "another", "any"):
        return "the" + rest.removeprefix(" of the")
    capital = word.lower() != "the" and (text.is_name(name.start) or word[1:].isupper())
    return (word if capital else word.lower()) + rest


def _possessive(text: Tagged, words: str, plural: bool) -> str:
    mark = "’" if text.curly else "'"
    return words + (mark if plural and words.endswith("s") else f"{mark}s")


def _any_number(text: Tagged, verb: int) -> bool:
    """Whether the verb would be the same after a singular and a plural subject."""
    verb += text.tags[verb] == "RB"
    return text.tags[verb] == "MD" or (
        text.tags[verb] == "VBD" and text.lower[verb] not in ("was", "were")
    )


def _pronoun_edit(text: Tagged, i: int, words: str, plural: bool) -> Edit:
    word, after = text.lower[i], text.lower[i + 1]
    owns = word in ("his", "hers", "its", "their", "theirs") or (
        word == "her" and _owns_next(text, i)
    )
    if owns:
        return _edit(text, Span(i, i + 1), _possessive(text, words, plural))
    if after not in _CONTRACTED:
        return _edit(text, Span(i, i + 1), words)
    verb = min(i + 2, len(text.sentence))
    verb += text.tags[verb] == "RB"
    past = text.tags[verb] in ("VBN", "VBD")
    perfect = text.lower[verb] in ("been", "got", "had") or (
        past
        and text.tags[min(verb + 1, len(text.sentence))]
        in ("DT", "PRP", "PRP$", "NNP", "NNS", "CD")
    )
    if after == "'s" and past and not perfect:  # `she's gone`: is or has, so keep it short
        return _edit(text, Span(i, i + 1), words)
    full = (
        "has"
        if after == "'s" and perfect
        else "had"
        if after == "'d" and (past or text.lower[verb] == "better")
        else _CONTRACTED[after]
    )
    return _edit(text, Span(i, i + 2), f"{words} {full}")


def _owns_next(text: Tagged, i: int) -> bool:
    following = text.tags[i + 1]
    if i + 1 == text.bounds(i).end or following in (
        "DT",
        "IN",
        "TO",
        ".",
        ",",
        "CC",
        "PRP",
        "PRP$",
        "RP",
    ):
        return False
    return text.tags[i] == "PRP$" or (following.startswith("NN") and text.tags[i - 1] == "IN")


def _edit(text: Tagged, span: Span, new: str) -> Edit:
    old = text.doc.quote(span)
    if old[0].isupper():
        new = new.upper() if old[1:].isupper() else new[0].upper() + new[1:]
    start, end = text.doc.characters(span)
    if new.endswith(".") and text.doc.text[end : end + 1] == ".":  # `Acme Inc.` ends a sentence
        new = new[:-1]
    return Edit(start, end, old, new)
