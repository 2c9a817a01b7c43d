"""The figures with which the 2004 paper describes its corpora (sections 4, 5.1 and 5.1.1)."""

from collections.abc import Iterator
from math import inf

from corefnb.document import Label
from corefnb.features.tagged import Tagged
from corefnb.mention import Mention
from corefnb.metric.distances import Distances
from corefnb.resolver.quotations import quotations
from corefnb.study.rows import CountRow

_COUNTED = ("he", "she", "him", "her", "they", "them")


def diagnostics(text: Tagged, d: Distances) -> Iterator[CountRow]:
    """Each figure is a count and what it is a share of, twice over."""
    doc, mentions = text.doc, d.mentions
    quoted = {i for span in quotations(text) for i in range(*span)}
    in_speech = {
        text.sentence[m.start]
        for m in mentions
        if m.pronoun != "NONE" and not m.difficult and m.start in quoted
    }
    figures = {
        "pronouns": (sum(m.length == 1 and m.head in _COUNTED for m in mentions), 1),
        "acronyms": (_unreachable_acronyms(text, d), len(mentions)),
        "quoted speech": (len(in_speech), len(text.sentences)),
    }
    if any(label.type for label in doc.labels.values()):
        figures["wrong class"] = (sum(is_misclassed(text, m) for m in mentions), len(mentions))
    for name, figure in figures.items():
        yield "diagnostics", "corpus", name, figure * 2


def is_misclassed(text: Tagged, m: Mention) -> bool:
    """A person taken for a thing, or a thing for a person."""
    person = text.doc.labels.get(m.span, Label()).type == "person"
    return m.pronoun == "NONE" and (m.semantic_class == "HUMAN") != person


def _unreachable_acronyms(text: Tagged, d: Distances) -> int:
    """Heads that spell the capitals of a phrase in their chain, with no minus infinity to it."""
    by_span, count = {m.span: m for m in d.mentions}, 0
    for chain in text.doc.chains:
        members = [by_span[span] for span in chain]
        capitals = {
            m.index: "".join(
                w[0] for w in text.words[m.start : m.end] if w.istitle() and w != "The"
            )
            for m in members
        }
        for m in members:
            letters = text.words[m.head_index].replace(".", "")
            if len(letters) > 1 and letters.isupper():
                long = [i for i, initials in capitals.items() if letters in initials]
                count += bool(long) and all(d.matrix[i, m.index] > -inf for i in long)
    return count
