"""Who is who: a text's names, sorted into people before anything else is linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from corefnb.features.lexicon import first_name
from corefnb.resolver.names import GENERATIONS, Name, is_within, same_first_name
from corefnb.resolver.nicknames import FULL_FORMS
from corefnb.resolver.usage import NARRATOR, Form

_RANKS = frozenset("gen col maj capt lt sgt adm".split())
_NOBLE = frozenset("sir lord lady dame king queen".split())
# No one has two titles from one row, unless a full name says so.
_EXCLUSIVE = ({"mrs", "miss", "lady"}, {"mr", "master", "sir", "lord", *_RANKS})
_RARE = 4  # mentions: too few for the text as a whole to be better evidence than the distances
_RIVALS = 20  # the most people with one name who are told apart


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
        return {form.name.title for form in self.forms} - {""}

    @property
    def is_spoken_only(self) -> bool:
        return sum(form.quoted for form in self.forms) >= 0.8 * self.size

    def fact(self, fact: str) -> str:
        return next(filter(None, (form.fact(fact) for form in self.forms)), "")

    def gender(self, sure: bool = True) -> str:
        """From the user, a title, or the pronouns. Unless `sure`, from the first name too."""
        if stated := self.fact("gender") or max(name.gender for name in self.names):
            return stated
        he, she = (sum(form.pronouns[g] for form in self.forms) for g in ("MASC", "FEM"))
        listed = {
            first_name(n.words[0]) for n in self.names if n.words and (n.words[1:] or not n.title)
        }
        he, she = he + 2 * ("MASC" in listed), she + 2 * ("FEM" in listed)
        enough = 3.5 if sure else 0.5
        return "MASC" if he > 3 * she + enough else "FEM" if she > 3 * he + enough else ""

    def evidence(self, kind: str, other: "Character") -> float:
        """A count of `Form`'s, summed over both characters' forms."""
        return sum(getattr(ours, kind)[theirs] for ours in self.forms for theirs in other.forms)


class Shared(NamedTuple):
    """A form, such as `Miss Bennet`, that may mean any of several people, the likeliest first."""

    form: Form
    options: dict[Character, float]  # how much each is expected


class Cast:
    """Sorts forms into characters, from the most telling form to the least."""

    def __init__(self, forms: list[Form]) -> None:
        self.owner: dict[Form, Character] = {}
        self.shared: list[Shared] = []
        self._by_word: dict[str, dict[Form, None]] = defaultdict(dict)
        self._places = Counter[tuple[str, str]]()
        for form in forms:
            title, words = form.name
            if words[1:]:
                self._places[words[0], "first"] += len(form.mentions)
            if words[1:] or (words and title in ("mr", "mrs", "dr", *_RANKS)):
                self._places[_surname(form.name), "last"] += len(form.mentions)
        aliased: dict[str, Character] = defaultdict(Character)
        for form in sorted(forms, key=self._order):
            if alias := form.fact("alias"):
                self._add(aliased[alias], form, "alias")
            else:
                self._place(form)
        for character in sorted(self.characters, key=lambda c: c.size):
            if self.owner[character.forms[0]] is character:
                self._reconsider(character)

    @property
    def characters(self) -> list[Character]:
        return list(dict.fromkeys(self.owner.values()))

    def _is_first_name(self, name: Name) -> bool:
        """Of a name of one word."""
        first, last = (self._places[name.words[0], place] for place in ("first", "last"))
        return first > last or (not last and bool(first_name(name.words[0])))

    def _order(self, form: Form) -> tuple[int, int]:
        title, words = form.name
        if form.fact("alias") or words[1:]:
            stage = -1 if form.fact("alias") else 0
        elif words and self._is_first_name(form.name):
            stage = 1 if title else 2
        else:
            stage = 3 if title == "miss" else 4 if title and words else 5 if words else 6
        return stage, -len(form.mentions)

    def _add(self, character: Character, form: Form, reason: str) -> None:
        character.forms.append(form)
        character.reasons.append(reason)
        self.owner[form] = character
        for word in (*form.name.words, form.name.title):
            self._by_word[word][form] = None

    def _bearers(self, words: Iterable[str]) -> list[Character]:
        forms = (
            form
            for word in words
            for form, _ in zip(self._by_word[word], range(_RIVALS), strict=False)
        )
        return list(dict.fromkeys(self.owner[form] for form in forms))

    def _place(self, form: Form) -> None:
        new, (title, words) = Character([form]), form.name
        weights = {c: self._weight(new, c) for c in self._bearers(words[-2:] or [title])}
        reason = "same full name" if words[1:] else "part of a name" if words else "same title"
        answerer = self._answerer(new) if title and any(weights.values()) else None
        if answerer and answerer not in weights and not _differ(new, answerer):
            weights[answerer] = answerer.size * (not _contrasted(new, answerer))
        for rival in weights if any(weights.values()) else ():  # a sister, when she is alone
            if title and new.evidence("answers", rival) >= 2 and not _differ(new, rival):
                weights[rival] = weights[rival] or 0.15 * max(weights.values())
        options = dict(sorted(((c, w) for c, w in weights.items() if w), key=lambda o: -o[1]))
        if len(options) > 1 and not words[1:]:
            first = next(iter(options))
            if sum(c.size for c in options) < len(form.mentions) / 20:  # the rest are slips
                options[first] += len(form.mentions)
            self.shared.append(Shared(form, options))
            self._add(first, form, "")
        else:
            self._add(next(iter(options), Character()), form, reason)

    def _weight(self, new: Character, old: Character) -> float:
        """How strongly a character claims a form; 0 if it cannot be theirs."""
        name = new.names[0]
        title, words = name
        if not any(_shortens(name, other) for other in old.names) or _differ(new, old):
            return 0
        if words[1:]:
            exact = any(other.words == words for other in old.names)
            if title == "mrs" and "miss" in old.titles or (not exact and _titles_clash(new, old)):
                return 0
            noble = not _NOBLE.isdisjoint(new.titles ^ old.titles) and not exact
            return 0 if noble and _nicknamed(new, old) or _contrasted(new, old) else old.size
        if _contrasted(new, old, 1 if title else 3) or _titles_clash(new, old):
            return 0
        if title in _NOBLE and title not in old.titles and old.size > 10:
            return 0
        if title == "mrs" and any(_rules_out_mrs(form) for form in old.forms):
            return 0
        weight = float(old.size + 5 * new.evidence("answers", old))
        if not words:
            return weight
        if self._is_first_name(name):
            unlikely = not title and (old.titles & _NOBLE or not _has_first(old, words[0]))
        elif words[0] not in self._parts(old)[1] and _has_first(old, words[0]):
            return 0
        else:  # A bare surname is a man's, where women go by their titles.
            unlikely = not title and bool(old.titles & {"mrs", "miss", *_NOBLE})
            weight /= (1 + min(_told_apart(title, old), 15)) ** 2
            unlikely |= bool(title) and old.size <= _RARE < new.size / 3
        return weight * (0.1 if unlikely else 1)

    def _reconsider(self, ours: Character) -> None:
        """Join two people whose names share no word, if the text shows that they are one."""
        for reason, theirs in self._suspects(ours):
            apart = reason != "also called" and _contrasted(ours, theirs)
            if theirs is not ours and not _differ(ours, theirs) and not apart:
                if ours.size > theirs.size:
                    ours, theirs = theirs, ours
                for n, (form, why) in enumerate(zip(ours.forms, ours.reasons, strict=True)):
                    self._add(theirs, form, why if n else reason)
                for _, options in self.shared:
                    if ours in options:
                        options[theirs] = options.get(theirs, 0) + options.pop(ours)
                return

    def _tally(self, ours: Character, kind: str) -> Counter[Character]:
        """A count of `Form`'s, by character."""
        total = Counter[Character]()
        for form in ours.forms:
            for other, count in getattr(form, kind).items():
                if self.owner.get(other, ours) is not ours:
                    total[self.owner[other]] += count
        return total

    def _answerer(self, ours: Character) -> Character | None:
        """Whoever is plainly the one to answer when they are called, if the names allow it."""
        answers = self._tally(ours, "answers")
        if ours.is_spoken_only:  # those who use the name do not bear it
            answers = Counter({c: n for c, n in answers.items() if not _contrasted(ours, c)})
        if ours.size < 2 or not answers:
            return None
        (theirs, count), *others = answers.most_common(2)
        plain = count >= max(2, answers.total() / 3, *(1.5 * n for _, n in others))
        return theirs if plain and self._complements(ours, theirs) else None

    def _suspects(self, ours: Character) -> Iterable[tuple[str, Character]]:
        answers, links = self._tally(ours, "answers"), self._tally(ours, "links")
        for theirs in self._tally(ours, "equals"):
            yield "also called", theirs
        if answerer := self._answerer(ours):
            yield "answers to the name", answerer
        firsts = {name.words[0] for name in ours.names if len(name.words) == 1}
        fuller = sorted(full for word in firsts for full in FULL_FORMS.get(word, ()))
        for theirs in sorted(self._bearers(fuller), key=lambda c: (-answers[c], -c.size)):
            heard = ours.is_spoken_only or theirs.is_spoken_only or links[theirs] > ours.size / 3
            if (
                heard
                and not theirs.titles & _NOBLE
                and _nicknamed(ours, theirs)
                and not self._clash(ours, theirs)
            ):
                yield "nickname", theirs
        for theirs, mass in links.most_common(1):
            if ours.size <= _RARE and mass > 0.9 and not _related(ours, theirs):
                yield "another name", theirs

    def _parts(self, character: Character) -> tuple[set[str], set[str]]:
        """Their first names and their surnames."""
        names = [name for name in character.names if name.words and name != NARRATOR]
        firsts = {n.words[0] for n in names if n.words[1:] or self._is_first_name(n)}
        last = (n for n in names if n.words[1:] or self._places[n.words[0], "last"])
        return firsts, {_surname(n) for n in last if n.words[1:] or not self._is_first_name(n)}

    def _clash(self, ours: Character, theirs: Character) -> bool:
        surnames = self._parts(ours)[1], self._parts(theirs)[1]
        return _titles_clash(ours, theirs) or (all(surnames) and set.isdisjoint(*surnames))

    def _complements(self, ours: Character, theirs: Character) -> bool:
        """One name supplies what the other lacks, as `Miss Schlegel` and `Margaret` do."""
        if NARRATOR in theirs.names:
            return ours.is_spoken_only and not self._clash(ours, theirs)
        firsts = self._parts(ours)[0], self._parts(theirs)[0]
        two_firsts = all(firsts) and not _nicknamed(ours, theirs)
        return not two_firsts and not self._clash(ours, theirs) and NARRATOR not in ours.names


