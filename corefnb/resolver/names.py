"""The parts of a person's name, and which names could belong to one person."""

from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.lexicon import first_name, noun
from corefnb.features.tagged import Tagged
from corefnb.resolver.nicknames import is_short_for
from corefnb.text.titles import LONG_TITLES, TITLES

_TITLES: dict[str, str] = {
    **TITLES,
    **dict.fromkeys("master signor señor senor baron marquis brother".split(), "MASC"),
    **dict.fromkeys("signora signorina señora senora frau fräulein missus".split(), "FEM"),
    **dict.fromkeys("baroness marchioness auntie mother granny grandma".split(), "FEM"),
    **dict.fromkeys("cousin comrade constable".split(), "EITHER"),
}
# `Miss` says that a woman is not `Mrs.`, which `Ms.` does not.
_SAME_TITLE = {
    **LONG_TITLES,
    **dict.fromkeys(("monsieur", "signor", "herr", "señor", "senor"), "mr"),
    **dict.fromkeys(("madame", "mme", "signora", "frau", "señora", "senora", "missus"), "mrs"),
    **dict.fromkeys(("miss", "mademoiselle", "mlle", "signorina", "fräulein"), "miss"),
    "auntie": "aunt",
}
_PARTICLES = frozenset("de du des van von der den di da del della la le bin al".split())
_EPITHETS = frozenset("dear dearest poor old little young good my oh o hi hello hey thanks".split())
_ALSO_LOWER = ("mr", "mrs", "ms", "dr", "aunt", "uncle", "cousin")
GENERATIONS = ("jr", "sr", "junior", "senior", "ii", "iii", "iv")


class Name(NamedTuple):
    """`Mrs. Ada King` is Name("mrs", ("ada", "king")). `the Colonel` has a title alone."""

    title: str
    words: tuple[str, ...]

    @property
    def gender(self) -> str:
        """What the title says, if anything."""
        implied = _TITLES.get(self.title, "EITHER")
        return "" if implied == "EITHER" else implied

    @property
    def is_husbands(self) -> bool:
        """As in `Mrs. John Dashwood`."""
        return self.title == "mrs" and bool(self.words[1:]) and first_name(self.words[0]) == "MASC"

    @property
    def surname(self) -> str:
        """Its last word, but for a `Jr.`"""
        return self.words[-2 if self.words[1:] and self.words[-1] in GENERATIONS else -1]

    def fits(self, other: "Name") -> bool:
        """By its words, it could be a way of saying the other."""
        if not self.words or not other.words:
            return self.title == other.title
        if not self.words[1:]:
            return self.words[0] in (other.words[1:] if other.is_husbands else other.words)
        short, long = sorted((self.words, other.words), key=len)
        if self.is_husbands != other.is_husbands or not short[1:]:
            return False
        junior = long[-1] in GENERATIONS and short[-1] != long[-1]
        return not junior and (long[: len(short)] == short or _is_within(short, long))

    def __str__(self) -> str:
        return " ".join((self.title, *self.words)).strip().title()


def _title(text: Tagged, i: int) -> str:
    word = text.lower[i].rstrip(".")
    if word not in _TITLES or not (text.words[i][0].isupper() or word in _ALSO_LOWER):
        return ""
    return _SAME_TITLE.get(word, word)


def name_in(text: Tagged, span: Span, head: int, whole: bool = False) -> Span | None:
    """The name that ends at a mention's head, with its titles and without what describes it.

    `My dear Mr. Bennet` gives `Mr. Bennet`, and `Poor Lydia` gives `Lydia`. If `whole`,
    a title that the mention left out is taken too.
    """
    if not text.is_name(head):
        return None
    start, titled = head, False
    while start > (0 if whole else span.start):
        before = start - 1
        if text.words[before] == "." and text.lower[before - 1] in LONG_TITLES.values():
            before -= 1
        if _title(text, before):
            titled = True
        elif titled or before < span.start or not _is_part(text, before):
            break
        start = before
    while start < head and not titled and _describes(text, start, head):
        start += 1
    return Span(start, head + 1)


def _is_part(text: Tagged, i: int) -> bool:
    word = text.words[i]
    return text.is_name(i) or word in _PARTICLES or (word.istitle() and bool(first_name(word)))


def _describes(text: Tagged, i: int, head: int) -> bool:
    """An epithet, or a place, that has strayed into the name of a person."""
    if i + 1 < head and text.lower[i] not in _EPITHETS:
        return False
    if not (first_name(text.words[i + 1]) or text.words[head] in text.surnames):
        return text.lower[i] in ("dear", "dearest", "poor", "my", "oh", "hi", "hello")
    place = noun(text.words[i])
    is_place = place is not None and place.domain == "location" and not first_name(text.words[i])
    return text.lower[i] in _EPITHETS or (is_place and text.words[head] not in text.surnames)


def parsed(text: Tagged, span: Span) -> Name:
    """The name in a span that `name_in` found. Of several titles, the last is kept."""
    titles = [i for i in range(span.start, span.end - 1) if _title(text, i)]
    start = titles[-1] + 1 if titles else span.start
    words = tuple(word for i in range(start, span.end) if (word := text.lower[i].strip("._")))
    if not titles and not words[1:] and (title := _title(text, span.start)):
        return Name(title, ())
    while words[1:] and words[0] in _PARTICLES:
        words = words[1:]
    return Name(_title(text, titles[-1]) if titles else "", words)


def same_first_name(one: str, other: str) -> bool:
    """Equal, or one is the other's initial or familiar form."""
    short, long = sorted((one, other), key=len)
    initial = len(short) == 1 and long.startswith(short)
    return one == other or initial or is_short_for(short, long) or is_short_for(long, short)


def _is_within(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """The words of the shorter name occur in the longer, in order."""
    rest = iter(long)
    return all(any(same_first_name(word, other) for other in rest) for word in short[:-1]) and (
        short[-1] in rest
    )
