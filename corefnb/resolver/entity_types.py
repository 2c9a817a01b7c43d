"""What kind of thing a phrase names, and its gender: better classes than the papers had."""

from corefnb.features import lexicon
from corefnb.features.tagged import Tagged
from corefnb.mention import Gender

_DOMAINS = {
    "person": "PERSON",
    "group": "GROUP",
    "location": "PLACE",
    "time": "TIME",
    "animal": "ANIMAL",
    "quantity": "NUMBER",
}
_PEOPLE = frozenset(
    "people folks someone somebody anyone anybody everyone everybody nobody".split()
)
_PLACES = frozenset(
    "street road avenue river lake park island bay valley hill county square".split()
)
_BODIES = lexicon.COMPANY_WORDS | set("university institute bank ministry airlines systems".split())


def common_entity(word: str) -> tuple[str, Gender]:
    entry = lexicon.noun(word) or lexicon.noun(word.rpartition("-")[2])
    if word in _PEOPLE or word.endswith("-year-old"):
        return "PERSON", "EITHER"
    if word[:1].isdigit():
        return "TIME" if len(word) == 4 else "NUMBER", "NEUTER"
    if entry is None:
        return "UNKNOWN", "ANY"
    entity = _DOMAINS.get(entry.domain, "THING")
    return entity, entry.gender or ("ANY" if entity in ("ANIMAL", "PERSON") else "NEUTER")


def named_entity(text: Tagged, words: list[int], honorific: str) -> tuple[str, Gender]:
    """`words` are the name's tokens, without its title."""
    first, last = text.lower[words[0]], text.lower[words[-1]].rstrip(".")
    known = lexicon.noun(" ".join(text.lower[i] for i in words).capitalize())
    common = lexicon.noun(last)
    given = lexicon.first_name(first)
    if last in _BODIES or (words[1:] and not given and common and common.domain == "group"):
        return "GROUP", "NEUTER"
    if honorific:
        gender = lexicon.title(honorific)
        return "PERSON", given if gender == "EITHER" and given and words[1:] else gender
    after = text.lower[words[-1] + 1]
    speaks = after in lexicon.SPEECH_VERBS
    located = text.lower[words[0] - 1] in ("in", "near", "across") and after != "'s"
    domain = known.domain if known else ""
    if domain == "time" or (domain in ("location", "group", "object") and (located or not given)):
        return _DOMAINS.get(domain, "PLACE"), "NEUTER"
    if text.lower[words[0] - 1] == "the" or (text.words[words[-1]].isupper() and not given):
        return ("PLACE", "NEUTER") if last in _PLACES else ("UNKNOWN", "NEUTER")
    if given:
        return "PERSON", given
    if located or last in _PLACES:
        return "PLACE", "NEUTER"
    if speaks or domain == "person":
        return "PERSON", "EITHER"
    return "UNKNOWN", "ANY"
