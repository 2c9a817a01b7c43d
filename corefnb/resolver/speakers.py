"""Who is speaking to whom, so that *I* and *you* can be resolved.

A voice is a key: a speaker's label or name, or `#` and the token that says who spoke.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.lexicon import SPEECH_VERBS, first_name, noun
from corefnb.features.tagged import Tagged
from corefnb.text.tokens import PARAGRAPH

LONGEST_QUOTATION = 400


class Voice(NamedTuple):
    speaker: str = "#narrator"
    addressee: str = "#reader"
    quoted: bool = False
    certain: bool = False  # the speaker is given, or labelled
    source: Span | None = None  # the `she` of `"...," she said`


class Actor(NamedTuple):
    """A mention that may speak or be spoken to."""

    span: Span
    key: str
    subject: bool
    person: bool


def labels(text: Tagged) -> list[Span]:
    """The `NAME` of each turn that opens `NAME:`, if there are two turns or more."""
    found = []
    for start, end in text.sentences:
        if ":" in (words := text.words[start : min(start + 4, end)])[1:]:
            name = text.doc.tokens[start : start + words.index(":", 1)]
            if name[0][0].isupper() and all(w[0].isupper() or w.isdigit() for w in name):
                found.append(Span(start, start + len(name)))
    keys = Counter(label_key(text, span) for span in found)

    def names_someone(key: str) -> bool:
        entry = noun(key.split()[0])
        recurs = keys[key] > 1 and len(keys) > 1
        return not entry or entry.domain == "person" or recurs or bool(first_name(key.split()[0]))

    found = [span for span in found if names_someone(label_key(text, span))]
    return found if found[1:] else []


def label_key(text: Tagged, span: Span) -> str:
    return " ".join(text.lower[span.start : span.end])


def turns(text: Tagged) -> list[Voice]:
    """Each token's voice, from given speakers or labels. One answers the previous speaker."""
    speakers = [name.lower().replace("_", " ") for name in text.doc.speakers]
    if not speakers:
        starts = {span.start: label_key(text, span) for span in labels(text)}
        current = ""
        speakers = [current := starts.get(i, current) for i in range(len(text.doc.tokens))]
    runs = [(name, len(list(run))) for name, run in groupby(speakers)]
    named = [name for name, _ in runs if name]
    previous = next((name for name in named if name != named[0]), "#reader")
    voices, last = [], ""
    for name, size in runs:
        if name and name != last:
            previous, last = last or previous, name
        voices += [Voice(name, previous, certain=True) if name else Voice()] * size
    return voices


def quotations(text: Tagged) -> Iterator[Span]:
    """The stretches in quotation marks, marks included."""
    start, mark = None, ""
    for i, word in enumerate(text.words):
        if word not in ('"', "'"):
            continue
        if start is not None and i - start > LONGEST_QUOTATION:
            start = None
        opens = _opens(text, i, inside=start is not None)
        if start is None:
            if opens and (word == '"' or text.words[i + 1][:1].isalpha()):
                start, mark = i, word
        elif word == mark == '"' or (word == mark and not text.words[i - 1][-1].isalpha()):
            yield Span(start, i + (not opens))
            start = i if opens else None


def _opens(text: Tagged, i: int, inside: bool) -> bool:
    doc = text.doc
    (start, end), token = doc.offsets[i], doc.tokens[i]
    if token not in ('"', "'"):
        return token in ("“", "‘", "``", "«", "„")
    before, after = (
        doc.text[max(start - 1, 0) : start].strip(" \t\r\n(["),
        doc.text[end : end + 1].strip(),
    )
    if bool(before) != bool(after):
        return bool(after)
    return not inside and (token == '"' or text.words[i - 1] in ",.:!?")


