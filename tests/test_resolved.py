"""Resolved text. Marked chains test the grammar by itself; plain texts test the whole method."""

import json
import pickle
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefnb as cn
from corefnb.document import Span
from corefnb.formats import parse
from corefnb.output.links import Link, neighbours, surest
from corefnb.output.rewrite import Edit
from corefnb.study.replacements import tally

CASES = Path(__file__).parent / "cases"
TEXTS = [json.loads(line) for line in (CASES / "resolved.jsonl").open(encoding="utf-8")]
# Each line is marked text and then, unless it must be left alone, ` => ` and the resolved text.
MARKED = [
    line.replace("\\n", "\n").partition(" => ")[::2]
    for line in (CASES / "grammar.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]


def annotated(marked):
    return cn.Result(parse(marked, "marked")[0])


def linked(marked, *links):
    """Links are given as the numbers of two mentions, and a probability."""
    result = annotated(marked)
    m = result.document.mentions
    found = tuple(Link(m[i], m[j], p) for i, j, p in links)
    return replace(result, links=found, probabilities={b: p for _, b, p in found})


@pytest.mark.parametrize("case", TEXTS, ids=[case["id"] for case in TEXTS])
def test_plain_texts(case):
    assert cn.resolve(case["text"]).resolved() in case["right"]


@pytest.mark.parametrize(("marked", "resolved"), MARKED)
def test_grammar(marked, resolved):
    result = annotated(marked)
    assert result.resolved() == (resolved or result.text)
    assert all(result.text[start:end] == old for start, end, old, _ in result.edits())


@pytest.mark.parametrize(
    "marked",
    [
        "[Ada|1] wants a boat of [her|1] own.",
        "[Tom|1], in [his|1] turn, bowed.",
        "[Tom|1] met what's [his|1] name.",
        "[Tom|1], for [his|1] own part, stayed.",
        "We saw [the plan|1], but did not make [it|1] to the end.",
    ],
)
def test_set_phrases_keep_their_pronoun(marked):
    assert annotated(marked).edits() == []


def test_one_weak_link_on_the_path_stops_a_replacement():
    result = linked("[Ada|1] ran. [She|1] fell. [She|1] won.", (0, 1, 0.4), (1, 2, 0.99))
    assert result.resolved() == result.text
    assert [round(edit.confidence, 3) for edit in result.edits(confidence=0.3)] == [0.4, 0.4]


def test_doubt_grows_along_a_run_of_pronouns():
    result = linked("[Ada|1] ran." + " [She|1] fell." * 9, *((i, i + 1, 0.9) for i in range(9)))
    sure = [edit.confidence for edit in result.edits(confidence=0)]
    assert (sure[0], sure[3], sure[8]) == (0.9, 0.8, 0.7)


def test_the_sure_mention_nearby_is_used_and_not_the_chains_name():
    result = linked("[Ada|1] ran. [The pilot|1] fell. [She|1] won.", (0, 1, 0.5), (1, 2, 0.9))
    assert result.names == ["Ada"]
    assert [(edit.new, edit.confidence) for edit in result.edits()] == [("The pilot", 0.9)]


def test_an_owner_is_named_only_if_that_link_is_sure_too():
    result = linked("[Ada|1] sold [[her|1] boat|2]. [It|2] sank.", (0, 2, 0.4), (1, 3, 0.9))
    assert result.resolved() == "Ada sold her boat. The boat sank."
    assert result.edits(confidence=0)[-1].confidence == 0.4


def test_a_sure_name_comes_before_a_relative_whose_owner_has_none():
    marked = "[Hugh|1] came. [My father|1] sat. [He|1] slept."
    assert linked(marked, (0, 1, 0.9), (1, 2, 0.9)).edits()[0].new == "Hugh"
    assert linked(marked, (0, 1, 0.4), (1, 2, 0.9)).edits(confidence=0)[0].new == "The father"


def test_a_bare_role_gets_its_article():
    marked = "They made him [captain|1]. We saw [his|1] ship."
    assert annotated(marked).edits()[0].new == "the captain's"
    assert annotated("We told [mother|1]. We saw [her|1] hat.").edits()[0].new == "mother's"


def test_no_path_runs_through_a_mention_that_disagrees():
    result = annotated("[The boys|1] ran. [It|1] rolled. [They|1] fell.")
    assert result.resolved() == result.text


@given(st.data())
def test_the_surest_source_agrees_with_trying_every_path(data):
    spans = [Span(i, i + 1) for i in range(data.draw(st.integers(2, 8)))]
    links = [
        Link(data.draw(st.sampled_from(spans[:j])), spans[j], data.draw(st.floats(0, 1)))
        for j in range(1, len(spans))
    ]
    sources = data.draw(st.sets(st.sampled_from(spans), min_size=1))

    def best(here, came=None):
        steps = [(b if a == here else a, p) for a, b, p in links if here in (a, b)]
        onward = [(1 - p) ** 2 + best(other, here) for other, p in steps if other != came]
        return 0 if here in sources else min(onward, default=99)

    found = surest(neighbours((tuple(spans),), links, {}), sources, ())
    assert {span: source.confidence for span, source in found.items()} == pytest.approx(
        {s: max(1 - best(s) ** 0.5, 0) for s in spans}, abs=1e-6
    )


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.lists(
                st.sampled_from(
                    "I you her it they his 's 'd n't are Ada Mr. and of the some boats , . \" ( "
                    "both : really `x_y` - 2".split()
                ),
                min_size=1,
                max_size=5,
            ),
            st.integers(0, 2),
        ),
        max_size=7,
    )
)
def test_any_chains_give_edits_that_fit_the_text(pieces):
    words = (f"[{' '.join(w)}|{label}]" if label else " ".join(w) for w, label in pieces)
    result = annotated(" ".join(words) or "Hello")
    edits = result.edits(nouns=True, dialogue=True)
    assert all(result.text[edit.start : edit.end] == edit.old and edit.new for edit in edits)
    assert all(one.end <= other.start for one, other in pairwise(edits))
    assert all(result.names) and len(result.characters()) <= len(result.chains)


