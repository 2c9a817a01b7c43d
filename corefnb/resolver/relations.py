"""The features of a mention that depend on the other mentions."""

from itertools import accumulate

from corefnb.features.lexicon import SPEECH_VERBS
from corefnb.features.tagged import Tagged
from corefnb.resolver import speakers
from corefnb.resolver.mention import RichMention
from corefnb.resolver.quotations import quotations


def add_context(text: Tagged, mentions: list[RichMention]) -> None:
    _share_names(mentions)
    _add_structure(text, mentions)
    _add_history(text, mentions)
    _add_voices(text, mentions)


def _share_names(mentions: list[RichMention]) -> None:
    """A bare `White` takes its class and gender from `Ms. White`, if all such names agree."""
    known: dict[str, set[tuple[str, str]]] = {}
    for m in mentions:
        if (m.title or m.name[1:]) and m.entity != "UNKNOWN":
            for word in {m.name[0], m.name[-1]}:
                known.setdefault(word, set()).add((m.entity, m.gender))
    for m in mentions:
        found = known.get(m.name[0], ()) if len(m.name) == 1 and "gender" not in m.facts else ()
        if len(entities := {entity for entity, _ in found}) == 1:
            genders = {gender for _, gender in found} - {"EITHER"}
            m.entity, m.gender = entities.pop(), genders.pop() if len(genders) == 1 else "EITHER"


def _add_structure(text: Tagged, mentions: list[RichMention]) -> None:
    ending: dict[int, int] = {}
    reach, subject = 0, None
    for m in mentions:
        m.embedded, reach = m.start < reach, max(reach, m.end)
        if subject and subject.sentence == m.sentence and subject.end <= m.start:
            m.subject = subject.index
        if m.role == "subject" and not (subject and subject.span.covers(m.span) and not m.family):
            subject = m
        before = text.lower[m.start - 1]
        joint = "is" if before in ("is", "was", "are", "were", "am", "'m", "became") else before
        if joint in (",", "(", "is") and m.start - 1 in ending:
            m.follows, m.joint = ending[m.start - 1], joint
        ending.setdefault(m.end, m.index)


def _add_history(text: Tagged, mentions: list[RichMention]) -> None:
    asks = ["?" in "".join(text.words[start:end][-2:]) for start, end in text.sentences]
    asked = list(accumulate(asks, initial=0))
    latest: dict[str, int] = {}
    for m in mentions:
        m.asks, m.questions = asks[m.sentence], asked[m.sentence]
        m.previous = latest.get(m.family or m.head, -1)
        latest[m.family or m.head] = m.index
        if m.kind == "pronoun":
            nearby = reversed(mentions[max(m.index - 20, 0) : m.index])
            m.agreeing = next((other.index for other in nearby if _could_be(other, m)), -1)


def _could_be(m: RichMention, pronoun: RichMention) -> bool:
    if m.family or m.embedded or m.end > pronoun.start or m.number != pronoun.number:
        return m.family == pronoun.family
    if pronoun.family in ("he", "she"):
        return m.gender in (pronoun.gender, "EITHER") or (m.gender == "ANY" and bool(m.name))
    return not m.verbal and (pronoun.family == "they" or m.entity not in ("PERSON", "TIME"))


def _add_voices(text: Tagged, mentions: list[RichMention]) -> None:
    """Who a quotation belongs to is settled after linking, so here each is a voice of its own."""
    voices, labelled = speakers.turns(text), set(speakers.labels(text))
    cast = {voice.speaker for voice in voices if voice.certain}
    inside, by_sentence = _numbered_quotations(text)
    for m in mentions:
        voice = voices[m.head_index]
        if (number := inside[m.head_index]) >= 0:
            voice = speakers.Voice(f"#speaker {number}", f"#hearer {number}")
            m.quoted, m.quotation = True, number
        elif not SPEECH_VERBS.isdisjoint((text.lower[m.start - 1], text.lower[m.end])):
            m.quotation = by_sentence.get(m.sentence, -1)
        m.speaker, m.certain = voice.speaker, voice.certain
        if m.family in ("i", "you"):
            m.participant = voice.speaker if m.family == "i" else voice.addressee
        elif m.phrase in cast:
            m.participant = m.phrase
        if voice.certain and m.participant in cast and (m.family == "i" or m.span in labelled):
            m.facts["speaker"] = m.participant


def _numbered_quotations(text: Tagged) -> tuple[list[int], dict[int, int]]:
    """Each token's quotation or -1, and each sentence's. Parts that share a sentence are one."""
    inside, number = [-1] * len(text.sentence), -1
    by_sentence: dict[int, int] = {}
    for start, end in quotations(text):
        number += text.sentence[start] not in by_sentence
        inside[start:end] = [number] * (end - start)
        by_sentence |= dict.fromkeys(
            range(text.sentence[start], text.sentence[end - 1] + 1), number
        )
    return inside, by_sentence
