"""Each feature, on phrases whose values follow from the papers' definitions."""

from dataclasses import replace

import pytest

import corefnb as cn
from corefnb.document import Label, Span
from corefnb.features import angheluta, cardie, lexicon
from corefnb.features.heads import head_of
from corefnb.features.tagged import Tagged
from corefnb.study import paper_2004
from corefnb.text.tokens import tokenize

SALE = "Ada Lee, the captain, sold her old boat to Prime Corp. for $1.3 million in 1986."
PARTY = "Mr. Hale met Mrs. Hale and a waitress. The children saw the boss and the dog."
PRONOUNS = "They saw us. It hurt you. She washed herself, and Tom thanked her."


def feature(text, name, year=1999):
    return {m.text: getattr(m, name) for m in cn.extract_mentions(text, year)}


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (SALE, "Ada Lee|the captain|her|old boat|Prime Corp.|$1.3 million|1986"),
        ("The firm's profits rose 20% yesterday.", "The firm|profits|20%"),
        ("The owner of the shop thanked the 37-year-old.", "The owner|the shop|the 37-year-old"),
        ("", ""),
    ],
)
def test_base_noun_phrases(text, phrases):
    assert "|".join(m.text for m in cn.extract_mentions(text)) == phrases


@pytest.mark.parametrize("year", [1999, 2004])
def test_a_mention_knows_its_place(year):
    mentions = cn.extract_mentions("Ada sold her boat. It sank. She swam.", year)
    assert [m.index for m in mentions] == [0, 1, 2, 3, 4]
    assert [m.position for m in mentions] == [1, 2, 3, 4, 5]
    assert [m.sentence for m in mentions] == [0, 0, 0, 1, 2]


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        (SALE, "words", {"Ada Lee": ("ada", "lee"), "old boat": ("old", "boat")}),
        (SALE, "head", {"Ada Lee": "lee", "old boat": "boat"}),
        ("Tom sold his boat.", "pronoun", {"his": "POSS", "boat": "NONE"}),
        (PRONOUNS, "pronoun", {"They": "NOM", "us": "ACC", "It": "AMB", "her": "ACC"}),
        ("The US dug a mine.", "pronoun", {"The US": "NONE", "a mine": "NONE"}),
        (PARTY, "article", {"a waitress": "INDEF", "The children": "DEF", "Mr. Hale": "NONE"}),
        (SALE, "appositive", {"the captain": True, "Ada Lee": False, "old boat": False}),
        ("Ada met Bo Lee, the captain.", "appositive", {"the captain": False}),
        # The 1999 rule looks only for a final s, and is wrong about both of these.
        (PARTY, "number", {"The children": "SING", "the boss": "PLURAL"}),
        (SALE, "number", {"1986": "PLURAL", "$1.3 million": "PLURAL", "old boat": "SING"}),
        (PRONOUNS, "number", {"They": "PLURAL", "you": "ANY", "She": "SING"}),
        (SALE, "proper_name", {"Ada Lee": True, "the captain": False}),
        ("The Queen is with Ada.", "proper_name", {"The Queen": False, "Ada": False}),
        (SALE, "semantic_class", {"Ada Lee": "HUMAN", "Prime Corp.": "COMPANY", "1986": "NUMBER"}),
        (SALE, "semantic_class", {"$1.3 million": "MONEY", "old boat": "OBJECT"}),
        (PARTY, "semantic_class", {"the dog": "ANIMAL", "the boss": "HUMAN"}),
        (PARTY, "gender", {"Mr. Hale": "MASC", "Mrs. Hale": "FEM", "a waitress": "FEM"}),
        (SALE, "gender", {"Ada Lee": "FEM", "the captain": "EITHER", "old boat": "NEUTER"}),
        (PARTY, "animacy", {"the dog": "ANIM", "the boss": "ANIM"}),
        (PRONOUNS, "animacy", {"It": "INANIM", "They": "ANY", "She": "ANIM"}),
        (PRONOUNS, "difficult", {"us": True, "It": True, "you": True, "They": False, "She": False}),
    ],
)
def test_the_features_of_1999(text, name, expected):
    found = feature(text, name)
    assert {phrase: found[phrase] for phrase in expected} == expected


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Ada met Bo Lee, the captain.", "appositive", {"the captain": True}),
        ("The captain, Ada Lee, waved.", "appositive", {"Ada Lee": True}),
        (PARTY, "number", {"The children": "PLURAL", "the boss": "SING"}),
        ("The captain met Ada.", "proper_name", {"The captain": False, "Ada": True}),
        (PARTY, "semantic_class", {"the dog": "OBJECT", "the boss": "HUMAN"}),
        ("We drove to Bentonville.", "semantic_class", {"Bentonville": "HUMAN"}),  # section 5.1.1
        (SALE, "gender", {"Ada Lee": "FEM", "the captain": "ANY", "old boat": "ANY"}),
        ("I met Mary James. I like James.", "gender", {"Mary James": "FEM", "James": "ANY"}),
        ("I like James.", "gender", {"James": "MASC"}),
        (SALE, "animacy", {"Ada Lee": "ANY", "old boat": "ANY", "her": "ANY"}),
    ],
)
def test_what_2004_changes(text, name, expected):
    found = feature(text, name, 2004)
    assert {phrase: found[phrase] for phrase in expected} == expected


