"""Resolved text: each pronoun is replaced by a mention that it is surely linked to, or left."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.lexicon import first_name
from corefnb.features.tagged import Tagged
from corefnb.output import grammar
from corefnb.output.links import Neighbours, Source, surest
from corefnb.output.phrases import Heads, core, pronoun_in
from corefnb.output.wording import Wording, Wordings
from corefnb.resolver.quotations import quotations
from corefnb.resolver.speakers import labels
from corefnb.text.tokens import as_written

CONFIDENCE = 0.7  # chosen on OntoGUM's development split, with scripts/tune_replacements.py
THIRD_PERSON = ("he", "she", "it", "they")
PARTICIPANTS = ("i", "you")
_MARKUP = re.compile(r"[<>*_~\[\]]")


class _Replacement(NamedTuple):
    start: int
    end: int
    old: str
    new: str


class Edit(_Replacement):
    """`text[start:end]`, which is `old`, becomes `new`. It unpacks as those four.

    `confidence` says how sure the links are between the pronoun and the mention that supplied the
    words, from 0 to 1. It is None if the chains came without probabilities.
    """

    confidence: float | None = None

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, confidence={self.confidence})"


class Rewriter:
    """Knows the words that could stand for each mention of a text, and how surely.

    Unless the links were `measured`, they are all taken to be sure.
    """

    def __init__(
        self, text: Tagged, mentions: list[Span], heads: Heads, links: Neighbours, measured: bool
    ) -> None:
        self.text, self.heads, self.links, self.measured = text, heads, links, measured
        self.labels = {i: span for span in labels(text) for i in range(*span)}
        spoken = [span for span in mentions if span.start not in self.labels]
        self.pronouns = {span: family for span in spoken if (family := pronoun_in(text, span))}
        wordings = Wordings(text, heads)
        self.wordings = {
            span: wording
            for span in spoken
            if span not in self.pronouns and (wording := wordings.of(span))
        }
        self._searches: dict[tuple[str, bool], dict[Span, Source]] = {}

    def edits(self, least: float, nouns: bool, dialogue: bool) -> list[Edit]:
        """Those with a confidence of at least `least`, in reading order, none overlapping."""
        found = [
            *self._third_persons(least, nouns, dialogue),
            *(self._descriptions(least) if nouns else ()),
            *(self._participants(least) if dialogue else ()),
        ]
        kept: list[Edit] = []
        for edit in sorted(found):
            if not kept or edit.start >= kept[-1].end:
                kept.append(edit)
        return kept

    def _third_persons(self, least: float, names: bool, dialogue: bool) -> Iterator[Edit]:
        for span, family in self.pronouns.items():
            if family in THIRD_PERSON and (source := self._source(span, least, names)):
                owner = self._owner(self.wordings[source.span], least, dialogue)
                if self.wordings[source.span].owner and not owner:  # a name before `the father`
                    source = self._sure_name(span, least) or source
                wording, confidence = self.wordings[source.span], source.confidence
                if owner:
                    whose, sure = owner
                    wording = wording.owned_by(whose.possessive(self.text))
                    confidence = min(confidence, sure)
                yield from self._replace(span.start, wording, source.span, confidence)

    def _source(self, span: Span, least: float, names: bool = False) -> Source | None:
        """The surest full mention for a pronoun. With `names`, a sure enough name comes first.

        One that the reader has yet to meet must be in the same sentence, and not around it.
        """
        sentence = self.text.sentence
        for only_names in (True, False) if names else (False,):
            source = self._search(self.pronouns[span], only_names).get(span)
            if source is None or source.confidence < least or source.span.covers(span):
                continue
            if sentence[source.span.start] <= sentence[span.start]:
                return source
        return None

    def _sure_name(self, span: Span, least: float) -> Source | None:
        """However much doubt the user allows, a doubtful name is no better than a sure noun."""
        source = self._source(span, max(least, CONFIDENCE), names=True)
        return source if source and self.wordings[source.span].name else None

    def _owner(self, owned: Wording, least: float, dialogue: bool) -> tuple[Wording, float] | None:
        """`her boat` is `Ada's boat` if that is sure too, and so in `dialogue` is `my boat`.
        Otherwise it stays `the boat`."""
        if dialogue and owned.owner in self._parties:
            name, (_, confidence) = self._parties[owned.owner]
            return (name, confidence) if confidence >= least else None
        if owned.owner is None or self.pronouns.get(owned.owner) not in THIRD_PERSON:
            return None
        source = self._sure_name(owned.owner, least) or self._source(owned.owner, least)
        if source is None or self.wordings[source.span].owner:
            return None
        return self.wordings[source.span], source.confidence

    def _search(self, family: str, only_names: bool) -> dict[Span, Source]:
        """A path through a mention that disagrees with the pronoun has a wrong link in it."""
        if (family, only_names) not in self._searches:
            suited = {span for span, wording in self.wordings.items() if wording.suits(family)}
            others = set(THIRD_PERSON) - {family}
            barred = self.wordings.keys() - suited
            barred |= {span for span, other in self.pronouns.items() if other in others}
            sources = (span for span in suited if self.wordings[span].name or not only_names)
            self._searches[family, only_names] = surest(self.links, sources, barred)
        return self._searches[family, only_names]

    def _descriptions(self, least: float) -> Iterator[Edit]:
        """`The firm's` becomes `Corvane's`, unless it stands beside the name or describes it."""
        text = self.text
        names = (span for span, wording in self.wordings.items() if wording.name)
        for span, source in surest(self.links, names, ()).items():
            own, name = self.wordings.get(span), self.wordings[source.span]
            if not own or own.name or source.confidence < least or text.lower[span.start] != "the":
                continue
            short = core(text, span, self.heads).span
            beside = text.lower[span.start - 1] in (",", "is", "was", "as", "became", "(")
            if short.end >= span.end - 1 and not beside and name.plural == own.plural:
                yield from self._edits([(short, name.words)], source.confidence)

    def _participants(self, least: float) -> Iterator[Edit]:
        for span, (name, source) in self._parties.items():
            if source.confidence >= least:
                yield from self._replace(span.start, name, *source)

    @cached_property
    def _parties(self) -> dict[Span, tuple[Wording, Source]]:
        """*I* is the speaker of its turn. In a quotation, and for *you*, the links must say."""
        named = {s: w for s, w in self.wordings.items() if w.name and w.suits("he")} | self._voices
        barred = {span for span, family in self.pronouns.items() if family in ("we", "they", "it")}
        return {
            span: (named[source.span], source)
            for span, source in surest(self.links, named, barred).items()
            if span.start not in self.labels and pronoun_in(self.text, span) in PARTICIPANTS
        }

    @cached_property
    def _voices(self) -> dict[Span, Wording]:
        """The speaker's name, at each label and at each *I* of a turn that is not quoted."""
        text, doc, found, name = self.text, self.text.doc, {}, ""
        quoted = {i for span in quotations(text) for i in range(*span)}
        for i in range(len(doc.tokens)):
            label = self.labels.get(i)
            if label or doc.speakers:
                name = as_written(doc, label) if label else doc.speakers[i]
                name = name.title() if name.isupper() and (name[3:] or first_name(name)) else name
            word = Span(i, i + 1)
            if name and (label or (i not in quoted and pronoun_in(text, word) == "i")):
                found[label or word] = Wording(name, name)
        return found

    def _replace(self, i: int, wording: Wording, source: Span, confidence: float) -> Iterator[Edit]:
        if grammar.replaceable(self.text, i):
            yield from self._edits(grammar.changes(self.text, i, wording, source), confidence)

    def _edits(self, changes: list[grammar.Change], confidence: float) -> Iterator[Edit]:
        """All of them; or none, if one would take markup with it, as in `<b>She</b>'ll`."""
        text, doc = self.text, self.text.doc
        if any(_MARKUP.search(doc.quote(span)) for span, _ in changes):
            return
        for span, new in changes:
            edit = Edit(*doc.characters(span), doc.quote(span), grammar.fitted(text, span, new))
            edit.confidence = confidence if self.measured else None
            yield edit


def apply(text: str, changes: Sequence[Edit]) -> str:
    starts = [0, *(edit.end for edit in changes)]
    return (
        "".join(text[at : e.start] + e.new for at, e in zip(starts, changes, strict=False))
        + text[starts[-1] :]
    )
