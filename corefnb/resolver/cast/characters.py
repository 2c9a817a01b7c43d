"""A character is some forms of a name. These tests say whether two could be one person."""

import re
from dataclasses import dataclass, field
from itertools import product
from math import log1p, sqrt

from corefnb.features.lexicon import first_name
from corefnb.resolver.cast.reliability import fitted
from corefnb.resolver.cast.usage import Form
from corefnb.resolver.names import Name, same_first_name

RANKS = frozenset("gen col maj capt lt sgt adm".split())
NOBLE = frozenset("sir lord lady dame king queen".split())
# No one has two titles from one row, unless a full name says so.
_EXCLUSIVE = ({"mrs", "miss", "lady"}, {"mr", "master", "sir", "lord", *RANKS})
_PET_ENDING = re.compile(r"(?<=...)(?:ey|ie|y)$")
FAMILIAR = 10  # mentions, after which the text's habits with a name can be told


@dataclass(eq=False)
class Character:
    forms: list[Form] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)  # why each form is theirs

    @property
    def size(self) -> int:
        return sum(len(form.mentions) for form in self.forms)

    @property
    def names(self) -> list[Name]:
        return [form.name for form in self.forms]

    @property
    def titles(self) -> set[str]:
        """But for a slip, beside names that are often written without it."""
        slips = max(self.in_full / 20, min(self.size / 15, 1))
        return {form.name.title for form in self.forms if len(form.mentions) > slips} - {""}

    @property
    def in_full(self) -> int:
        return sum(len(f.mentions) for f in self.forms if f.name.words[1:] and not f.name.title)

    @property
    def is_spoken_only(self) -> bool:
        return sum(form.quoted for form in self.forms) >= 0.8 * self.size

    def fact(self, fact: str) -> str:
        return next(filter(None, (form.facts.get(fact) for form in self.forms)), "")

    def pronouns(self, gender: str) -> float:
        return sum(form.pronouns[gender] for form in self.forms)

    def gender(self, sure: bool = True) -> str:
        """From the user or a title, or else from the pronouns and the first name together."""
        usual = [f for f in self.forms if len(f.mentions) > self.size / 20 or not f.name.gender]
        stated = (form.facts.get("gender") or form.name.gender for form in usual)
        if gender := max(stated, default=""):
            return gender
        firsts = (n.words[0] for n in self.names if n.words and (n.words[1:] or not n.title))
        listed = set(map(first_name, firsts))
        he, she = (self.pronouns(g) + 2 * (g in listed) for g in ("MASC", "FEM"))
        times, more = (3, 3.5) if sure else (2, 0.5)
        return "MASC" if he > times * she + more else "FEM" if she > times * he + more else ""

    def evidence(self, kind: str, other: "Character") -> float:
        """One of `Form`'s counts, summed over both characters' forms."""
        return sum(getattr(ours, kind)[theirs] for ours in self.forms for theirs in other.forms)

    def mutual(self, kind: str, other: "Character") -> float:
        """The same, in both directions."""
        return self.evidence(kind, other) + other.evidence(kind, self)

    def has_first(self, word: str) -> bool:
        """A full name of theirs begins with the word."""
        return any(name.words[1:] and name.words[0] == word for name in self.names)

    def told_apart(self, title: str) -> int:
        """How often they are `Miss Lydia` or `Mr. John Knightley`. Those are ways to tell someone
        from the eldest, who is plain `Miss Bennet` or `Mr. Knightley`."""
        titled = (f for f in self.forms if f.name.title == title in ("miss", "mr") and f.name.words)
        return sum(len(form.mentions) for form in titled if self.has_first(form.name.words[0]))


def differ(ours: Character, theirs: Character) -> bool:
    """In gender, or in what the user said."""
    stated = [(c.fact("alias"), c.fact("speaker"), c.gender()) for c in (ours, theirs)]
    titled = (max(name.gender for name in c.names) for c in (ours, theirs))
    guessed = (c.gender(sure=False) for c in (theirs, ours))
    pairs = (*zip(*stated, strict=True), *zip(titled, guessed, strict=True))
    return any(a and b and a != b for a, b in pairs)


def titles_clash(ours: Character, theirs: Character) -> bool:
    for wife, holder in ((ours, theirs), (theirs, ours)):  # `Mrs. Grant` and `Dr. Grant`
        professional = holder.titles & {"dr", "prof", "rev", *RANKS}
        if wife.titles & {"mrs", "miss"} and professional and holder.gender(sure=False) != "FEM":
            return True
    one, other = ours.titles, theirs.titles
    ever = {name.title for name in ours.names} & {name.title for name in theirs.names}
    return any(row & one and row & other and not row & ever for row in _EXCLUSIVE)


def counts(ours: Character, theirs: Character) -> dict[str, float]:
    """What `likeness` weighs. The scale is logarithmic: the tenth says less than the first."""
    both = {kind: ours.mutual(kind, theirs) for kind in ("meetings", "contrasts", "answers")}
    # The distances link any two names that share a word, so such links prove nothing.
    pairs = product(ours.forms, theirs.forms)
    apart = ((a, b) for a, b in pairs if set(a.name.words).isdisjoint(b.name.words))
    both["paths"] = 10 * sum(a.paths[b] + b.paths[a] for a, b in apart)
    both["mentions"] = sqrt(ours.size * theirs.size)
    return {kind: log1p(count) for kind, count in both.items()} | {"any pair": 1}


def likeness(ours: Character, theirs: Character) -> float:
    """The log odds that two names with no word in common are one person's, by their use alone."""
    weights = fitted()["likeness"]
    return sum(float(weights[kind]) * count for kind, count in counts(ours, theirs).items())


def contrasted(ours: Character, theirs: Character, least: float = 1) -> bool:
    """The text sets them side by side more often than slips of the reading would explain."""
    size, title = min(ours.size, theirs.size), ours.names[0].title
    contrasts, slips = ours.evidence("contrasts", theirs), 0.025 * size + 0.6 * (size > FAMILIAR)
    if 0 < contrasts < ours.mutual("meetings", theirs) / 10 and likeness(ours, theirs) > -0.5:
        return False  # some writers change the name in mid-sentence, for variety
    # A daughter's first name is often heard, and a mother's seldom: a little evidence will do.
    if size > FAMILIAR and title == "mrs" and title not in theirs.titles:
        return contrasts >= max(1, theirs.in_full / 10)
    if size > FAMILIAR and theirs.told_apart(title) > 2:
        return contrasts >= max(1.5, slips / 2)
    return contrasts - ours.mutual("answers", theirs) / 2 >= max(least, slips)


def nicknamed(ours: Character, theirs: Character) -> bool:
    """A first name of one is a familiar form of the other's."""
    one, other = ([name.words[0] for name in c.names if name.words] for c in (ours, theirs))
    return any(a != b and same_first_name(a, b) for a in one for b in other)


def spelt_alike(ours: Character, theirs: Character, aside: set[str]) -> bool:
    """A word of one's names is in the other's, or begins as `Dunsey` and `Dunstan` do."""
    one, other = (
        {part for n in c.names for word in n.words for part in word.split("-") if part[2:]} - aside
        for c in (ours, theirs)
    )
    pairs = (pair for a in one for b in other for pair in ((a, b), (b, a)))
    return any(full.startswith(_PET_ENDING.sub("", pet)) for pet, full in pairs)
