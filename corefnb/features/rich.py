"""The features that the papers left to future work, for the `refined` and `learned` methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from corefnb.document import Span
from corefnb.features import lexicon, speakers
from corefnb.features.entities import common_entity, named_entity
from corefnb.features.pleonastic import is_pleonastic
from corefnb.features.tagged import Tagged
from corefnb.mention import Located, Mentions

LONGEST_PHRASE = 24  # words compared; the rest of a long phrase is ignored
_DEMONSTRATIVES = ("this", "that", "these", "those")
_QUANTIFIERS = frozenset("some any no another other each every many several few most".split())


class Phrase(NamedTuple):
    span: Span
    head: int


@dataclass(slots=True)
class RichMention(Located):
    """A mention with more features. Those that depend on other mentions are filled in last."""

    sentence: int
    kind: str = "nominal"  # speech (I, we, you), pronoun, name or nominal
    pronoun: str = "NONE"
    family: str = ""
    reflexive: bool = False
    pleonastic: bool = False
    determiner: str = "bare"  # the, a, this, possessive, quantifier or bare
    conjoined: bool = False
    verbal: bool = False
    compound: bool = False  # it modifies the next noun, as in `the Boston office`
    number: Any = "SING"
    gender: Any = "ANY"
    entity: str = "UNKNOWN"
    title: str = ""
    name: tuple[str, ...] = ()
    first_name: str = ""
    initials: tuple[str, ...] = ()
    modifiers: frozenset[str] = frozenset()
    senses: tuple[str, ...] = ()
    hypernyms: tuple[str, ...] = ()
    role: str = "other"  # subject, object, possessor, oblique or other
    embedded: bool = False
    subject: int = -1  # the position of its clause's subject
    follows: int = -1  # the position of the phrase just before its comma, bracket or `is`
    joint: str = ""  # which of those three it was
    speaker: str = ""
    quoted: bool = False
    certain: bool = False  # the speaker is given or labelled
    participant: str = ""  # the voice that this mention speaks with, or is
    facts: dict[str, str] = field(default_factory=dict)  # no chain has two values of one

    @property
    def phrase(self) -> str:
        return " ".join(self.words)

    @property
    def lower_case_word(self) -> bool:
        """A bare common noun, such as `hope`, which a fact about `Hope` does not concern."""
        return self.length == 1 and self.text.islower() and not self.family

    @property
    def modifier_count(self) -> int:
        return len(self.modifiers)


def describe(
    text: Tagged, phrases: Sequence[Phrase], genders: Mapping[str, str] | None = None
) -> Mentions:
    """Phrases must be in reading order. `genders` maps lower-case names to MASC, FEM, NEUTER or THEY."""
    mentions = [_alone(text, phrase, position) for position, phrase in enumerate(phrases)]
    for m in mentions:
        keys = (m.phrase, " ".join(m.name), *m.name[:1])
        given = next((genders[key] for key in keys if key in genders), None) if genders else None
        if given and not m.lower_case_word:
            m.facts["gender"], m.gender = given, "EITHER" if given == "THEY" else given
            m.entity = m.entity if given == "NEUTER" else "PERSON"
    _share_names(mentions)
    _add_structure(text, mentions)
    _add_voices(text, mentions)
    return Mentions(mentions)


def _alone(text: Tagged, phrase: Phrase, position: int) -> RichMention:
    (start, end), head = phrase
    lower, tags = text.lower, text.tags
    stop = next((i for i in range(head + 1, end) if lower[i] in ",(:"), end)
    stop -= stop - 1 > head and tags[stop - 1] == "POS"
    words = tuple(lower[start : min(stop, start + LONGEST_PHRASE)])
    quote = text.doc.quote(phrase.span)
    m = RichMention(phrase.span, head, quote, words, lower[head], position, text.sentence[head])
    m.role = _role(text, phrase)
    if pronoun := text.pronoun(head):
        m.kind = "speech" if pronoun.family in ("i", "we", "you") else "pronoun"
        m.family, m.pronoun, m.number, m.gender, m.reflexive = pronoun
        m.entity = "UNKNOWN" if m.family in ("it", "they") else "PERSON"
        m.pleonastic = is_pleonastic(text, head)
        if m.family in ("he", "she"):
            m.facts["gender"] = m.gender
        return m
    owner = max((i + 1 for i in range(start, head) if tags[i] in ("POS", "PRP$")), default=start)
    m.determiner = "possessive" if owner > start else _determiner(lower[start])
    m.conjoined, m.verbal = tags[head] == "CC", tags[head].startswith("VB")
    m.compound = tags[end].startswith("NN") and tags[end - 1] != "POS"
    plural = m.conjoined or tags[head] in ("NNS", "NNPS") or lower[head] in ("these", "those")
    m.number = "PLURAL" if plural else "SING"
    content = [i for i in range(owner, stop) if tags[i].startswith(("NN", "JJ", "CD", "VBN"))]
    m.modifiers = frozenset(lower[i] for i in content if i != head)
    m.initials = _initials(text, owner, stop)
    if text.is_name(head) and not m.conjoined:
        _add_name(text, m, owner)
    elif not m.conjoined:
        m.entity, m.gender = common_entity(m.head)
    if not m.name[1:] and (entry := lexicon.noun(m.head.capitalize() if m.name else m.head)):
        m.senses, m.hypernyms = entry.senses, entry.hypernyms
    return m


def _determiner(word: str) -> str:
    if word in ("the", "a", "an"):
        return "the" if word == "the" else "a"
    return "this" if word in _DEMONSTRATIVES else "quantifier" if word in _QUANTIFIERS else "bare"


def _initials(text: Tagged, start: int, end: int) -> tuple[str, ...]:
    """The acronyms that a phrase could have: with and without its small words and its `Corp.`"""
    words = [w for w in text.words[start:end] if w[0].isalpha() and w.lower() != "the"]
    capitals = [word for word in words if word[0].isupper()]
    if len(words) < 2:
        return ()
    options = {"".join(w[0] for w in ws).lower() for ws in (words, capitals, capitals[:-1])}
    return tuple(sorted(option for option in options if len(option) > 1))


def _add_name(text: Tagged, m: RichMention, earliest: int) -> None:
    first = m.head_index
    while first > earliest and (text.is_name(first - 1) or lexicon.title(text.words[first - 1])):
        first -= 1
    titles = [i for i in range(first, m.head_index) if lexicon.title(text.words[i])]
    words = list(range(titles[-1] + 1 if titles else first, m.head_index + 1))
    honorific = text.lower[titles[-1]].rstrip(".") if titles else ""
    m.kind, m.title = "name", lexicon.LONG_TITLES.get(honorific, honorific)
    m.name = tuple(text.lower[i].replace(".", "") for i in words)
    m.entity, m.gender = named_entity(text, words, honorific)
    if m.entity in ("PERSON", "UNKNOWN") and len(words) > 1 and len(m.name[0]) > 1:
        m.first_name = m.name[0]
    if m.title in ("mr", "mrs", "ms") and m.entity == "PERSON":
        m.facts["gender"] = m.gender
    if m.entity == "PERSON":
        m.number = "SING"


def _role(text: Tagged, phrase: Phrase) -> str:
    (start, end), tags = phrase.span, text.tags
    if "POS" in (tags[end - 1], tags[end]) or tags[phrase.head] == "PRP$":
        return "possessor"
    if text.lower[phrase.head] in ("i", "we", "he", "she", "they"):
        return "subject"
    before = tags[start - 1] if start > text.bounds(phrase.head).start else ""
    if before in ("IN", "TO") and text.lower[start - 1] not in _SUBORDINATORS:
        return "oblique"
    after = end + (tags[end] in ("RB", ","))
    if tags[after] in ("VBD", "VBZ", "VBP", "MD") or (not before and tags[after] == "VBN"):
        return "subject"
    return "object" if before.startswith(("VB", "RP")) else "other" if before else "subject"


_SUBORDINATORS = ("that", "if", "because", "while", "although", "though", "whether", "unless")


def _share_names(mentions: list[RichMention]) -> None:
    """A bare `White` takes its class and gender from `Ms. White`, if all such names agree."""
    known: dict[str, set[tuple[str, str]]] = {}
    for m in mentions:
        if (m.title or m.name[1:]) and m.entity != "UNKNOWN":
            for word in {m.name[0], m.name[-1]}:
                known.setdefault(word, set()).add((m.entity, m.gender))
    for m in mentions:
        if len(m.name) == 1 and "gender" not in m.facts and (found := known.get(m.name[0])):
            if len({entity for entity, _ in found}) == 1:
                genders = {gender for _, gender in found} - {"EITHER"}
                m.entity = next(iter(found))[0]
                m.gender = genders.pop() if len(genders) == 1 else "EITHER"


def _add_structure(text: Tagged, mentions: list[RichMention]) -> None:
    ending: dict[int, int] = {}
    reach, subject = 0, None
    for m in mentions:
        m.embedded, reach = m.start < reach, max(reach, m.end)
        if subject and subject.sentence == m.sentence and subject.end <= m.start:
            m.subject = subject.position
        if m.role == "subject" and not (subject and subject.span.covers(m.span) and not m.family):
            subject = m
        before = text.lower[m.start - 1]
        joint = "is" if before in ("is", "was", "are", "were", "am", "'m", "became") else before
        if joint in (",", "(", "is") and m.start - 1 in ending:
            m.follows, m.joint = ending[m.start - 1], joint
        ending.setdefault(m.end, m.position)


def _add_voices(text: Tagged, mentions: list[RichMention]) -> None:
    voices = speakers.turns(text)
    cast = {voice.speaker for voice in voices if voice.certain}

    def key(m: RichMention) -> str:
        if m.family == "i":
            return voices[m.start].speaker
        return m.name[-1] if m.name else m.family if m.family in ("he", "she") else f"#{m.head}"

    outer = [m for m in mentions if not m.embedded and m.entity != "TIME"]
    actors = [
        speakers.Actor(m.span, key(m), m.role == "subject", m.entity in ("PERSON", "UNKNOWN"))
        for m in outer
    ]
    involved = speakers.attribute(text, voices, actors)
    labelled = set(speakers.labels(text))
    for m in mentions:
        voice = voices[m.head_index]
        m.speaker, _, m.quoted, m.certain = voice
        if m.family in ("i", "you"):
            m.participant = voice.speaker if m.family == "i" else voice.addressee
        elif m.phrase in cast:
            m.participant = m.phrase
        elif m.span in involved:
            m.participant = key(m)
        if voice.certain and m.participant in cast and (m.family == "i" or m.span in labelled):
            m.facts["speaker"] = m.participant
