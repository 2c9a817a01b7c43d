"""The features that the papers left to future work, for the `refined` and `learned` methods."""

from collections.abc import Mapping, Sequence

from corefnb.features import lexicon
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.resolver.entity_types import common_entity, named_entity
from corefnb.resolver.mention import Phrase, RichMention
from corefnb.resolver.pleonastic import is_pleonastic
from corefnb.resolver.relations import add_context
from corefnb.text.titles import LONG_TITLES

LONGEST_PHRASE = 24  # words compared; the rest of a long phrase is ignored
_DEMONSTRATIVES = ("this", "that", "these", "those")
_QUANTIFIERS = frozenset("some any no another other each every many several few most".split())


def describe(
    text: Tagged, phrases: Sequence[Phrase], genders: Mapping[str, str] | None = None
) -> Mentions[RichMention]:
    """Phrases come in reading order. `genders` maps lower-case names to a gender, or THEY."""
    mentions = [_alone(text, phrase, index) for index, phrase in enumerate(phrases)]
    for m in mentions:
        keys = (m.phrase, " ".join(m.name), *m.name[:1])
        given = next((genders[key] for key in keys if key in genders), None) if genders else None
        if given and not m.lower_case_word:
            m.facts["gender"], m.gender = given, "EITHER" if given == "THEY" else given
            m.entity = m.entity if given == "NEUTER" else "PERSON"
    add_context(text, mentions)
    return Mentions(mentions)


def _alone(text: Tagged, phrase: Phrase, index: int) -> RichMention:
    (start, end), head = phrase
    lower, tags = text.lower, text.tags
    stop = next((i for i in range(head + 1, end) if lower[i] in ",(:"), end)
    stop -= stop - 1 > head and tags[stop - 1] == "POS"
    words = tuple(lower[start : min(stop, start + LONGEST_PHRASE)])
    quote = text.doc.quote(phrase.span)
    m = RichMention(phrase.span, head, quote, words, lower[head], index, text.sentence[head])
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
    m.qualifier = lower[head - 1] if head > owner and tags[head - 1] not in ("DT", "PDT") else ""
    m.owner = lower[owner - 1 - (tags[owner - 1] == "POS")] if owner > start else ""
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
    m.kind, m.title = "name", LONG_TITLES.get(honorific, honorific)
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
