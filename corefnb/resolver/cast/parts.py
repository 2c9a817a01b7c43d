"""Which words of a text's names are first names and which surnames, and so which names could be
two halves of one."""

from collections import Counter
from math import inf

from corefnb.features.lexicon import first_name
from corefnb.resolver.cast.characters import (
    NOBLE,
    RANKS,
    Character,
    differ,
    likeness,
    nicknamed,
    spelt_alike,
    titles_clash,
)
from corefnb.resolver.cast.usage import NARRATOR, Form
from corefnb.resolver.names import Name

_ALIKE = 2.5  # what a likeness of spelling adds to the log odds
_OFTEN = 6  # meetings, without which names that are not alike are never joined


class Parts:
    def __init__(self, forms: list[Form]) -> None:
        self._as_first, self._as_last = Counter[str](), Counter[str]()
        bare = {form.name.words[:1] for form in forms if not form.name.title}
        given = {form.name.words[:1] for form in forms if form.name.words[1:]}
        for form in forms:
            title, words = form.name
            formal = title in ("mr", "mrs", "dr", *RANKS) or (title == "miss" and words not in bare)
            if words[1:]:
                self._as_first[words[0]] += len(form.mentions)
            familiar = words in given and first_name(words[0])  # `Mrs. Rachel`
            if words[1:] or (words and formal and not familiar):
                self._as_last[form.name.surname] += len(form.mentions)

    def is_first_name(self, word: str) -> bool:
        first, last = self._as_first[word], self._as_last[word]
        return first > last or (first == last and bool(first_name(word)))

    def odds(self, ours: Character, theirs: Character) -> float:
        """The log odds that they are one, from how their names are used and how they are spelt."""
        both = ours, theirs
        if (odds := likeness(*both)) < -_ALIKE:
            return odds
        meetings = ours.mutual("meetings", theirs)
        apart = ours.evidence("contrasts", theirs) >= max(3, meetings / 8)
        if apart or differ(*both) or any(NARRATOR in character.names for character in both):
            return -inf
        surnames = [self.surnames(character) for character in both]
        family, clash = surnames[0] & surnames[1], self.clash(*both)
        if family and (ours.titles ^ theirs.titles) & NOBLE:  # Tom, and Sir Thomas
            return -inf
        if not clash and spelt_alike(*both, family):
            return odds + _ALIKE
        if meetings < _OFTEN:
            return -inf
        firsts = [self._has_first_name(character) for character in both]
        if family and clash:  # she may have married
            return odds - 1 if len({"mrs" in c.titles for c in both}) > 1 else -inf
        if family:  # they were compared already, but on less evidence
            return odds - 1.5 if all(firsts) else odds + 1.5
        halves = any(surnames[k] and not firsts[k] and not surnames[1 - k] for k in (0, 1))
        if clash or not halves:
            return odds - 1.5
        return odds + (1.3 if any(firsts) else 0.7)  # `the American` may be one of several

    def complements(self, ours: Character, theirs: Character) -> bool:
        """One name supplies what the other lacks, as `Miss Schlegel` and `Margaret` do."""
        if self.clash(ours, theirs) or NARRATOR in ours.names:
            return False
        if NARRATOR in theirs.names:
            return ours.is_spoken_only
        return nicknamed(ours, theirs) or not all(map(self._has_first_name, (ours, theirs)))

    def clash(self, ours: Character, theirs: Character) -> bool:
        one, other = self.surnames(ours), self.surnames(theirs)
        return titles_clash(ours, theirs) or bool(one and other and one.isdisjoint(other))

    def _has_first_name(self, character: Character) -> bool:
        return any(
            n.words[1:] or self.is_first_name(n.words[0])
            for n in character.names
            if n.words and not n.is_husbands
        )

    def surnames(self, character: Character) -> set[str]:
        def has_one(name: Name) -> bool:
            word = name.surname
            return bool(name.words[1:] or (self._as_last[word] and not self.is_first_name(word)))

        return {name.surname for name in character.names if name.words and has_one(name)}