def test_nouns_are_replaced_only_on_request():
    result = annotated("[Corvane|1] grew. [The firm's|1] owner left [it|1].")
    assert result.resolved() == "Corvane grew. The firm's owner left the firm."
    assert result.resolved(nouns=True) == "Corvane grew. Corvane's owner left Corvane."


@pytest.mark.parametrize(
    ("said", "resolved"),
    [
        ("I think I'm late, so I don't care.", "Ada thinks Ada is late, so Ada doesn't care."),
        ("I really try. I sold my boat.", "Ada really tries. Ada sold Ada's boat."),
        ("I've a plan. Am I wrong? Tell me.", "Ada has a plan. Is Ada wrong? Tell Ada."),
        ("Do [you|2] sail? Can [you|2] swim?", "Does Bo sail? Can Bo swim?"),
        ("[You|2] were there. Eve saw [you|2].", "Bo was there. Eve saw Bo."),
        ("[You|2] need [your|2] coat.", "Bo needs Bo's coat."),
        ("[[My|3] son|4] left. [He|4] ran.", "Ada's son left. Ada's son ran."),
        ("[[Your|2] son|4] left. [He|4] ran.", "Bo's son left. Bo's son ran."),
        ("I come and go. I hurt myself. I put it back.", None),
        ("I see. I dunno. I mean, thank [you|2]. Eve and I are late. We left.", None),
        ('Eve said, "I am late."', None),
    ],
)
def test_i_and_you_become_names_on_request(said, resolved):
    result = annotated(f"[BO|2]: Hello.\nADA: {said}")
    assert result.resolved() == result.text.replace("He ran", "The son ran")
    assert result.resolved(dialogue=True) == (
        f"BO: Hello.\nADA: {resolved}" if resolved else result.text
    )


def test_given_speakers_name_an_i_that_is_in_no_chain():
    result = cn.resolve("I agree. I disagree.", speakers=["Ada", "Bo"])
    assert result.resolved(dialogue=True) == "Ada agrees. Bo disagrees."


def test_an_edit_unpacks_as_four_and_keeps_its_confidence():
    (edit,) = pickle.loads(pickle.dumps(linked("[Ada|1] lost [her|1] hat.", (0, 1, 0.8)).edits()))
    assert (edit, edit.confidence) == ((9, 12, "her", "Ada's"), 0.8)


@pytest.mark.parametrize("confidence", [-0.1, 90, float("nan"), "high"])
def test_a_confidence_is_a_probability(confidence):
    with pytest.raises(cn.CorefError, match="from 0 to 1"):
        annotated("[Ada|1] ran.").resolved(confidence=confidence)


def test_a_method_without_probabilities_replaces_all_that_it_links():
    result = cn.resolve("The chairman spoke. He left.", "one-class")
    assert [(edit.new, edit.confidence) for edit in result.edits(confidence=1)] == [
        ("The chairman", None)
    ]


def test_the_measure_on_a_case_worked_by_hand():
    key = annotated(
        "[Ada Lee|1] met [the pilot|2]. [She|1] ran, [he|2] hid, [he|2] won, it rained."
    )
    she, he, it = (key.text.index(word) for word in ("She", "he hid", "it rained"))
    edits = [Edit(she, 0, "", "Lee's"), Edit(he, 0, "", "the man"), Edit(it, 0, "", "the pilot")]
    assert tally(key.document, edits) == (1, 3, 1, 3)


@pytest.mark.parametrize(
    "later", ["<b>She</b>'ll go.", "<i>S</i>he left.", "**She**'d gone.", "[She](a/b.html)'ll go."]
)
def test_a_replacement_never_takes_markup_with_it(later):
    result = cn.resolve(text := f"Ada came. {later} **She** sat.", "refined")
    assert len(result.chains[0]) == 3
    assert result.resolved(confidence=0) == text.replace("**She** sat", "**Ada** sat")
