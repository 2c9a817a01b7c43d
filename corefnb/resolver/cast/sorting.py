"""Who is who: a text's names, sorted into people before anything else is linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import exp
from typing import NamedTuple

from corefnb.resolver.cast.characters import (
    FAMILIAR,
    NOBLE,
    Character,
    contrasted,
    differ,
    likeness,
    nicknamed,
    titles_clash,
)
from corefnb.resolver.cast.parts import Parts
from corefnb.resolver.cast.usage import NARRATOR, Form
from corefnb.resolver.nicknames import FULL_FORMS

_RARE = 4  # mentions: too few for the text as a whole to be better evidence than the distances
_RIVALS = 20  # the most forms with one word in common that are compared
_UNLIKELY = 0.1


class Shared(NamedTuple):
    """A form, such as `Miss Bennet`, that may mean any of several people."""

    form: Form
    claims: dict[Character, float]


class Cast:
    """Sorts forms into characters, from the most telling form to the least. A form that several
    can claim is kept with the strongest claimant, and listed in `shared`."""

    def __init__(self, forms: list[Form]) -> None:
        self.owner: dict[Form, Character] = {}
        self.shared: list[Shared] = []
        self._by_word: dict[str, dict[Form, None]] = defaultdict(dict)
        self._parts = Parts(forms)
        aliased: dict[str, Character] = defaultdict(Character)
        for form in sorted(forms, key=self._order):
            if alias := form.facts.get("alias"):
                self._add(aliased[alias], form, "alias")
            else:
                self._place(form)
        for character in sorted(self.characters, key=lambda c: c.size):
            if self.owner[character.forms[0]] is character:
                self._reconsider(character)
        self._join_doubles()
        self.shared = [Shared(form, self._pooled(claims)) for form, claims in self.shared]

    @property
    def characters(self) -> list[Character]:
        return list(dict.fromkeys(self.owner.values()))

    def _order(self, form: Form) -> tuple[int, int]:
        """Aliases, full names, first names, `Miss X`, other titled surnames, and the rest."""
        title, words = form.name
        if "alias" in form.facts or words[1:]:
            stage = -1 if "alias" in form.facts else 0
        elif words and self._parts.is_first_name(words[0]):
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
        forms = (form for word in words for form in islice(self._by_word[word], _RIVALS))
        return list(dict.fromkeys(self.owner[form] for form in forms))

    def _place(self, form: Form) -> None:
        words, claims = form.name.words, self._claims(Character([form]))
        best = max(claims, key=claims.__getitem__, default=Character())
        if len(claims) > 1 and not words[1:]:
            if sum(c.size for c in claims) < len(form.mentions) / 20:  # the others are slips
                claims[best] += len(form.mentions)
            self.shared.append(Shared(form, claims))
        reason = "same full name" if words[1:] else "part of a name" if words else "same title"
        self._add(best, form, reason)

    def _claims(self, new: Character) -> dict[Character, float]:
        """Who may bear a new form, and how strongly it is expected of each."""
        title, words = new.names[0]
        bearers = self._bearers(words[-2:] or [title])
        fits = _takes_full_name if words[1:] else self._takes_part
        possible = [
            c for c in bearers if any(map(new.names[0].fits, c.names)) and not differ(new, c)
        ]
        claims = {c: self._strength(new, c) for c in possible if fits(new, c)}
        if title == "mr" and claims:  # a hero does not lose his surname to a walk-on cousin
            best, hero = max(claims, key=claims.__getitem__), max(claims, key=lambda c: c.size)
            if hero.size > max(10 * best.size, 20 * hero.told_apart(title)):
                claims[hero] = 2 * claims[best]
        if title and claims:
            strongest, answerer = max(claims.values()), self._answerer(new)
            if answerer and answerer not in bearers and self._may_join(new, answerer):
                claims[answerer] = answerer.size
            for sister in possible:  # she is `Miss Bennet` when the eldest is away
                if new.evidence("answers", sister) >= 2:
                    claims.setdefault(sister, _UNLIKELY * strongest)
        return claims

    def _takes_part(self, new: Character, old: Character) -> bool:
        """Can a name of one word, or a title alone, be theirs?"""
        title, words = new.names[0]
        if contrasted(new, old, 1 if title else 3) or titles_clash(new, old):
            return False
        if title in NOBLE and old.size > FAMILIAR and all(n.title != title for n in old.names):
            return False
        if title == "mrs" and any(f.name.is_husbands and f.mentions[_RARE:] for f in old.forms):
            return False  # `Mrs. John Dashwood` is said so as not to say `Mrs. Dashwood`
        if not words or self._parts.is_first_name(words[0]):
            return True
        return words[0] in self._parts.surnames(old) or not old.has_first(words[0])

    def _strength(self, new: Character, old: Character) -> float:
        title, words = new.names[0]
        strength = old.size + 5 * new.evidence("answers", old)
        if len(words) != 1:
            return strength
        if self._parts.is_first_name(words[0]):
            unlikely = not title and bool(old.titles & NOBLE)
            if not old.has_first(words[0]):  # only the names that have the word count
                strength = sum(len(f.mentions) for f in old.forms if words[0] in f.name.words)
                unlikely = unlikely or len(old.names[0].words) > 1
        elif title:
            strength /= (1 + min(old.told_apart(title), 15)) ** 2
            unlikely = old.size <= _RARE < new.size / 3
        else:  # A bare surname is a man's, where women go by their titles.
            unlikely = bool(old.titles & {"mrs", "miss", *NOBLE})
        return strength * (_UNLIKELY if unlikely else 1) * exp(likeness(new, old) / 2)

    def _reconsider(self, ours: Character) -> None:
        """Join two people whose names share no word, if the text shows that they are one."""
        for reason, theirs in self._suspects(ours):
            if theirs is not ours and self._may_join(ours, theirs, reason == "also called"):
                self._merge(ours, theirs, reason)
                return

    def _merge(self, ours: Character, theirs: Character, reason: str) -> None:
        lesser, greater = sorted((ours, theirs), key=lambda c: c.size)
        for form, why in zip(lesser.forms, [reason, *lesser.reasons[1:]], strict=True):
            self._add(greater, form, why)

    def _pooled(self, claims: dict[Character, float]) -> dict[Character, float]:
        """The claims, now that some claimants have turned out to be one person."""
        pooled: dict[Character, float] = defaultdict(float)
        for character, strength in claims.items():
            pooled[self.owner[character.forms[0]]] += strength
        return pooled

    @staticmethod
    def _may_join(ours: Character, theirs: Character, stated: bool = False) -> bool:
        return not differ(ours, theirs) and (stated or not contrasted(ours, theirs))

    def _suspects(self, ours: Character) -> Iterator[tuple[str, Character]]:
        """Whom else they might be, and why, from the surest reason down."""
        answers, links = self._tally(ours, "answers"), self._tally(ours, "links")
        for theirs in self._tally(ours, "equals"):
            yield "also called", theirs
        if (answerer := self._answerer(ours)) and likeness(ours, answerer) > -2:
            yield "answers to the name", answerer
        firsts = {name.words[0] for name in ours.names if len(name.words) == 1}
        fuller = sorted(full for word in firsts for full in FULL_FORMS.get(word, ()))
        for theirs in sorted(self._bearers(fuller), key=lambda c: (-answers[c], -c.size)):
            heard = ours.is_spoken_only or theirs.is_spoken_only or links[theirs] > ours.size / 3
            homely = not theirs.titles & NOBLE and not self._parts.clash(ours, theirs)
            if heard and homely and nicknamed(ours, theirs):
                yield "nickname", theirs
        for theirs, mass in links.most_common(1):
            # Those who share a surname were compared already, and found to be two.
            related = self._parts.surnames(ours) & self._parts.surnames(theirs)
            if ours.size <= _RARE and mass > 0.9 and not related:
                yield "another name", theirs

    def _join_doubles(self) -> None:
        """Join two who are each at hand when the other is named, and are never set side by side.

        The likeliest go first, and each pair is weighed again in the light of those before it.
        """
        frequent = [character for character in self.characters if character.size > _RARE]
        met = ((a, b) for a in frequent for b in self._tally(a, "meetings") if b.size > _RARE)
        pairs = {frozenset(pair): pair for pair in met}.values()
        likely = {pair: odds for pair in pairs if (odds := self._parts.odds(*pair)) > 0}
        for pair in sorted(likely, key=likely.__getitem__, reverse=True):
            ours, theirs = (self.owner[character.forms[0]] for character in pair)
            if ours is not theirs and self._parts.odds(ours, theirs) > 0:
                self._merge(ours, theirs, "used alike")

    def _tally(self, ours: Character, kind: str) -> Counter[Character]:
        """One of `Form`'s counts, by character."""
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
            answers = Counter({c: n for c, n in answers.items() if not contrasted(ours, c)})
        if ours.size < 2 or not answers:
            return None
        (theirs, count), *others = answers.most_common(2)
        least = 2 if NARRATOR in theirs.names or nicknamed(ours, theirs) else 4
        plain = count >= max(least, answers.total() / 3, *(1.5 * n for _, n in others))
        return theirs if plain and self._parts.complements(ours, theirs) else None


def _takes_full_name(new: Character, old: Character) -> bool:
    """The very same words may go with another title, as when a captain is promoted."""
    title, words = new.names[0]
    if contrasted(new, old) or (title == "mrs" and "miss" in old.titles):
        return False
    if any(other.words == words for other in old.names):
        return True
    # Tom Bertram is the son of Sir Thomas. A text that keeps up both names has two people.
    distinct = (new.titles ^ old.titles) & NOBLE or min(new.size, old.size) > FAMILIAR
    return not (distinct and nicknamed(new, old)) and not titles_clash(new, old)