def _surname(name: Name) -> str:
    return name.words[-2 if name.words[1:] and name.words[-1] in GENERATIONS else -1]


def _shortens(name: Name, other: Name) -> bool:
    """One name is a way of saying the other."""
    if not name.words or not other.words:
        return name.title == other.title
    if not name.words[1:]:
        return name.words[0] in (other.words[1:] if other.is_husbands else other.words)
    short, long = sorted((name.words, other.words), key=len)
    if name.is_husbands != other.is_husbands or not short[1:]:
        return False
    return is_within(short, long) or long[: len(short)] == short and long[-1] not in GENERATIONS


def _told_apart(title: str, character: Character) -> int:
    """How often they are `Miss Lydia` or `Mr. John Knightley`. Those are the ways to tell someone
    from the eldest, who is plain `Miss Bennet` or `Mr. Knightley`."""
    titled = (form for form in character.forms if form.name.title == title in ("miss", "mr"))
    return sum(
        len(f.mentions) for f in titled if f.name.words and _has_first(character, f.name.words[0])
    )


def _rules_out_mrs(form: Form) -> bool:
    """A `Mrs. Dashwood` is not a Miss, nor one who is often `Mrs. John Dashwood`."""
    return form.name.title == "miss" or (form.name.is_husbands and len(form.mentions) > _RARE)


