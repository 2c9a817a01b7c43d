"""The views' markup, the comparison's marks and the playground. Chromium has its own tests."""

from html.parser import HTMLParser

import pytest

import corefnb as cn
from corefnb.document import Span
from corefnb.formats import parse
from corefnb.methods import METHODS
from corefnb.playground import playground
from corefnb.scoring import metrics
from corefnb.views import differences, highlights


def key(marked):
    return parse(marked, "marked")[0]


def found(marked):
    return cn.Result(key(marked), "a method")


class Reading(HTMLParser):
    """The words of a view, without its numbers and style sheet. Its tags must nest."""

    def __init__(self, html):
        super().__init__()
        self.text, self.open, self.mentions = "", [], []
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.open.append(tag)
        self.mentions += [dict(attributes)] * (tag == "u")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += "" if {"sub", "style"} & set(self.open) else data


@pytest.mark.parametrize("block", [10, 4000])
def test_every_character_is_shown_once(block, monkeypatch):
    monkeypatch.setattr(highlights, "BLOCK", block)
    crossing = cn.Document.from_tokens([["<a", "&", '"b"'], ["$c$", "d>"]]).with_chains(
        [[Span(0, 2), Span(2, 4)], [Span(1, 3)] * 2]
    )
    for doc in [crossing, *cn.read("samples")]:
        assert Reading(highlights.Highlights(cn.Result(doc), {}).text()).text == doc.text


def test_numbers_stand_apart_without_css():
    view = found("[Ada|1] saw [a dog|2], [the dog of [hers|1]|2].")._repr_html_()
    assert "hers<sub>[1]</sub></u>" in view and view.count("<sub>[2]</sub>") == 2


def test_the_largest_chains_have_colours_of_their_own():
    sizes = [2] * 15 + [3] * 10
    view = found(" ".join(f"[w|{n}]" for n, size in enumerate(sizes) for _ in range(size)))
    styles = [m["style"] for m in Reading(view._repr_html_()).mentions]
    small, large = set(styles[:30]), set(styles[30:])
    assert len(large) == 10 and not small & large


@pytest.mark.parametrize(
    ("response", "marked"),
    [
        ("[Ada|1] met [Eve|2]. [She|1] left.", []),
        ("[Ada|1] met [Eve|2]. [She|2] left.", ["[1 ✗]"]),
        ("[Ada|1] met [Eve|2]. [She|3] left.", ["[missed]"]),
        ("[Ada|1] met [Eve|2]. She left.", ["[missed]"]),
    ],
)
def test_only_the_wrong_side_is_marked(response, marked):
    gold = key("[Ada|1] met [Eve|2]. [She|1] left.")
    for sides, wrong in [((found(response), gold), 0), ((gold, found(response)), 1)]:
        columns = cn.compare(*sides).split("<b>")[1:]
        assert ' wrong"' not in columns[1 - wrong]
        assert columns[wrong].count(' wrong"') == len(marked)
        assert all(f"She<sub>{label}</sub>" in columns[wrong] for label in marked)


def test_of_two_methods_neither_is_called_wrong():
    one, other = (found(f"[Ada|1] met [Eve|2]. [She|{n}] left.") for n in (1, 2))
    view = cn.compare(one, other)
    assert view.count("≠]</sub>") == 2 and "✗" not in view


def test_the_marks_are_the_links_that_muc_counts():
    gold = cn.sample("news_merger")
    response = cn.resolve(gold, "any-word", gold_mentions=True).document
    for one, other in [(gold, response), (response, gold)]:
        made, needed, *_ = metrics.muc(metrics.Overlap(one.chains, other.chains))
        assert len(list(differences.unshared(one, other))) == needed - made > 0


def test_the_playground_starts_each_method_at_its_default_and_says_when_it_works():
    text = cn.sample("news_merger").text[:600]
    _, controls, view = playground(text).children
    choice, radius, threshold, status = controls.children
    said = []
    status.observe(lambda change: said.append(change.new), "value")
    for method in METHODS:
        radius.value, threshold.value = 25, 1
        said.clear()
        choice.value = method
        assert view.value == cn.resolve(text, method)._repr_html_()
        assert said == ["Working…", ""]
