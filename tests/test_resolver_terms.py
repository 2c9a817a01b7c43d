"""The weights of `refined` and `learned` fit the terms only while the terms stay as they are.

`resolver_terms.json` pins each term's values on the text below. If you change a term on purpose,
train both methods again, and then run this file as a script to pin the new values.
"""

import json
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import corefnb as cn
from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged
from corefnb.formats import parse
from corefnb.mention import Side
from corefnb.resolver import attributes, linear, network, terms
from corefnb.resolver.mention import Phrase

PINNED = Path(__file__).with_name("resolver_terms.json")
TEXT = """[Dr. Mary Hale|1], [a surgeon|1], joined [the Coastal Health Agency|2] ([CHA|2]) in
[March|3]. [She|1] taught [herself|1] [a dozen|4] and sold [[her|1] red car|5] to [Mr. John Hale|6].
[The CHA|2] [expanded|7], and [this growth|7] pleased [[its|2] [Boston|8] staff|9]. [It|10] is
raining. [Hale|6] is [a driver|6], and [he|6] blamed [him|11] for [[his|6] blue car|12]. [The
blue car|12] was [an automobile|12]. [The vehicle|12] passed [some trucks|13] and [a truck|14].
"Did [you|6] see [me|1]?" asked [Dr. Hale|1]. "[I|6]
saw [[Rose|15] and [Tom|16]|17]," [he|6] said.
"[We|18] like [them|17]." [A teacher|19] lost [their|19] [rose|20]. [The doctor|1] drinks
[water|21].
[Water|21] reached [Captain Ames|22] and [the captain|22] praised [himself|22].
[Paris|26] praised [the [school|27] nurse|28]. Is [[her|28] car|29] here?
ADA: [I|23] thank [you|24].
BEN: [I|24] hear [Ada|23], and [it|25] suits [me|24]."""


@cache
def values():
    (doc,) = parse(TEXT, "marked")
    text = Tagged(doc)
    mentions = attributes.describe(text, [Phrase(s, head_of(text, s)) for s in doc.mentions])
    table = terms.values(*(Side(mentions, index) for index in np.triu_indices(len(mentions), 1)))
    return dict(zip(terms.TERMS, np.rint(table.T * 100).astype("<i4"), strict=True))


def summary(name):
    """The number of pairs to which a term applies, and a checksum of its values."""
    return f"{np.count_nonzero(values()[name])} {zlib.crc32(values()[name].tobytes()):08x}"


def test_each_term_has_its_pinned_values():
    assert {name: summary(name) for name in terms.TERMS} == json.loads(PINNED.read_text())


def test_the_text_tells_every_term_from_every_other():
    assert all(row.any() for row in values().values())
    assert len({row.tobytes() for row in values().values()}) == len(terms.TERMS)


def test_both_methods_were_trained_on_exactly_these_terms():
    assert network.trained_terms() == list(terms.TERMS)
    assert linear.fitted()["ontonotes"]["weights"].keys() == terms.TERMS.keys()


@pytest.mark.parametrize("method", ["refined", "learned"])
def test_a_renamed_term_is_refused(method, monkeypatch):
    renamed = {name.replace("gender", "sex"): clue for name, clue in terms.TERMS.items()}
    monkeypatch.setattr(terms, "TERMS", renamed)
    monkeypatch.setattr(linear, "TERMS", renamed)
    with pytest.raises(cn.CorefError, match="the term 'gender'"):
        cn.resolve("Ada sold her boat.", method)


def test_editing_a_taught_term_leaves_the_resolver_alone():
    used = {clue.value.__module__ for clue in terms.TERMS.values()}
    assert used == {"corefnb.resolver.terms", "corefnb.resolver.comparisons"}


@pytest.mark.parametrize("title", ["Capt.", "Cmdr.", "Supt.", "Commander"])
def test_any_title_makes_a_person(title):
    (mention, *_) = cn.resolve(f"{title} Hale has a boat.", "refined").run.clustering.mentions
    assert (mention.text, mention.entity) == (f"{title} Hale", "PERSON")


if __name__ == "__main__":
    PINNED.write_text(json.dumps({name: summary(name) for name in terms.TERMS}, indent=1) + "\n")
