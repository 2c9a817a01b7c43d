"""Base noun phrases, from a grammar over tags. It stands in for the 1999 paper's Empire."""

from functools import cache
from typing import Any

from corefnb.document import Span
from corefnb.features.tagged import Tagged

GRAMMAR = r"""
NP: {<PRP|PRP\$>}                                             # she, his
    {<DT>?<CD>+<PERCENT>}                                     # 20%
    {<DT>?<\$><CD>+}                                          # $1.3 million
    {<PDT>?<DT>(<RB.?>?<JJ.?|VB[NG]|CD|NN.*><HYPH>?)*<NN.*|CD>}  # the newly elected chairman
    {<DT><AGE>}                                               # the 37-year-old
    {(<JJ.?|CD|NN.*|AGE><HYPH>?)*<NN.*|CD>}                   # Prime Corp., 1986
"""
_ADVERBS = ("yesterday", "today", "tomorrow", "tonight")  # Table 3 does not count "yesterday"


@cache
def _parser() -> Any:
    from nltk.chunk import RegexpParser

    return RegexpParser(GRAMMAR)


def _tag(text: Tagged, i: int) -> str:
    word, tag = text.lower[i], text.tags[i]
    if pronoun := text.pronoun(i):
        return "PRP$" if pronoun.case == "POSS" else "PRP"
    if word in _ADVERBS and text.tags[i + 1] != "POS":
        return "ADVERB"
    if word.endswith("-year-old"):
        return "AGE" if not text.tags[i + 1].startswith("NN") else "JJ"
    if word == "that" and tag == "DT" and text.is_name(i + 1):
        return "IN"
    if word in ("%", "percent"):
        return "PERCENT"
    return "NNP" if text.is_name(i) and not tag.startswith("JJ") else tag


def base_phrases(text: Tagged) -> list[Span]:
    """Noun phrases that contain no other noun phrase, in reading order."""
    spans = []
    for sentence in text.sentences:
        for node in _parser().parse([(i, _tag(text, i)) for i in range(*sentence)]):
            if isinstance(node, list):
                spans.append(Span(node[0][0], node[-1][0] + 1))
    return spans
