"""What is known about single words: pronouns, titles, first names and WordNet's nouns."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from corefnb import resources
from corefnb.mention import Gender
from corefnb.text.titles import TITLES


class Pronoun(NamedTuple):
    family: str  # its nominative form
    case: Any
    number: Any
    gender: Gender
    reflexive: bool


# Nominative, accusative, possessives and reflexives.
_FAMILIES: list[tuple[str, str, Gender]] = [
    ("i me my mine myself", "SING", "EITHER"),
    ("we us our ours ourselves", "PLURAL", "EITHER"),
    ("you you your yours yourself yourselves", "ANY", "EITHER"),
    ("he him his himself", "SING", "MASC"),
    ("she her hers herself", "SING", "FEM"),
    ("it it its itself", "SING", "NEUTER"),
    ("they them their theirs themselves themself", "PLURAL", "ANY"),
]


def _forms(words: list[str], number: str, gender: Gender) -> dict[str, Pronoun]:
    cases = {word: "ACC" if "sel" in word else "POSS" for word in words}
    cases |= {words[0]: "AMB"} if words[0] == words[1] else {words[0]: "NOM", words[1]: "ACC"}
    return {word: Pronoun(words[0], cases[word], number, gender, "sel" in word) for word in words}


PRONOUNS = {
    word: pronoun
    for words, number, gender in _FAMILIES
    for word, pronoun in _forms(words.split(), number, gender).items()
}


COMPANY_WORDS = frozenset("co corp inc ltd plc llc gmbh bros company corporation firm".split())
MONEY_WORDS = frozenset("$ £ € ¥ dollar dollars cent cents euro euros yen".split())
SPEECH_VERBS = frozenset(
    "say says said saying ask asks asked tell tells told reply replies replied answer answered add "
    "adds added explain explains explained whisper whispered whispers shout shouted shouts cried "
    "called muttered murmured wrote writes stated states insisted admitted exclaimed continued "
    "announced declared remarked observed snapped sighed warned promised begged recalled".split()
)


class Noun(NamedTuple):
    semantic_class: str
    gender: Any
    domain: str  # WordNet's lexicographer file: person, group, location, artifact, ...
    senses: tuple[str, ...]
    hypernyms: tuple[str, ...]


_tables = cache(resources.table)
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


@lru_cache(maxsize=1 << 15)
def noun(word: str) -> Noun | None:
    """A noun's entry, singular or plural. `paris` asks for a common noun and `Paris` for a name."""
    nouns = _tables("nouns.tsv.gz")
    singulars = [word[: -len(end)] + stem for end, stem in _PLURALS if word.endswith(end)]
    # WordNet lists a few plurals in their own right: `men` is first a work force.
    forms = [*singulars, word] if word.islower() and not word.endswith("ss") else [word]
    entry = next((nouns[form] for form in forms if form in nouns and len(form) > 1), None)
    if entry is None:
        return None
    semantic_class, gender, domain, senses, hypernyms = entry.split("\t")
    return Noun(semantic_class, gender, domain, tuple(senses.split()), tuple(hypernyms.split()))


def first_name(word: str) -> Any:
    """The gender of a first name, or None for another word."""
    return _tables("names.tsv.gz").get(word.lower())


def title(word: str) -> Any:
    """The gender that a title implies, or None for another word."""
    return TITLES.get(word.lower().rstrip("."))
