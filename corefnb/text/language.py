"""Refuse a text that is plainly not English, since its chains would mean nothing.

A text is refused on positive evidence alone: outside its quotations, it has many common words or
letters of other languages, and next to no English. Names and code are evidence of neither.
"""

import re
import unicodedata
from itertools import pairwise, starmap, takewhile

from corefnb.document import Document
from corefnb.errors import CorefError

# Common words that are English alone, English and something else, or seldom English.
_ENGLISH = frozenset(
    """the and that this these those with from she his him it its they them their you your our who
    what which when where why how would could should been were has does did not but there then
    than about after before because into said says wrote asked told called means reads replied
    answered very some other only just like likes thanks please""".split()
)
_SHARED = frozenset("he her is was to of in on at for by we had have are be as my".split())
_FOREIGN = frozenset(
    """le la les un une des du de et est elle il ils je nous vous qui que pas dans sur avec au aux
    ce cette ses sa mais ne se sont ont lui leur
    el los las una del por para con su sus es ella pero como muy lo al fue y en
    o os uma um ao das dos da em ela ele seu sua foi com ser
    gli della che di non sono ha suo nel alla anche lei ma si
    der den dem ein eine einen und ist nicht sie er ich wir mit auf zu von sich ihr ihre sein
    auch aber nach wird
    het een van zij hij ze niet zijn haar ik voor dat op ook maar heeft
    och og att det som han hon hun inte ikke jag jeg av af har ett hans hennes hendes sin
    ja oli ei ole mutta kun
    nie jest na jej jego od po ale jak tak ona jako za ve byl swoja
    az egy hogy nem volt meg
    cu nu este din pe
    bir bu ile ama daha
    yang dan itu dengan untuk tidak ini dari karena bisa dia ke
    ang ng mga ay siya kwa wa katika
    cum quod sed ut sunt quae""".split()
)
_ARTICLES = frozenset("de la le el al del da di du des das dos der den van von y della".split())
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»|(?<!\S)[\'‘] .*? [\'’](?!\S)')
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI")  # scripts with about three letters a word
_SAMPLE = 1000  # tokens, from each fifth of a long text
_LEAST = 3  # foreign words
_SHARE = 0.1  # of all words


def require_english(doc: Document) -> None:
    tokens = doc.tokens
    if (fifth := len(tokens) // 5) > 2 * _SAMPLE:
        starts = range(fifth // 2, 5 * fifth, fifth)
        tokens = [token for start in starts for token in tokens[start : start + _SAMPLE]]
    if sum(map(_ENGLISH.__contains__, tokens)) > len(tokens) / 10:
        return
    tokens = _QUOTED.sub(" ", " ".join(tokens)).split() or tokens
    pairs = [pair for pair in pairwise([*tokens, ""]) if pair[0][0].isalpha()]
    words = [word for word, _ in pairs]
    in_latin = sum(starmap(_foreign_word, pairs)) - sum(word.lower() in _SHARED for word in words)
    in_others = sum(map(_other_script, words)) - 5 * sum(w.isascii() and w.islower() for w in words)
    foreign = max(in_latin, in_others)
    english = sum(map(_english_word, ["", *tokens], tokens, [*tokens[1:], ""]))
    enough = max(_LEAST, _SHARE * len(words), 20 * english)
    if foreign >= enough and not _opens_in_english(pairs):
        raise CorefError("this text is not in English, the only language that corefnb resolves")


def _opens_in_english(pairs: list[tuple[str, str]]) -> bool:
    """As when a line introduces a letter, or a dish, that has no quotation marks around it."""
    opening = list(
        takewhile(lambda pair: not (_foreign_word(*pair) or _other_script(pair[0])), pairs)
    )
    common = [word for word, _ in opening if word.lower() in _ENGLISH or word.lower() in _SHARED]
    past = any(re.fullmatch("[a-z]{3,}(?<![eh])ed", word) for word, _ in opening)
    return len(opening) > len(pairs) / 20 and (past or (len(opening) > 5 and bool(common)))


def _english_word(before: str, word: str, after: str) -> bool:
    """Not within a title, such as `The Lord of the Rings` or `War and Peace`."""
    in_title = word.lower() == "the" or (word == "and" and before.istitle())
    return word.lower() in _ENGLISH and not (in_title and after.istitle())


def _foreign_word(word: str, after: str) -> float:
    """How sure a sign of another language a word is: `elle`, `Elle` and `crème`, but not `UN`."""
    if word.lower() in _FOREIGN and after[:1].isalpha():
        in_a_name = word.lower() in _ARTICLES and after.istitle()  # Ana de la Cruz
        return (
            0 if in_a_name or (word.isupper() and len(word) < 3) else 0.5 if word.istitle() else 1
        )
    return 0.5 * (not word.isascii() and not word.istitle() and _script(word) == "LATIN")


def _other_script(word: str) -> float:
    """About how many words a token in another script amounts to."""
    if _script(word) == "LATIN" or word.istitle() or (_script(word) == "GREEK" and len(word) < 3):
        return 0
    return len(word) / 3 if _script(word) in _UNSPACED else 1


def _script(word: str) -> str:
    return unicodedata.name(word[0], "LATIN").split()[0]
