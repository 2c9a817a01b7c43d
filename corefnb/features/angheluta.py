"""The features of Angheluta et al. (2004), section 2.1, as changes to those of 1999."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from corefnb.document import Span
from corefnb.features import cardie, lexicon
from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged
from corefnb.mention import Mention, Mentions

Names = Literal["head", "two capitals"]


def describe(
    text: Tagged,
    spans: Sequence[Span] | None = None,
    people: Mapping[Span, bool] | None = None,
    names: Names = "head",
) -> Mentions[Mention]:
    """`people` says which spans are human, to correct the semantic classes (section 5.1.1).

    `names` is the rule for a proper name (section 4): a capitalised head on MUC-6, and two
    capitalised words in a row on DUC.
    """
    mentions = cardie.describe(text, spans)
    ends = {m.span.end for m in mentions}
    return Mentions([_revise(text, m, ends, (people or {}).get(m.span), names) for m in mentions])


def _revise(text: Tagged, m: Mention, ends: set[int], human: bool | None, names: Names) -> Mention:
    if m.pronoun != "NONE":  # class 2; it keeps the class that it may refer to
        return replace(m, animacy="ANY")
    head = head_of(text, m.span, coordination=False)
    name = text.is_name(head) if names == "head" else m.proper_name
    if human is None:
        human = is_human(text, m.span.start, head)
    gender = cardie.gender(text, m.span.start, head) if human else "EITHER"
    return replace(
        m,
        head_index=head,
        head=text.lower[head],
        appositive=(name or m.article != "NONE")
        and cardie.between(text, m.span, ends, (",", ";", ".")),
        number="PLURAL" if text.tags[head] in ("NNS", "NNPS") else "SING",
        proper_name=name,
        semantic_class="HUMAN" if human else "OBJECT",
        gender="ANY" if gender == "EITHER" or is_bare_surname(text, m.span) else gender,
        animacy="ANY",
    )


def is_human(text: Tagged, start: int, head: int) -> bool:
    """A person in WordNet, or a name that WordNet lacks (as the paper's `Bentonville` was)."""
    word = text.words[head]
    unknown = not (lexicon.noun(word.lower()) or lexicon.noun(word.capitalize()))
    kind = cardie.semantic_class(text, start, head)
    return kind == "HUMAN" or (
        kind == "OBJECT" and text.is_name(head) and word.istitle() and unknown
    )


def is_bare_surname(text: Tagged, span: Span) -> bool:
    """One word that elsewhere ends a longer name, so the first-name list does not apply."""
    return span.end - span.start == 1 and text.words[span.start] in text.surnames