def attribute(text: Tagged, voices: list[Voice], actors: Sequence[Actor]) -> set[Span]:
    """Give each quotation its voice, in place. Returns the actors who speak or are addressed."""
    spans = list(quotations(text))
    quoted = {i for span in spans for i in range(*span)}
    outside = [actor for actor in actors if actor.span.start not in quoted]
    starts = [actor.span.start for actor in outside]
    involved: set[Span] = set()
    last, last_end = Voice("#first", "#second"), 0
    for number, span in enumerate(spans):
        limit = spans[number + 1].start if number + 1 < len(spans) else len(voices)
        clause = _reporting_clause(text, span, last_end, limit)
        if clause is None and text.words[span.end - 2][-1].isalnum() and span.end - span.start < 6:
            continue  # a title, or scare quotes
        new_paragraph = last_end > 0 and _paragraph(text, last_end - 1, span.start)
        start, end = clause or _lead_in(text, span, last_end, new_paragraph)
        if near := outside[bisect_left(starts, start) : bisect_left(starts, end)]:
            speaker, hearer = _parties(text, near, span)
            other = last.addressee if speaker.key == last.speaker else last.speaker
            source = speaker.span if clause and speaker.person else None
            last = Voice(speaker.key, hearer.key if hearer else other, True, source=source)
            involved.update(actor.span for actor in (speaker, hearer) if actor)
        elif (new_paragraph or span.start == last_end) and text.words[last_end - 1] in "\"'.":
            last = Voice(last.addressee, last.speaker, True)  # the other one answers
        elif text.sentence[span.start] > text.sentence[last_end] + 1:
            last = last._replace(source=None)  # probably the same speaker, but nothing says so
        voices[span.start : span.end] = [last._replace(quoted=True)] * (span.end - span.start)
        last_end = span.end
    return involved


def _lead_in(text: Tagged, span: Span, last_end: int, new_paragraph: bool) -> Span:
    """The sentence before, if it introduces a new speaker: `Ada frowned. "I doubt it."`"""
    before = span.start - 1
    if before < last_end or _paragraph(text, before, span.start):
        return Span(0, 0)
    fresh = new_paragraph or not last_end or text.sentence[before] > text.sentence[last_end] + 1
    return text.bounds(before) if fresh else Span(0, 0)


def _parties(text: Tagged, near: Sequence[Actor], quote: Span) -> tuple[Actor, Actor | None]:
    """Among the actors of a reporting clause, the speaker and the one spoken to."""
    subjects = [actor for actor in near if actor.subject or actor.span.start >= quote.end]
    speaker = (subjects or near)[0]
    hearers = (a for a in near if a.span.start >= speaker.span.end and _hears(text, a))
    return speaker, next(hearers, None)


def _paragraph(text: Tagged, left: int, right: int) -> bool:
    return bool(
        PARAGRAPH.search(text.doc.text, text.doc.offsets[left][1], text.doc.offsets[right][0])
    )


def _hears(text: Tagged, actor: Actor) -> bool:
    before = actor.span.start - 1
    return actor.person and (
        text.tags[before].startswith("VB") or text.lower[before] in ("to", "at")
    )


def _reporting_clause(text: Tagged, span: Span, earliest: int, latest: int) -> Span | None:
    """The words that say who spoke: `"...," said Ada` or `Ada said, "..."`."""
    if span.end < latest and not _paragraph(text, span.end - 1, span.end):
        after = Span(span.end, min(latest, text.bounds(span.end).end))
        speech = not SPEECH_VERBS.isdisjoint(
            text.lower[after.start : min(after.end, after.start + 6)]
        )
        mark = text.words[span.end - 2][-1]
        if mark == "," or (speech and (mark in "!?" or text.words[span.end] == ",")):
            return after
        if mark in "!?" and text.words[span.end].islower():
            return after
    before = Span(max(earliest, text.bounds(span.start).start), span.start)
    if earliest and before.start == earliest:
        return None  # the middle of `"...," said Ada, "..."`
    speech = not SPEECH_VERBS.isdisjoint(text.lower[before.start : before.end])
    return (
        before
        if before.start < before.end and (speech or text.words[span.start - 1] in ",:")
        else None
    )
