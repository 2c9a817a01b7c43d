import re
import subprocess
import sys
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefnb as cn
from corefnb.cli import METHODS as LISTED
from corefnb.formats import parse
from corefnb.methods import METHODS

ADA = "Ada sold her boat."


def texts(result):
    return [[m.text for m in chain] for chain in result.chains]


def annotated(marked):
    return cn.Result(parse(marked, "marked")[0])


@pytest.mark.parametrize(
    "given", [ADA, ["Ada", "sold", "her", "boat", "."], [["Ada", "sold", "her", "boat", "."]]]
)
def test_a_string_or_tokens(given):
    (chain,) = cn.resolve(given).chains
    assert (chain.name, [m[:3] for m in chain]) == ("Ada", [("Ada", 0, 3), ("her", 9, 12)])


def test_every_public_name_exists_and_importing_is_light():
    assert all(getattr(cn, name) for name in cn.__all__)
    assert LISTED.split() == list(METHODS)
    code = "import sys, corefnb.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            "I you he 's it Ada Mr. and the boat , . \" ' ( ) : said 🎉 A \n\n".split(" ")
        ),
        max_size=12,
    )
)
def test_any_text_resolves_and_renders(method, words):
    result = cn.resolve(text := " ".join(words), method)
    assert all(text[m.start : m.end] == m.text for chain in result for m in chain)
    shown = re.sub(r"<style>.*?</style>|<sub>.*?</sub>|<[^>]*>", "", result._repr_html_())
    assert unescape(shown) == text
    assert result.edits() or result.resolved() == text


@pytest.mark.parametrize("method", ["cardie-wagstaff", "refined", "learned"])
def test_gold_annotation_is_ignored_unless_asked_for(method):
    doc = cn.sample("fiction_lighthouse")
    assert cn.resolve(doc, method).chains == cn.resolve(doc.with_chains([]), method).chains
    given = cn.resolve(doc, method, gold_mentions=True, scheme="gum")
    assert given.document.mentions == doc.mentions


def test_json_loads_again():
    result = cn.resolve("Zoë sold her boat. It leaked.")
    back = cn.Result.from_json(result.to_json())
    assert (back, back.chains, back.resolved()) == (result, result.chains, result.resolved())
    assert back.to_frame().equals(result.to_frame())


def test_resolve_many_streams():
    def texts_then_trouble():
        yield ADA
        raise AssertionError("read too far")

    assert texts(next(cn.resolve_many(texts_then_trouble()))) == [["Ada", "her"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "no method 'best'"),
        ({"raduis": 4}, "no option 'raduis'"),
        ({"scheme": "muc"}, "no scheme"),
        ({"threshold": 2}, "from 0 to 1"),
        ({"method": "hc-c", "radius": float("nan")}, "radius must be"),
        ({"genders": {"Ada": "x"}}, "not a gender"),
        ({"aliases": ["Ada", "Bo"]}, "groups of names"),
        ({"speakers": ["a", "b"]}, "each of the 1 sentences"),
        ({"gold_mentions": True}, "no gold mentions"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(cn.CorefError, match=message):
        cn.resolve(ADA, **options)


@pytest.mark.parametrize("method", ["refined", "learned"])
def test_what_the_user_says_wins(method):
    def chains(text, **hints):
        return texts(cn.resolve(text, method, **hints))

    assert chains("Mr. Hale left. Bobby stayed.", aliases={"Mr. Hale": ["Bobby"]}) == [
        ["Mr. Hale", "Bobby"]
    ]
    assert chains("Ann Lee left. Lee stayed.", aliases=[["Ann Lee"], ["Lee"]]) == []
    text = "John met Mary. She smiled."
    assert chains(text) == [["Mary", "She"]]
    assert chains(text, genders={"John": "she", "Mary": "he"}) == [["John", "She"]]
    said = "I sold my boat. I want a car. I regret that."
    assert chains(said, speakers=["A", "B", "A"])[0] == ["I", "my", "I"]


def test_users_text_stays_text_in_html(tmp_path):
    result = annotated('[<script>alert("x")</script>|1] costs $x$, and [it|1] is <b>.')
    result.save_html(path := tmp_path / "page.html")
    page = path.read_text()
    assert "<script" not in page and "<b>" not in page and "$x$" not in page
