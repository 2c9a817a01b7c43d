"""Putting words in a pronoun's place, so that the sentence is still English."""

import re
from typing import NamedTuple

from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.output import her, verbs
from corefnb.output.phrases import opens
from corefnb.output.wording import Wording
from corefnb.resolver.pleonastic import is_pleonastic

Change = tuple[Span, str]

_OWNERS = frozenset("his hers its their theirs my mine your yours".split())
_CONTRACTIONS = ("'s", "'d", "'ll", "'re", "'ve", "'m")
_AUXILIARIES = verbs.MODALS | set("am is are was were do does did have has had ai".split())
_ALL = ("both", "all", "each")


class Idiom(NamedTuple):
    """Patterns for the lower-case words just before a pronoun, and for those from it on."""

    before: str
    after: str


_AUX = "|".join(sorted(_AUXILIARIES))
_IDIOMS = [
    Idiom("", r"(he|she|his|her|him) (or|/) (he|she|his|her|him)\b"),
    Idiom(r"\b(he|she|his|her|him) (or|/)", r"(he|she|his|her|him)\b"),
    Idiom("", r"(his|her|your|their|my) (royal )?(majest|highness|lord|lady|excellenc|holiness)"),
    Idiom("", r"(he|she|they|you) who\b"),
    Idiom("", r"(them|it) (all|both|each)\b(?! (the|day|night|over|right)\b)"),
    Idiom("", r"(its|their|your) (the|a|an|not)\b"),  # misspelt contractions
    Idiom(rf", ({_AUX})( n't)?", r"\w+ (not )?[?.,\"]"),  # `, isn't it?`
    Idiom('"', r'\w+ "'),  # the word itself
    Idiom(r"\b(worth|damn|hang|confound|that 's|that is|this is)", r"it( [^\w']|$)"),
    Idiom(r"\bas", r"it (were|happens|happened|turn\w+ out)\b"),
    Idiom(r"\b(when|if)", r"it (comes|came) to\b"),
    Idiom(r"\b(ma[kd]\w+|f[io]u?nds?|th\w+t|thinks?)", r"it (\w+ ){1,2}(that|to|for \w+ to)\b"),
    Idiom("", r"it (takes?|took) (a|so|too) (long|while)|it ('s|is|was) a \w+ (day|night)\b"),
    Idiom(r"\b(if|whenever|where)", r"it ('s|is|was|were) (not )?(possible|necessary|ok|okay)\b"),
    Idiom(r"\b(leaves?|leaving|left)", r"it (up to|at that)\b"),
    Idiom(r"\b(of|on)", r"(his|her|its|their) own( [^\w]|$)"),
    Idiom(r"\bin", r"(his|her|its|their) turn\b"),
    Idiom(r"\bfor", r"(his|her|its|their) (own )?part( [^\w]|$)"),
    Idiom(r"\bma(kes?|de|king)", r"it (to|into|through|home|back|out)\b"),
    Idiom(r"\bwhat 's", r"(his|her|its) name\b"),
    Idiom(r"\b(thank|bless|mind)", r"you\b"),
    Idiom("", r"(you know|you see|i see)( [,.]|$)|i mean\b(?! (that|to|what)\b)"),
    Idiom("", r"you (all|both|two|guys)\b|my (dear|god|goodness)\b"),
]


def replaceable(text: Tagged, i: int) -> bool:
    """Whether the pronoun at token `i` stands for something, stands alone and is no reflexive."""
    doc, (start, end) = text.doc, text.bounds(i)
    left, right = doc.offsets[i]
    if "sel" in text.lower[i]:
        return False
    if re.search(r"[-/\\=@#${]$", doc.text[max(left - 1, 0) : left]) and text.words[i - 1] != "--":
        return False
    if re.match(r"[-/\\=@]\w", doc.text[right : right + 2]) or is_pleonastic(text, i):
        return False
    before, after = " ".join(text.lower[max(i - 3, start) : i]), text.lower[i : min(i + 6, end)]
    return not any(
        re.match(idiom.after, " ".join(after)) and re.search(f"(?:{idiom.before})$", before)
        for idiom in _IDIOMS
    )


