"""*I* and *you* where the speakers are stated: transcripts, chat logs, mail and letters."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import exp
from typing import NamedTuple

from corefnb.document import Span
from corefnb.resolver import speakers
from corefnb.resolver.cast.reliability import Rules
from corefnb.resolver.cast.roll_call import nearest
from corefnb.resolver.cast.sorting import Cast
from corefnb.resolver.cast.utterances import GREETINGS, Dialogue, is_called
from corefnb.resolver.linking import Choices
from corefnb.resolver.mention import RichMention
from corefnb.resolver.run import Quote

_FAREWELLS = frozenset("regards best thanks sincerely faithfully yours cheers love wishes".split())
_LONGEST_LETTER = 3000  # tokens


class Turn(NamedTuple):
    span: Span
    speaker: str
    said: list[RichMention]  # without its label, or what it quotes


class Turns:
    """Links the pronouns of turns, and takes those that it settles out of `waiting`."""

    def __init__(self, dialogue: Dialogue, cast: Cast, rules: Rules, waiting: Choices) -> None:
        self.dialogue, self.text, self.rules = dialogue, dialogue.text, rules
        self.classes, self.waiting = rules.classes, waiting
        self.turns = list(self._read())
        self.names = dict.fromkeys(turn.speaker for turn in self.turns)
        self.mentions_of: dict[str, list[int]] = defaultdict(list)
        if self.turns:
            self._find_speakers(cast)

    def _read(self) -> Iterator[Turn]:
        labels = {span.start: span.end + 1 for span in speakers.labels(self.text)}
        if not labels and not any(self.text.doc.speakers):
            return
        doc, voices = self.text.doc, speakers.turns(self.text)
        changes = [i for i in range(1, len(voices)) if voices[i].speaker != voices[i - 1].speaker]
        for start, end in pairwise(sorted({0, *labels, *changes, len(voices)})):
            span = Span(labels.get(start, start), end)
            # In mail, the one who quotes the others may be unnamed.
            if (voices[start].certain or (doc.raw and doc.speakers)) and span.start < span.end:
                said = [m for m in self.dialogue.within(*span) if self.dialogue.voice[m.index] < 0]
                yield Turn(span, voices[start].speaker, said)

    def _find_speakers(self, cast: Cast) -> None:
        """A speaker is their labels, their *I*, and any name that fits them and no other."""
        for m in self.dialogue.mentions:
            if speaker := m.facts.get("speaker"):
                self.mentions_of[speaker].append(m.index)
        bearers = defaultdict(set)
        for name in {*self.names, *map(_key, set(self.text.doc.addressees))} - {""}:
            for word in re.findall(r"[^\W\d_]+", name.partition("@")[0]):
                bearers[word].add(name)
        named = [
            (m.participant, m) for m in self.dialogue.mentions if m.participant and not m.family
        ]
        for character in cast.characters:
            words = [word for name in character.names for word in name.words if word[1:]]
            fitting = set.intersection(*(bearers[word] for word in words)) if words else set()
            if len(fitting) == 1:
                named.append((fitting.pop(), character.forms[0].mentions[0]))
        for speaker, m in named:
            known = self.mentions_of[speaker]
            if not known or self.rules.join(nearest(known, m.index), m.index, "speaker's name"):
                self.classes.state(m.index, "speaker", speaker)
                self.mentions_of[speaker] = known or [m.index]

    def _mention(self, speaker: str, turn: Turn) -> int | None:
        known = self.mentions_of.get(speaker)
        return nearest(known, self.dialogue.index_at(turn.span.start)) if known else None

    def link(self) -> Iterator[Quote]:
        if not self.turns:
            self._letter()
        mentions = self.dialogue.mentions
        for n, turn in enumerate(self.turns):
            speaker, (addressee, reason) = self._mention(turn.speaker, turn), self._addressee(n)
            fact = f"part in turn {n + 1}"
            for i in [] if speaker is None else [speaker]:
                self.classes.state(i, fact, "speaker")
            for m in turn.said:
                if m.family in ("you", "he", "she") and not self._quotes_bare(m):
                    self.classes.state(m.index, fact, "addressee" if m.family == "you" else "other")
            addressee = self._hear(turn.said, addressee, reason)
            spans = [None if i is None else mentions[i].span for i in (speaker, addressee)]
            yield Quote(turn.span, spans[0], spans[1], 1.0)

    def _quotes_bare(self, m: RichMention) -> bool:
        """Transcripts report speech without marks, and then *you* may be the one who tells it."""
        before = self.text.lower[max(self.text.bounds(m.start).start, m.start - 12) : m.start]
        return m.family == "you" and not {"said", "like", "goes", "says"}.isdisjoint(before)

    def _addressee(self, n: int) -> tuple[int | None, str]:
        """Whom a turn is for, if it calls no one by name, and why."""
        turn, stated = self.turns[n], self.text.doc.addressees
        if stated and stated[turn.span.start]:
            return self._mention(_key(stated[turn.span.start]), turn), "named addressee"
        if called := self._called(turn):
            return self._mention(called, turn), "named addressee"
        for earlier in self.turns[max(n - 8, 0) : n][::-1]:  # a thread in a busy room goes on
            pair = {earlier.speaker, self._called(earlier)}
            if turn.speaker in pair and len(pair - {""}) == 2:
                return self._mention((pair - {turn.speaker}).pop(), turn), "the other party"
        before, after = (
            next((t.speaker for t in near if t.speaker != turn.speaker), "")
            for near in (self.turns[max(n - 20, 0) : n][::-1], self.turns[n + 1 : n + 21])
        )
        if len(self.names) == 2:
            return self._mention(before or after, turn), "the other party"
        if before == after:
            return self._mention(before, turn), "speaks before and after"
        if after and (self.text.words[turn.span.end - 1].endswith("?") or not before):
            return self._mention(after, turn), "answers"
        return self._mention(before, turn), "spoke last"

    def _called(self, turn: Turn) -> str:
        """The speaker whose name opens a turn: `ada: try this`, `ada, try this` or `@ada try`."""
        lower, start = self.text.lower, turn.span.start
        marked = lower[start].startswith("@")
        name = _key(lower[start + 1] if lower[start] == "@" else lower[start].lstrip("@"))
        known = name in self.names and name != turn.speaker
        return name if known and (marked or lower[start + 1] in ",:") else ""

    def _hear(self, said: list[RichMention], addressee: int | None, reason: str) -> int | None:
        """A *you* is whoever was last called by name, or is in its sentence. Returns the first."""
        called = [m for m in said if self._is_known(m) and is_called(self.text, m)]
        in_sentence = {m.sentence: m.index for m in called}
        first = called[0].index if called else addressee
        unknown = []
        for m in said:
            if m.sentence in in_sentence:
                addressee, reason = in_sentence[m.sentence], "named addressee"
            if m.family != "you" or self.text.lower[m.end] == "know" and not m.asks:
                continue
            if addressee is None:
                unknown.append(m.index)
            elif self.rules.join(addressee, m.index, reason, self._is_personal(m, said)):
                self.waiting.pop(m.index, None)
        if reason == "named addressee":
            self.rules.chain(unknown, "same addressee")
        return first

    def _is_personal(self, m: RichMention, said: list[RichMention]) -> float:
        """A belief that a *you* is the addressee, and not anyone at all as in `if you can`."""
        lower, (start, end) = self.text.lower, self.text.bounds(m.start)
        signs = (
            2 * m.asks
            + 3 * (lower[m.start - 1] in ("thank", "thanks"))
            + (not {"i", "me", "my", "please"}.isdisjoint(lower[start:end]))
            + (said[-1].sentence - said[0].sentence < 3)
            + (end - start < 15)
            - (lower[m.start - 1] in ("if", "when", "where", "once", "unless"))
            - (lower[m.end] in ("can", "ca", "could", "get", "have", "just", "'d"))
        )
        return 1 / (1 + exp(0.5 - signs / 2))

    def _is_known(self, m: RichMention) -> bool:
        return not m.family and any(self.classes.fact(m.index, f) for f in ("character", "speaker"))

    def _letter(self) -> None:
        """A text that opens `Dear Bo` is to Bo, and one that ends `Yours, Ada` is from Ada."""
        length = len(self.text.sentence)
        if length > _LONGEST_LETTER:
            return
        said = [m for m in self.dialogue.mentions if self.dialogue.voice[m.index] < 0]
        names = [m for m in said if m.kind == "name" and m.entity in ("PERSON", "UNKNOWN")]
        greeted = [m for m in names if m.start < 40 and self._follows(m, GREETINGS)]
        last = [m for m in names if m.end > length - 20 and self._opens_line(m)]
        signed = [m for m in last if self._follows(m, _FAREWELLS)]
        for family, found in (("you", greeted), ("i", signed)):
            for m in said if len(found) == 1 else ():
                reason = "named addressee" if family == "you" else "speaker's name"
                if m.family == family and self.rules.join(found[0].index, m.index, reason):
                    self.waiting.pop(m.index, None)

    def _opens_line(self, m: RichMention) -> bool:
        doc = self.text.doc
        return "\n" in doc.text[doc.offsets[m.start - 1][1] : doc.offsets[m.start][0]]

    def _follows(self, m: RichMention, words: frozenset[str]) -> bool:
        """The name comes straight after one of the words, and ends its line or clause."""
        text = self.text
        before = m.start - 1 - (text.words[m.start - 1] == ",")
        ends = m.end == text.bounds(m.start).end or text.words[m.end] in ",:!"
        return ends and (m.words[0] in words or (before >= 0 and text.lower[before] in words))


def _key(name: str) -> str:
    return name.lower().replace("_", " ")
