"""Refuse a text that is plainly not English, since its chains would mean nothing.

A text is refused on positive evidence alone: many common words or letters of other languages,
and next to no English outside its quotations. Names and code are evidence of neither.
"""

import re
import unicodedata

from corefnb.document import Document
from corefnb.errors import CorefError

# Common words that are seldom words of the other side. So neither list has `a`, `in` or `die`.
_ENGLISH = frozenset(
    """the and that this these those with from she his him it its they them their you your our who
    what which when where why how would could should been were has does did not but there then
    than about after before because into said says wrote asked told called means reads replied
    answered very some other only just like likes thanks please""".split()
)
_FOREIGN = frozenset(
    """le la les un une des du de et est elle il ils je nous vous qui que pas dans sur avec au aux
    ce cette ses sa mais ne se sont ont lui leur
    el los las una del por para con su sus es ella pero como muy lo al fue y en
    os uma um ao das dos da em ela ele seu sua foi com ser
    gli della che di non sono ha suo nel alla anche lei ma si
    der den dem ein eine einen und ist nicht sie er ich wir mit auf zu von sich ihr ihre sein
    auch aber im nach wird
    het een van zij hij ze niet zijn haar ik voor dat op ook maar heeft
    och og att det som han hon hun inte ikke jag jeg av af har ett hans hennes hendes sin
    ja oli ei ole mutta kun
    nie jest na jej jego od po ale jak tak ona jako za ve byl swoja
    az egy hogy nem volt meg
    cu nu este din pe
    bir bu ile ama daha
    yang dan itu dengan untuk tidak ini dari dia ke
    ang ng mga ay siya kwa ya wa katika
    cum quod sed ut sunt quae""".split()
)
_ARTICLES = frozenset("de la le el al del da di du des das dos der den van von y della".split())
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»|(?<!\w)[\'‘].*?[\'’](?!\w)', re.S)
_SAMPLE = 3000  # tokens from each of a text's start, middle and end
_LEAST = 3  # foreign words
_SHARE = 0.15  # of all words; prose in the languages above has twice as many
_ENGLISH_WEIGHT = 20  # one English word outweighs this many foreign ones


def require_english(doc: Document) -> None:
    tokens = doc.tokens
    if len(tokens) > 3 * _SAMPLE:
        middle = len(tokens) // 2
        tokens = [*tokens[:_SAMPLE], *tokens[middle : middle + _SAMPLE], *tokens[-_SAMPLE:]]
    if 20 * sum(map(_ENGLISH.__contains__, tokens)) > len(tokens):
        return
    words = [token for token in tokens if token[0].isalpha()]
    foreign = sum(map(_foreignness, words, [*words[1:], ""]))
    if foreign < max(_LEAST, _SHARE * len(words)):
        return
    if _ENGLISH_WEIGHT * _english(_QUOTED.sub(" ", " ".join(tokens)).split()) < foreign:
        raise CorefError("this text is not in English, the only language that corefnb resolves")


def _english(words: list[str]) -> int:
    """English words, but not those within a title such as `The Lord of the Rings`."""
    pairs = zip(words, [*words[1:], ""], strict=True)
    return sum(
        word.lower() in _ENGLISH and not (word.lower() in ("the", "and") and after.istitle())
        for word, after in pairs
    )


def _foreignness(word: str, after: str) -> float:
    """About how many words of another language a token amounts to."""
    if word.istitle() or (word.lower() in _ARTICLES and after.istitle()):  # Ana de la Cruz
        return 0
    if word.isascii():
        return word.lower() in _FOREIGN
    if unicodedata.name(word[0], "").startswith(("CJK", "HIRAGANA", "KATAKANA", "THAI")):
        return len(word) / 2  # written without spaces
    return 0.5 if unicodedata.name(word[0], "").startswith("LATIN") else len(word) > 1