def test_corrected_classes_replace_the_guessed_ones():
    text = Tagged(tokenize("The crew reached Bentonville with the captain."))
    crew, town, _ = spans = [Span(0, 2), Span(3, 4), Span(5, 7)]
    guessed = angheluta.describe(text, spans)
    corrected = angheluta.describe(text, spans, {crew: True, town: False})
    assert [m.semantic_class for m in guessed] == ["OBJECT", "HUMAN", "HUMAN"]
    assert [m.semantic_class for m in corrected] == ["HUMAN", "OBJECT", "HUMAN"]


def test_the_experiment_with_corrected_classes_uses_the_keys_types():
    crew, she = Span(0, 2), Span(4, 5)
    doc = tokenize("The crew waved. She left.").with_chains([[crew, she]])
    doc = replace(doc, labels=dict.fromkeys((crew, she), Label(type="person")))
    rows = {row[:3]: row[3] for row in paper_2004.results(doc)}
    recall = [rows[condition, "FC-P", "bcub"][:2] for condition in ("all", "corrected")]
    assert recall == [(1, 2), (2, 2)]


def test_a_given_mention_loses_its_possessive_ending():
    (mention,) = cardie.describe(Tagged(tokenize("The firm's owner left.")), [Span(0, 3)])
    assert (mention.text, mention.words, mention.head) == ("The firm's", ("the", "firm"), "firm")


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("the old boat", "boat"),
        ("the owner of the shop", "owner"),
        ("the firm 's owner", "owner"),
        ("the man who sold the boat", "man"),
        ("Ada Lee , the captain", "Lee"),
        ("Ada and Tom", "and"),
    ],
)
def test_heads(phrase, head):
    text = Tagged(cn.Document.from_tokens([["We", "saw", *phrase.split(), "."]]))
    assert text.words[head_of(text, Span(2, 2 + len(phrase.split())))] == head


def test_a_headline_gets_the_case_of_running_text():
    text = Tagged(tokenize("NEW CAPTAIN JOINS MCLAREN\n\nShe joined McLaren."))
    assert (text.words[1], text.words[3]) == ("captain", "McLaren")


def test_the_lexicon():
    assert lexicon.noun("ladies") == lexicon.noun("lady") and lexicon.noun("lady").gender == "FEM"
    assert [lexicon.first_name(word) for word in ("Mary", "John", "Boat")] == ["FEM", "MASC", None]
    titles = ("Mrs.", "Capt.", "Cmdr.", "boat")
    assert [lexicon.title(word) for word in titles] == ["FEM", "EITHER", "EITHER", None]


@pytest.mark.parametrize(
    ("sentence", "empty"),
    [
        ("It is raining.", True),
        ("It seems that Tom won.", True),
        ("It is hard to say.", True),
        ("It took three hours to walk home.", True),
        ("It sank in the bay.", False),
        ("It was old.", False),
    ],
)
def test_pleonastic_it(sentence, empty):
    found = cn.resolve(f"Ada sold the boat. {sentence}", "refined").run.clustering.mentions
    assert [m.pleonastic for m in found if m.text == "It"] == [empty]
