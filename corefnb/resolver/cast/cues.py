"""The people who might speak or hear each utterance, and the cues that point to each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import exp, log, log1p

import numpy as np

from corefnb.resolver.cast.conversation import EMPTY, UNKNOWN, Exchange
from corefnb.resolver.cast.utterances import Dialogue, Utterance
from corefnb.resolver.linking import Choices, Constrained
from corefnb.resolver.mention import RichMention

SLOTS = 7
# In a short text few people have been named yet, and these cues count for more or for less.
_AMONG_STRANGERS = (
    "is someone unknown",
    "has a name",
    "is only ever a pronoun",
    "is the tag, a description",
    "is the tag, a pronoun",
    "is elsewhere in the tag's sentence",
    "is in the narration before",
    "is its I, by the distances",
    "is its you, by the distances",
)
CUES = [
    "is someone unknown",
    "has a name",
    "is only ever a pronoun",
    "is the narrator",
    "speaks often",
    "is the tag, a name or I",
    "is the tag, a description",
    "is the tag, a pronoun",
    "is likely to be the tag",
    "is a tag with no verb of speech",
    "differs from the tag in gender",
    "is the tag's hearer",
    "is elsewhere in the tag's sentence",
    "is called by name",
    "differs in gender from whoever is called",
    "is talked about",
    "uses these names",
    "is its I, by the distances",
    "is its you, by the distances",
    "is named first in the paragraph",
    "acts just before",
    "acts just before, in the paragraph",
    "is in the narration before",
    "acts just after",
    "acts just after, in the paragraph",
    "is in the narration after",
    "was present lately",
    "is present soon",
    *(f"{cue}, among strangers" for cue in _AMONG_STRANGERS),
]
GAPS = [
    "same paragraph",
    "next paragraph",
    "narration between",
    "paragraphs between",
    "long narration between",
    "after a question",
    "both are tagged",
    "only this is tagged",
]
_COLUMN = {cue: column for column, cue in enumerate(CUES)}
_FADING, _SCENE = 0.85, 400  # presence fades with each utterance, and over this many tokens
_NEAREST = 8  # mentions of narration that count, on either side
Presence = dict[int, float]  # how much each class has spoken, been called and acted


class Cues:
    """`classes` has the names and the narration linked, and `genders` goes by its labels."""

    def __init__(
        self, dialogue: Dialogue, classes: Constrained, genders: dict[int, str], choices: Choices
    ) -> None:
        self.dialogue, self.classes, self.label = dialogue, classes, classes.label
        self.genders, self.choices = genders, choices
        utterances = dialogue.utterances
        edges = [0, *(at for u in utterances for at in (u.start, u.end)), len(dialogue.text.tags)]
        self.narration = [self._people(*edges[n : n + 2]) for n in range(0, len(edges), 2)]
        self.speeches = Counter(self.label[u.tag.index] for u in utterances if u.tag)
        named = sum(u.tag.kind == "name" for u in utterances if u.tag)
        self.strangeness = 1 / (1 + (named / 40) ** 2)
        self.habits: dict[str, Counter[int]] = defaultdict(Counter)  # who uses each name
        for u in utterances:
            if u.tag:
                for name in _names_in(u):
                    self.habits[name][self.label[u.tag.index]] += 1
        self._guesses: dict[int, dict[int, float]] = {}
        self._traits: dict[int, dict[str, float]] = {UNKNOWN: {"is someone unknown": 1}}

    def _people(self, start: int, end: int) -> list[RichMention]:
        return [m for m in self.dialogue.within(start, end) if self._is_person(m)]

    def _is_person(self, m: RichMention) -> bool:
        if m.family:
            return m.family in ("he", "she", "i")
        one = m.entity == "PERSON" and m.number == "SING" and m.joint != "is"
        return one or bool(self.classes.fact(m.index, "character"))

    def exchange(self) -> Exchange:
        """A candidate's number is the label of its class."""
        utterances = self.dialogue.utterances
        who = np.full((len(utterances), SLOTS), EMPTY)
        cues = np.zeros((len(utterances), SLOTS, len(CUES)), np.float32)
        soon = list(self._presence(forward=False))[::-1]
        for t, lately in enumerate(self._presence(forward=True)):
            direct: dict[int, dict[str, float]] = defaultdict(dict)
            for i, cue, value in self._direct(t):
                direct[self.label[i]][cue] = direct[self.label[i]].get(cue, 0) + value
            chosen = [UNKNOWN, *self._likeliest(direct, lately, soon[t])]
            who[t, : len(chosen)] = chosen
            for c, habit in self._habits(utterances[t], chosen[1:]):
                direct[c]["uses these names"] = habit
            rows = [self._row(t, c, direct.get(c, {}), lately, soon[t]) for c in chosen]
            cues[t, : len(chosen)] = rows
        gaps = np.array([self._gap(t) for t in range(len(utterances))], np.float32)
        return Exchange(who, cues, gaps)

    def _habits(self, utterance: Utterance, chosen: list[int]) -> Iterator[tuple[int, float]]:
        """`papa` and `Miss Woodhouse` say who speaks: compare the other utterances with a tag."""
        names, total = _names_in(utterance), self.speeches.total()
        for c in chosen if names and not utterance.tag else ():
            share, odds = self.speeches[c] / (total + 1), 0.0
            for users in map(self.habits.__getitem__, names):
                odds += log((users[c] + 0.5) / (share * users.total() + 0.5))
            yield c, max(odds / 3, -1)

    def _likeliest(self, direct: dict[int, dict[str, float]], *around: Presence) -> list[int]:
        merit: dict[int, float] = defaultdict(float)
        for c, cues in direct.items():
            sure = any(cue.startswith(("is the tag", "is called by name")) for cue in cues)
            merit[c] += 100 * sure + 0.15 * len(cues)
        for presence in around:
            for c, amount in presence.items():
                merit[c] += amount
        for c in merit:
            merit[c] *= 1 if self.classes.fact(c, "character") else 0.4
        return sorted(merit, key=lambda c: -merit[c])[: SLOTS - 1]

    def _row(self, t: int, c: int, direct: dict[str, float], *around: Presence) -> list[float]:
        row, utterance = [0.0] * len(CUES), self.dialogue.utterances[t]
        for cues in (self._traits_of(c), direct):
            for cue, value in cues.items():
                row[_COLUMN[cue]] = min(value, 1)
                if cue in _AMONG_STRANGERS:
                    row[_COLUMN[f"{cue}, among strangers"]] = min(value, 1) * self.strangeness
        for cue, presence in zip(("was present lately", "is present soon"), around, strict=True):
            row[_COLUMN[cue]] = log1p(4 * presence.get(c, 0))
        if other := {"MASC": "FEM", "FEM": "MASC"}.get(self._gender(c)):
            tag = utterance.tag
            differs = tag and tag.kind != "name" and tag.gender == other
            row[_COLUMN["differs from the tag in gender"]] = bool(differs)
            called = any(m.gender == other and m.kind != "name" for m in utterance.called)
            row[_COLUMN["differs in gender from whoever is called"]] = called
        return row

    def _gender(self, c: int) -> str:
        return "" if c == UNKNOWN else self.classes.fact(c, "gender") or self.genders.get(c, "")

    def _traits_of(self, c: int) -> dict[str, float]:
        if c not in self._traits:
            families = {self.dialogue.mentions[i].family for i in self.classes.members[c]}
            self._traits[c] = {
                "has a name": bool(self.classes.fact(c, "character")),
                "is only ever a pronoun": families <= {"he", "she"},
                "is the narrator": "i" in families,
                "speaks often": (self.speeches[c] / (self.speeches.total() + 5)) ** 0.5,
            }
        return self._traits[c]

    def _direct(self, t: int) -> Iterator[tuple[int, str, float]]:
        """The mentions in and around an utterance, each with the cue that it gives."""
        utterance = self.dialogue.utterances[t]
        if tag := utterance.tag:
            yield from self._of_tag(utterance, tag)
        for family, word in (("i", "I"), ("you", "you")):
            guesses = [self._guess(m) for m in utterance.said if m.family == family]
            for c, p in guesses[0].items() if guesses else ():
                yield c, f"is its {word}, by the distances", p
        called = {m.index for m in utterance.called}
        for m in utterance.said:
            if not m.family and self.classes.fact(m.index, "character"):
                yield m.index, "is called by name" if m.index in called else "is talked about", 1
        yield from self._of_narration(t, self.narration[t][::-1], "before", utterance.start)
        yield from self._of_narration(t, self.narration[t + 1], "after", utterance.end - 1)

    def _guess(self, m: RichMention) -> dict[int, float]:
        """Whom the distances take a quoted *I* or *you* for, by way of earlier ones if need be."""
        guess: dict[int, float] = defaultdict(float)
        for p, i, _ in self.choices.get(m.index, ()):
            if p < 0.02:
                break
            if i in self._guesses:
                for c, q in self._guesses[i].items():
                    guess[c] += p * q
            elif self._is_person(self.dialogue.mentions[i]):
                guess[self.label[i]] += p
        self._guesses[m.index] = {c: p for c, p in guess.items() if p > 0.05}
        return self._guesses[m.index]

    def _of_tag(self, utterance: Utterance, tag: RichMention) -> Iterator[tuple[int, str, float]]:
        if tag.family == "i" or (not tag.family and (tag.name or tag.facts.get("alias"))):
            yield tag.index, "is the tag, a name or I", 1
        else:
            yield tag.index, f"is the tag, a {'pronoun' if tag.family else 'description'}", 1
            for p, i, _ in self.choices.get(tag.index, ()):
                if p > 0.02 and self._is_person(self.dialogue.mentions[i]):
                    yield i, "is likely to be the tag", p
        if not utterance.is_reported:
            yield tag.index, "is a tag with no verb of speech", 1
        if utterance.hearer:
            yield utterance.hearer.index, "is the tag's hearer", 1
        for m in self._people(*self.dialogue.text.bounds(tag.start)):
            if self.label[m.index] != self.label[tag.index] and self.dialogue.voice[m.index] < 0:
                yield m.index, "is elsewhere in the tag's sentence", 1

    def _of_narration(
        self, t: int, people: list[RichMention], side: str, edge: int
    ) -> Iterator[tuple[int, str, float]]:
        """`people` come nearest first. The tags of the utterances around are not narration."""
        near = self.dialogue.utterances[max(t - 1, 0) : t + 2]
        tagged = {u.tag.sentence for u in near if u.tag}
        people = [m for m in people if m.sentence not in tagged]
        for m in people[:_NEAREST]:
            yield m.index, f"is in the narration {side}", 0.5
        apart = self.dialogue.paragraphs_apart
        named = [m for m in people if m.kind == "name" and apart(m.start, edge) == 0]
        if named and side == "before":
            yield named[-1].index, "is named first in the paragraph", 1
        if subjects := [m for m in people if m.role == "subject" and not m.embedded]:
            actor = min(m.index for m in subjects if m.sentence == subjects[0].sentence)
            yield actor, f"acts just {side}", 1
            if not (breaks := apart(subjects[0].start, edge)):
                yield actor, f"acts just {side}, in the paragraph", 0.5 if breaks is None else 1

    def _presence(self, forward: bool) -> Iterator[Presence]:
        """For each utterance, who is about, by the text on one side of it."""
        utterances, last = self.dialogue.utterances, 0
        present: Presence = {}
        for t in range(len(utterances)) if forward else reversed(range(len(utterances))):
            u = utterances[t]
            edge, far_edge = (u.start, u.end) if forward else (u.end, u.start)
            kept = _FADING * exp(-abs(edge - last) / _SCENE / 2)
            present = defaultdict(float, {c: kept * amount for c, amount in present.items()})
            for m in self.narration[t + (not forward)]:
                weight = 0.15 if m.role == "subject" else 0.075
                present[self.label[m.index]] += weight * exp(-abs(m.start - edge) / _SCENE)
            most = sorted(present, key=present.__getitem__)[-2 * SLOTS :]
            yield {c: present[c] for c in most}
            present = defaultdict(float, {c: present[c] for c in most})
            if u.tag:
                present[self.label[u.tag.index]] += 0.5 if u.tag.family in ("he", "she") else 1
            for m in u.called:
                if self.classes.fact(m.index, "character"):
                    present[self.label[m.index]] += 1
            last = far_edge

    def _gap(self, t: int) -> list[float]:
        """Where layout is lost, a gap may be partly of two kinds."""
        if not t:
            return [0] * len(GAPS)
        text, (last, this) = self.dialogue.text, self.dialogue.utterances[t - 1 : t + 1]
        sentences = set(range(text.sentence[last.end - 1] + 1, text.sentence[this.start]))
        narrated = bool(sentences - {u.tag.sentence for u in (last, this) if u.tag})
        apart = self.dialogue.paragraphs_apart(last.end - 1, this.start)
        if this.start - last.end > _SCENE / 2:
            kinds = ["long narration between"]
        elif last.end == this.start:
            kinds = ["next paragraph"]
        elif apart is None:
            kinds = ["same paragraph", "narration between" if narrated else "next paragraph"]
        elif apart == 1:
            kinds = ["narration between" if narrated else "next paragraph"]
        else:
            kinds = ["paragraphs between" if apart else "same paragraph"]
        gap = dict.fromkeys(kinds, 1 / len(kinds))
        gap["after a question"] = text.words[last.end - 2].endswith("?") and not narrated
        gap["both are tagged" if last.tag else "only this is tagged"] = bool(this.tag)
        return [gap.get(kind, 0) for kind in GAPS]


def _names_in(utterance: Utterance) -> list[str]:
    """The words by which an utterance calls people, or speaks of them."""
    spoken_of = (m.phrase for m in utterance.said if m.name and m.entity == "PERSON")
    return list(dict.fromkeys([*spoken_of, *(f"{m.phrase}!" for m in utterance.called)]))
