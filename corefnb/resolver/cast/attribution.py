"""Give each quotation a speaker and an addressee. Its *I* and *you* follow from that."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from corefnb.resolver.cast import conversation
from corefnb.resolver.cast.conversation import EMPTY, MOVES, PARTS, UNKNOWN, Exchange
from corefnb.resolver.cast.cues import CUES, GAPS
from corefnb.resolver.cast.reliability import Rules, fitted, trust
from corefnb.resolver.cast.roll_call import nearest
from corefnb.resolver.cast.utterances import Dialogue, Utterance
from corefnb.resolver.linking import Choices, Constrained, without
from corefnb.resolver.mention import RichMention
from corefnb.resolver.run import Quote

PART = "part in utterance"  # the fact that keeps a speaker from the others in what they say
_DOUBTFUL = 0.7  # a known speaker who is nearly as likely as a stranger is left to the threshold
_OVERRULES = 0.6  # the belief at which the conversation, and not the distances, says who a tag is
_AT_ONCE = 200  # utterances, which bounds memory


class Party(NamedTuple):
    mention: int | None  # one that stands for them, or None for someone unknown
    belief: float


@cache
def weights() -> tuple[np.ndarray, np.ndarray]:
    cues, moves = fitted()["cues"], fitted()["turn-taking"]
    return (
        np.array([[cues[cue][part] for part in PARTS] for cue in CUES]),
        np.array([[moves[gap][move] for move in MOVES] for gap in GAPS]),
    )


def parties(
    dialogue: Dialogue, exchange: Exchange, draft: Constrained
) -> Iterator[tuple[Party, Party]]:
    """Each utterance's likeliest speaker and addressee. Candidates are the classes of `draft`."""
    cues, moves = weights()
    surest: dict[int, list[int]] = {}

    def party(utterance: Utterance, who: int, belief: float, beside: RichMention | None) -> Party:
        if who in (UNKNOWN, EMPTY):
            return Party(None, belief)
        if beside and draft.label[beside.index] == who:
            # The belief rests on the draft's link from that mention, so it cannot vouch for it.
            return Party(beside.index, belief)
        if who not in surest:
            members = sorted(draft.members[who])
            named = [i for i in members if "character" in draft.stated[i]]
            surest[who] = named or [i for i in members if not draft.mentions[i].family] or members
        here = beside.index if beside else dialogue.index_at(utterance.start)
        return Party(nearest(surest[who], here), belief)

    for start in range(0, len(dialogue.utterances), _AT_ONCE):
        some = exchange.part(start, start + _AT_ONCE)
        states = conversation.beliefs(some, conversation.scores(some, cues), moves).states
        for u, who, state in zip(dialogue.utterances[start:], some.who, states, strict=False):
            speaks, hears = state.sum(1), state.sum(0)
            speaker = np.where(who == UNKNOWN, _DOUBTFUL * speaks, speaks).argmax()
            addressee = np.where(who == who[speaker], 0, hears).argmax()
            yield (
                party(u, int(who[speaker]), float(speaks[speaker]), u.tag),
                party(u, int(who[addressee]), float(hears[addressee]), u.hearer),
            )


class Voices:
    """Links the pronouns of utterances, and takes those that it settles out of `waiting`."""

    def __init__(self, rules: Rules, waiting: Choices) -> None:
        self.rules, self.classes, self.waiting = rules, rules.classes, waiting
        self._count = 0

    def speak(self, utterance: Utterance, speaker: Party, addressee: Party) -> Iterator[Quote]:
        self._count += 1
        by = self._speaker(utterance, speaker)
        to = self._addressee(utterance, addressee)
        for m in utterance.said:
            if m.family in ("he", "she"):
                self._speaks(m.index, False)
        for inner in utterance.inner:  # only its tag is trusted
            hearer = Party(inner.hearer.index if inner.hearer else None, 0.9)
            list(self.speak(inner, Party(None, 0), hearer))
        mentions = self.classes.mentions
        spans = [None if i is None else mentions[i].span for i in (by.mention, to)]
        yield from (Quote(part, spans[0], spans[1], by.belief) for part in utterance.parts)

    def _speaks(self, i: int, does: bool) -> None:
        """A *he* may still be the addressee, who is too often a guess to rule anyone out."""
        self.classes.state(i, f"{PART} {self._count}", "speaker" if does else "someone else")

    def _speaker(self, utterance: Utterance, speaker: Party) -> Party:
        """The speaker that was linked, and the probability that it is right."""
        selves = [m.index for m in utterance.said if m.family == "i"]
        self.rules.chain(selves, "same voice")
        tag = utterance.tag.index if utterance.tag else None
        source, reason = speaker, "likeliest speaker"
        if tag is not None and utterance.is_reported:
            self._look_past(utterance, tag)
            unnamed = not self.classes.fact(tag, "character")
            if unnamed and speaker.mention not in (None, tag) and speaker.belief > _OVERRULES:
                self.rules.join(speaker.mention, tag, reason, speaker.belief)
            source, reason = Party(tag, 0.5), "speech tag"
        if source.mention is None or trust(reason, source.belief) < self.rules.threshold:
            source = Party(None, 0)
        elif selves and self.rules.join(source.mention, selves[0], reason, source.belief):
            self._settle(selves)
        for i in selves[:1] + ([] if source.mention is None else [source.mention]):
            self._speaks(i, True)
        return (
            source
            if source.mention is None
            else Party(source.mention, trust(reason, source.belief))
        )

    def _look_past(self, utterance: Utterance, tag: int) -> None:
        """A tag's own quotation cannot say who the tag is."""
        if tag in self.waiting:
            inside = {m.index for m in utterance.said if m.kind == "speech"}
            self.waiting[tag] = without(self.waiting[tag], inside.__contains__)

    def _addressee(self, utterance: Utterance, addressee: Party) -> int | None:
        """Where several people are called by name, each *you* is the nearest of them."""
        named = [m.index for m in utterance.called if self.classes.fact(m.index, "character")]
        yous = [m.index for m in utterance.said if m.family == "you" and m.length == 1]
        if len({self.classes.label[i] for i in named}) > 1:
            groups = defaultdict(list)
            for i in yous:
                groups[nearest(named, i)].append(i)
            for name, group in groups.items():
                self._hear(group, Party(name, 0.6))
            return named[0]
        sure = self._hear(yous, addressee)
        for m in utterance.called if yous else ():
            if m.kind != "name" and m.number == "SING":
                self.rules.join(nearest(yous, m.index), m.index, "form of address")
        return addressee.mention if sure else None

    def _hear(self, yous: list[int], addressee: Party) -> bool:
        """Is the addressee known, and sure enough?"""
        self.rules.chain(yous, "same addressee")
        for i in yous[:1]:
            self._speaks(i, False)
        mention, belief = addressee
        if mention is None or trust("likeliest addressee", belief) < self.rules.threshold:
            return False
        if yous and self.rules.join(mention, yous[0], "likeliest addressee", belief):
            self._settle(yous)
        if belief > 0.5:
            self._speaks(mention, False)
        return True

    def _settle(self, indices: list[int]) -> None:
        for i in indices:
            self.waiting.pop(i, None)