def _has_first(character: Character, word: str) -> bool:
    return any(name.words[:1] == (word,) and name.words[1:] for name in character.names)


def _nicknamed(ours: Character, theirs: Character) -> bool:
    firsts = ([name.words[0] for name in c.names if name.words] for c in (ours, theirs))
    one, other = firsts
    return any(a != b and same_first_name(a, b) for a in one for b in other)


def _related(ours: Character, theirs: Character) -> bool:
    """They share a surname, and yet were found to be two: by title, or by first name."""
    surnames = ({_surname(n) for n in c.names if n.words} for c in (ours, theirs))
    return not set.isdisjoint(*surnames)


def _titles_clash(ours: Character, theirs: Character) -> bool:
    one, other = ours.titles, theirs.titles
    for woman, holder in ((ours, theirs), (theirs, ours)):  # `Dr. Grant` and `Mrs. Grant`
        if woman.titles & {"mrs", "miss"} and holder.titles & {"dr", "prof", "rev", *_RANKS}:
            if holder.gender(sure=False) != "FEM":
                return True
    return any(row & one and row & other and not row & one & other for row in _EXCLUSIVE)


def _differ(ours: Character, theirs: Character) -> bool:
    """In gender, or in what the user said."""
    pairs = [(c.fact("alias"), c.fact("speaker"), c.gender()) for c in (ours, theirs)]
    if any(a and b and a != b for a, b in zip(*pairs, strict=True)):
        return True
    titled = (max(name.gender for name in c.names) for c in (ours, theirs))
    guessed = (c.gender(sure=False) for c in (theirs, ours))
    return any(a and b and a != b for a, b in zip(titled, guessed, strict=True))


def _contrasted(ours: Character, theirs: Character, least: float = 1) -> bool:
    """The text sets them side by side more often than slips of the reading would explain."""
    size = min(ours.size, theirs.size)
    slips = 0.025 * size + 0.6 * (size > 10)
    title = ours.names[0].title
    if size > 10 and title == "mrs":  # a mother's first name is seldom heard, and a daughter's is
        return ours.evidence("contrasts", theirs) >= 1
    if size > 10 and _told_apart(title, theirs) > 2:
        return ours.evidence("contrasts", theirs) >= max(1.5, slips / 2)
    answers = ours.evidence("answers", theirs) + theirs.evidence("answers", ours)
    return ours.evidence("contrasts", theirs) - answers / 2 >= max(least, slips)
