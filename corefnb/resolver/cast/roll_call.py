"""From the cast to links: each mention of a name joins its character."""

from bisect import bisect_left
from collections.abc import Sequence

from corefnb.resolver.cast.characters import Character
from corefnb.resolver.cast.reliability import Rules
from corefnb.resolver.cast.sorting import Cast, Shared
from corefnb.resolver.cast.usage import NARRATOR, Form
from corefnb.resolver.linking import Choices
from corefnb.resolver.mention import RichMention

_PLAIN = 0.97  # a belief above which a shared name is as good as unshared
_FAR = 3000  # tokens, beyond which it no longer matters how long ago someone was named


def nearest(indices: Sequence[int], to: int) -> int:
    """Of some mentions in order, the nearest to another, and by choice an earlier one."""
    at = bisect_left(indices, to)
    return min(indices[max(at - 1, 0) : at + 1], key=lambda i: to - i if i < to else 3 * (i - to))


def join_names(rules: Rules, cast: Cast, antecedents: Choices) -> None:
    """Every name gets the fact `character`, so that no later link can join two people."""
    named: dict[Character, list[int]] = {}
    shared = {one.form: one for one in cast.shared if len(one.claims) > 1}
    for character in cast.characters:
        named[character] = []
        for form, reason in zip(character.forms, character.reasons, strict=True):
            if form not in shared or not named[character]:
                _join_form(rules, character, form, reason, named[character])
                shared.pop(form, None)
    for one in shared.values():
        _decide_each(rules, one, named, antecedents)


def _introduce(rules: Rules, character: Character, indices: Sequence[int]) -> None:
    name, gender = str(character.names[0]), character.gender()
    taken_up = character.pronouns("MASC") + character.pronouns("FEM") > 0.3
    accompanied = character.gender(sure=False) and any(f.contrasts for f in character.forms)
    for i in indices:
        rules.classes.state(i, "character", name)
        if gender:
            rules.classes.state(i, "gender", gender)
        if gender in ("MASC", "FEM"):
            rules.classes.state(i, "animacy", "person")
        if gender in ("MASC", "FEM") or ((taken_up or accompanied) and not gender):
            rules.classes.state(i, "number", "he or she")


def _join_form(
    rules: Rules, character: Character, form: Form, reason: str, named: list[int]
) -> None:
    indices = [m.index for m in form.mentions]
    _introduce(rules, character, indices)
    rules.chain(indices, "narrator" if form.name == NARRATOR else "same name")
    if named and reason != "alias":  # those start in one class
        rules.join(nearest(named, indices[0]), indices[0], reason)
    named[:] = sorted(named + indices)


def _decide_each(
    rules: Rules, shared: Shared, named: dict[Character, list[int]], antecedents: Choices
) -> None:
    """A name that several people bear goes, each time, to the one who is expected, was named
    last, is nearest by the distances, and answers to it."""
    mentions, classes = rules.classes.mentions, rules.classes
    taken: dict[Character, int] = {}  # where each last bore it
    plainly: dict[Character, int] = {}  # the mention at which each last did so beyond doubt

    def merit(m: RichMention, character: Character) -> float:
        anchor = nearest(named[character], m.index)
        if not classes.compatible(anchor, m.index):
            return 0
        apart = abs(m.start - mentions[anchor].start) * (1 if anchor < m.index else 3)
        apart = min(apart, 2 * (m.start - taken.get(character, -_FAR)), _FAR)
        row = antecedents.get(m.index, ())
        mass = sum(p for p, i, _ in row if classes.label[i] == classes.label[anchor])
        answers = 100 if shared.form.answered.get(m.index) in character.forms else 1
        return float(shared.claims[character] ** 2 * answers * (0.1 + mass) / (apart + 30))

    for m in shared.form.mentions:
        merits = {character: merit(m, character) for character in shared.claims}
        best = max(merits, key=merits.__getitem__)
        if not merits[best]:
            continue
        belief, anchor = merits[best] / sum(merits.values()), nearest(named[best], m.index)
        if belief < _PLAIN:
            joined = rules.join(anchor, m.index, "shared name", belief)
        else:
            reason = "same name" if best in plainly else "part of a name"
            joined = rules.join(plainly.get(best, anchor), m.index, reason)
        if joined:
            _introduce(rules, best, [m.index])
            taken[best] = m.start
            plainly.update({best: m.index} if belief >= _PLAIN else {})
