"""A text as a learner sees it: at times with its genders swapped, and with some words changed.

The labels stay as they were, so a network cannot learn that nurses are *she*, or who is who from
having met a name before.
"""

import random
from collections.abc import Sequence

from corefnb.features import lexicon
from corefnb.features.tagged import Tagged
from training.generate import first_names, surname

PAIRS = """he:she himself:herself mr:ms mr.:ms. mr:mrs mr.:mrs. mr.:miss sir:madam lord:lady
gentleman:lady gentlemen:ladies man:woman men:women boy:girl boys:girls father:mother dad:mom
dad:mum papa:mamma daddy:mommy son:daughter sons:daughters brother:sister brothers:sisters
husband:wife husbands:wives uncle:aunt nephew:niece grandfather:grandmother grandson:granddaughter
grandpa:grandma king:queen prince:princess duke:duchess emperor:empress baron:baroness
earl:countess actor:actress waiter:waitress master:mistress monk:nun widower:widow hero:heroine
boyfriend:girlfriend groom:bride chairman:chairwoman spokesman:spokeswoman lad:lass guy:gal
fellow:lass male:female manservant:maid wizard:witch landlord:landlady monsieur:madame
businessman:businesswoman stepfather:stepmother frenchman:frenchwoman englishman:englishwoman"""
_OTHER = {"him": "her", "his": "her", "hers": "his"}
for _pair in PAIRS.split():
    _one, _another = _pair.split(":")
    _OTHER.setdefault(_one, _another)
    _OTHER.setdefault(_another, _one)


def _swapped(text: Tagged, i: int, tag: str, renamed: dict[str, str], rng: random.Random) -> str:
    word = text.lower[i]
    if word == "her":
        return "his" if tag == "PRP$" else "him"
    if word in _OTHER or not text.is_name(i) or lexicon.title(word):
        return _OTHER.get(word, word)
    known = lexicon.noun(word.capitalize())
    if word not in renamed and not (known and known.domain in ("location", "time")):
        if (gender := lexicon.first_name(word)) in ("MASC", "FEM"):
            renamed[word] = rng.choice(first_names("FEM" if gender == "MASC" else "MASC"))
        elif text.is_name(i + 1) and not text.is_name(i - 1) and not lexicon.noun(word):
            renamed[word] = surname(rng)  # an unlisted first name may still show a gender
    return renamed.get(word, word)


def disguised(
    text: Tagged, tags: Sequence[str], swap: bool, noise: float, rng: random.Random
) -> list[str]:
    """The words. `noise` is the share of content words that are masked, and left empty here."""
    words, renamed = list(text.words[:-1]), {}
    for i, (word, tag) in enumerate(zip(text.lower[:-1], tags, strict=True)):
        new = _swapped(text, i, tag, renamed, rng) if swap else word
        if new == word and tag == "NNP" and word.isalpha() and word not in _OTHER:
            rare = not lexicon.first_name(word) and rng.random() < 2 * noise
            new = renamed.setdefault(word, surname(rng) if rare else word)
        if new != word:
            words[i] = new.capitalize() if words[i][0].isupper() else new
        if tag.startswith(("NN", "JJ", "VB", "RB")) and rng.random() < noise:
            words[i] = ""
    return words
