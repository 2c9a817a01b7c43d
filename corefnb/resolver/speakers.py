"""The speakers that a text states: given with it, or as labels such as `ADA:`."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.lexicon import first_name, noun
from corefnb.features.tagged import Tagged

LONGEST_TURN = 1500  # tokens, on average
_REMARKS = frozenset("yes no well oh ah but and then now so look listen again first second".split())


class Voice(NamedTuple):
    speaker: str = "#narrator"
    addressee: str = "#reader"
    certain: bool = False  # the speaker is given, or labelled


def labels(text: Tagged) -> list[Span]:
    """The `NAME` of each turn that opens `NAME:`, if there are two turns or more.

    A few in a long text are no transcript, but sentences that happen to open so.
    """
    found, stated = [], []
    for start, end in text.sentences:
        if ":" in (words := text.words[start : min(start + 5, end)])[1:]:
            span = Span(start, start + words.index(":", 1))
            name = text.doc.tokens[span.start : span.end]
            if text.doc.speakers and "".join(name) == "".join(text.doc.speakers[start].split()):
                stated.append(span)
            elif name[0][0].isupper() and all(w[0].isupper() or w.isdigit() for w in name):
                found += [span] if len(name) < 4 else []
    keys = Counter(label_key(text, span) for span in found)

    def names_someone(key: str) -> bool:
        entry = noun(key.split()[0])
        recurs = keys[key] > 1 and len(keys) > 1
        known = not entry or entry.domain == "person" or recurs or bool(first_name(key.split()[0]))
        return known and key not in _REMARKS

    found = [span for span in found if names_someone(label_key(text, span))]
    return stated or (found if len(found) >= max(2, len(text.sentence) / LONGEST_TURN) else [])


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