def changes(text: Tagged, i: int, wording: Wording, source: Span) -> list[Change]:
    """What must change for the `wording` of `source` to replace the pronoun at token `i`.

    Nothing, if in doubt.
    """
    word, pronoun = text.lower[i], Span(i, i + 1)
    owns = _her_owns(text, i, source) if word == "her" else word in _OWNERS
    if owns is None or (word.startswith("th") and not wording.plural and _as_several(text, i)):
        return []
    if owns:
        return [(pronoun, wording.possessive(text, not word.startswith(("it", "th"))))]
    if wording.conjoined and text.lower[i - 1] == "of" and text.lower[i - 2] in _ALL:
        return []
    singular = word in ("i", "you")
    if singular and _tied(text, i):
        return []
    if text.lower[i + 1] in _CONTRACTIONS:
        return _contracted(text, i, wording.words, singular)
    agreed = _agreement(text, i) if singular else []
    return [] if agreed is None else sorted([(pronoun, wording.words), *agreed])


def _as_several(text: Tagged, i: int) -> bool:
    """Whether *they* needs a plural: `they are`, `they both`, `one of them`, `each other`."""
    rest = " ".join(text.lower[i : text.bounds(i).end])
    if re.search(r"\b(each other|one another|together|themselves)\b", rest):
        return True
    if text.lower[i] != "they":
        return text.lower[i] == "them" and text.lower[i - 1] in ("of", "among", "between")
    return text.lower[i + 1] != "'d" and (_tied(text, i) or _agreement(text, i) != [])


def _her_owns(text: Tagged, i: int, source: Span) -> bool | None:
    """In `Ada gave her flowers`, an Ada who is the object would have been `herself`."""
    owns = her.owns(text, i)
    beside = source.end in (i - 2, i - 1) and text.words[source.end : i - 1] in ([], ['"'], ["'"])
    if beside and text.tags[i - 1][:2] == "VB" and text.tags[source.start - 1] != "IN":
        return None if owns is False else True
    return owns


def fitted(text: Tagged, span: Span, new: str) -> str:
    """With the capitals of the words that it replaces, and no second full stop. `eBay` stays."""
    old, end = text.doc.tokens[span.start], text.doc.characters(span)[1]
    if old[1:].isupper():
        new = new.upper()
    elif old[0].isupper() and new.split()[0].islower() and (old != "I" or opens(text, span.start)):
        new = new[0].upper() + new[1:]
    return new.removesuffix(".") if text.doc.text[end : end + 1] == "." else new


def _contracted(text: Tagged, i: int, words: str, singular: bool) -> list[Change]:
    if verb := verbs.expanded(text, i + 1):
        return [(Span(i, i + 2), f"{words} {verbs.SINGULAR.get(verb, verb) if singular else verb}")]
    return [(Span(i, i + 1), words)] if text.lower[i + 1] == "'s" else []  # `Tom's gone`


def _tied(text: Tagged, i: int) -> bool:
    """Whether more than the next verb agrees with a subject: `I come and go`, `I hurt myself`,
    `you all`, `Ada and I`."""
    start, end = text.bounds(i)
    if text.lower[i + 1] in (*_ALL, "and", "or"):
        return True
    if i - 1 > start and text.lower[i - 1] in ("and", "or") and text.is_name(i - 2):
        return True
    for k in range(i + 1, end):
        if other := text.pronoun(k):
            if other.reflexive and other.family == text.lower[i]:
                return True
            if other.case == "NOM":
                break
        if text.tags[k] == "CC" and text.tags[verbs.next_verb(text, k + 1)] in ("VB", "VBP"):
            return True
    return False


def _agreement(text: Tagged, i: int) -> list[Change] | None:
    """The verb of *I* or *you*, as it is after one name. None if it cannot be found."""
    before = i - 1 - (text.lower[i - 1] == "n't")
    inverted = before >= text.bounds(i).start and text.lower[before] in _AUXILIARIES
    if inverted and not text.pronoun(before - 1):
        return _singular(text, before) if text.lower[before] in verbs.SINGULAR else []
    at = verbs.next_verb(text, i + 1)
    word = text.lower[at]
    if verbs.any_subject(word) or word == "was":
        return []
    if text.lower[i] == "you" and word not in verbs.SINGULAR and not _opens_clause(text, i):
        return None if text.tags[at] in ("VB", "VBP") else []
    return _singular(text, at) if word in verbs.SINGULAR or text.tags[at][:2] == "VB" else None


def _opens_clause(text: Tagged, i: int) -> bool:
    openers = "if because that when and but so as think know hope guess sure what how".split()
    return i == text.bounds(i).start or text.lower[i - 1] in (*openers, ":", ",", '"')


def _singular(text: Tagged, i: int) -> list[Change] | None:
    verb = verbs.third_person(text.lower[i])
    return None if verb is None else [(Span(i, i + 1), verb)]
