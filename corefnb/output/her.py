"""Is *her* an owner (`sold her car`) or an object (`gave her flowers`)?

A logistic regression over the words around it. *His* and *him*, *my* and *me* stand in the same
places and spell the answer out, so any text trains it: see `scripts/train_her.py`.
"""

import re
from collections.abc import Sequence
from functools import cache
from math import exp
from unicodedata import normalize

from corefnb import resources
from corefnb.features.lexicon import PRONOUNS, first_name, noun
from corefnb.features.tagged import Tagged
from corefnb.features.tagger import tagger

SURE = 0.85  # below this, either way, the word is left alone
_VERBS = {
    word: kind
    for kind, words in {
        "gives": "give gives gave given giving send sends sent sending bring brings brought "
        "bringing offer offers offered offering hand hands handed lend lends lent owe owes owed "
        "teach teaches taught teaching tell tells told telling wish wishes wished grant granted "
        "promise promised deny denied award awarded cost costs show shows showed shown showing "
        "buy buys bought ask asks asked asking pay pays paid feed fed serve served get gets "
        "got write writes wrote written do does did done call calls called calling charge charged "
        "allow allows allowed spare spared cause caused fetch fetched",
        "causes": "let lets letting make makes made making help helps helped helping see sees saw "
        "seen seeing hear hears heard hearing watch watches watched watching",
    }.items()
    for word in words.split()
}
_BEFORE_VERB = frozenset("had has have would will 'd 'll not n't never always then just".split())
_UNITS = frozenset(
    "time times day days week weeks month months year years hour hours minute minutes night "
    "morning evening dollars pounds shillings miles yards feet steps moments seconds".split()
)


def features(words: Sequence[str], i: int) -> list[str]:
    """What is known of the pronoun `words[i]`, apart from its case. `words` is its sentence."""
    behind, ahead = words[max(i - 2, 0) : i], words[i + 1 : i + 6]
    tagged = ["", *tagger().tag([*behind, "her", *ahead]), *[""] * 5]
    left, tags = tagged[len(behind)], tagged[len(behind) + 2 :]
    far, before = (word.lower() for word in ["", "", *behind][-2:])
    after = [*(word.lower() for word in ahead), *[""] * 5]
    first, tag = after[0], tags[0]
    last = 0  # of the phrase that the pronoun would own
    while last < 3 and tags[last][:2] in ("JJ", "CD", "NN") and tags[last + 1][:2] in ("NN", "JJ"):
        last += 1
    verb, subject = _VERBS.get(before, left[:2]), _subject(words, i)
    kind = f"{_kind(first)} {''.join(ahead[:1]).istitle()}"
    phrase = f"{tag[:2]} {last > 0} {'unit' if after[last] in _UNITS else tags[last]}"
    things = tags[last][:2] == "NN" and bool(noun(after[last])) and after[last] not in _UNITS
    return [
        *("bias", f"-1 {before}", f"+1 {first}", f"+2 {after[1]}", f"kind {kind}"),
        *(f"-1+1 {before} {first}", f"+1+2 {first} {after[1]}", f"-2-1 {far} {before}"),
        *(f"end2 {first[-2:]}", f"end3 {first[-3:]}", f"-1 tag {before} {tag}"),
        *(f"tags {tag} {tags[1]}", f"tags3 {' '.join(tags[:3])}", f"+1 tag {first} {tags[1][:2]}"),
        *(f"verb {verb} {subject}", f"verb tag {verb} {subject} {tag}", f"verb +1 {verb} {first}"),
        *(f"verb kind {verb} {kind}", f"verb then {verb} {after[last + 1]}"),
        *(f"-1 subject {before} {subject}", f"nouns {tag} {not noun(first)} {not noun(after[1])}"),
        *(f"phrase {phrase}", f"verb phrase {verb} {phrase}", f"+1 phrase {first} {phrase}"),
        f"last {verb} {_kind(after[last])} {last > 0}",
        f"second object {verb} {things} {tags[last]}",
        f"counted {verb} {things and tag == 'CD'}",
    ]


def _kind(word: str) -> str:
    entry = noun(word)
    return f"{entry.domain if entry else ''} {word.endswith('s')}"


def _subject(words: Sequence[str], i: int) -> str:
    """Whether the word before the verb could be the same person. `She hurt her` cannot."""
    own = PRONOUNS[words[i].lower()]
    word = next(
        (w for w in words[max(i - 4, 0) : max(i - 1, 0)][::-1] if w not in _BEFORE_VERB), ""
    )
    if other := PRONOUNS.get(word.lower()):
        return "same" if other.family == own.family else "other"
    if word.istitle() and (gender := first_name(word)):
        may_be = own.family in ("he", "she") and gender in (own.gender, "EITHER")
        return "name" if may_be else "other"
    return "unknown"


@cache
def _weights() -> dict[str, float]:
    return {name: float(weight) for name, weight in resources.table("her.tsv.gz").items()}


def owns(text: Tagged, i: int) -> bool | None:
    """Whether the *her* at token `i` is an owner, or None if that is in doubt."""
    start, end = text.bounds(i)
    words = [re.sub("[\u0300-\u036f]", "", normalize("NFD", w)) or w for w in text.words[start:end]]
    found = features(words, i - start)  # the lexicon knows `cafe`, and not `café`
    chance = 1 / (1 + exp(-sum(_weights().get(name, 0) for name in found)))
    if chance > 1 - SURE and "counted VB True" in found:
        return True  # `praised her two books`: an ordinary verb cannot take two objects
    return None if 1 - SURE < chance < SURE else chance > 0.5
