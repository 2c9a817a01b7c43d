"""The chapters that build things: their prose, their answers, and a reader's own sentences."""

import ast
import json
import re
from base64 import b64decode
from html import unescape

import matplotlib.pyplot as plt
import pytest

import corefnb as cn
from corefnb.study import NOTEBOOKS
from corefnb.study.lessons import built_in
from corefnb.views import charts, plots, score_plots

# What each chapter's prose says of the examples that a reader may replace. The page cannot assert
# these, and nbval would forget them whenever the outputs were refreshed.
SAID = {
    1: ["{Ada Marsh, She, her} {a boat, it} {Robert Smith, Smith} {the coast} {the boat}"],
    2: ["jump/NN", "[his] [pay jump] [20%]"],
    3: ["0 The chairman and 2 He, 2.50", "a boat | The boat", "the red car | the blue car"],
    4: [
        "Ellen Marsh … her: 4.5",
        "the lawyer | the plumber | He",
    ],
    5: [],
    7: [
        "11.5:\n  {Robert Smith, Smith} {Anna Jones} {he, he} {her} {a baker} {The widow}",
        "{he, he} {her, She} {Smith, a baker, The widow}",
        "20:\n  {Robert Smith, he, Smith, a baker, he} {Anna Jones, her, The widow, She}",
    ],
    8: [
        "0.7:\n  {Robert Smith, Anna Jones, Smith, a baker, The widow} {he, he} {her, She}",
        "Mary Smith | Robert Smith | Smith",
    ],
    9: [
        "{Robert Smith, he, Smith, he} {Anna Jones, her, a baker, The widow, She}",
        "After 3 merges: 2 he has 1, 3 her has 1, 8 She has 1, 9 he has 1",
        "Robert Smith | his | Smith",
        "associates | customers",
        "Shinkle | he",
    ],
    10: [
        "HC-V: {Robert Smith, he, Smith, he} {Anna Jones, her, a baker, The widow, She}",
        "{a lamp, a kettle, the car} {some boots, the gloves}",
        "The lawyer | the plumber | The judge",
    ],
    15: [],
    16: [],
}
OWN = {
    "no mention": "Go away.",
    "a pronoun": "She left.",
    "no pronoun": "Ada paid $5 for $4 of rope.",
    "long": cn.sample("news_merger").text[:900].rpartition(". ")[0] + ".",
}


def cells(chapter, kind):
    (path,) = NOTEBOOKS.glob(f"{chapter:02}_*.ipynb")
    found = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in found if cell["cell_type"] == kind]


class Replace(ast.NodeTransformer):
    """Put a reader's text for every example sentence, but those that are named in capitals."""

    def __init__(self, text):
        self.text, self.count = text, 0

    def visit_FunctionDef(self, node):
        return node

    def visit_Assign(self, node):
        return node if ast.unparse(node.targets[0]).isupper() else self.generic_visit(node)

    def visit_Constant(self, node):
        if isinstance(node.value, str) and re.fullmatch(r'(\S+ ){3,}\S+\."?', node.value):
            node.value, self.count = self.text, self.count + 1
        return node


@pytest.fixture
def run(monkeypatch):
    """Run a chapter's code here, printing each cell's value and each plot's alternative text."""

    def show(fig, alt):
        plt.close(fig)
        print(alt)

    for module in (plots, score_plots, charts):
        monkeypatch.setattr(module, "show", show)

    def run(chapter, replace=None):
        names = {"display": print}
        for source in cells(chapter, "code"):
            tree = replace.visit(ast.parse(source)) if replace else ast.parse(source)
            exec(compile(ast.Interactive(tree.body), f"<chapter {chapter}>", "single"), names)
        return names

    return run


@pytest.mark.parametrize("chapter", SAID)
def test_the_prose_and_every_answer_are_true(chapter, run, capsys):
    names, shown = run(chapter), capsys.readouterr().out
    assert [said for said in SAID[chapter] if said not in shown] == []
    answers = re.findall(r"<details>(.*?)</details>", "".join(cells(chapter, "markdown")), re.S)
    assert answers
    for answer in answers:
        (code,) = re.findall(r"```python\n(.*?)```", answer, re.S)
        assert "assert" in code
        exec(code, dict(names))


@pytest.mark.parametrize("text", OWN)
@pytest.mark.parametrize("chapter", sorted(SAID.keys() - {5, 16}))  # letters, and marked text
def test_a_readers_own_text_crashes_no_cell(chapter, text, run):
    run(chapter, replace := Replace(OWN[text]))
    assert replace.count


def test_no_cell_is_long():
    assert max(len(code.splitlines()) for n in SAID for code in cells(n, "code")) <= 20


def test_a_long_text_keeps_the_numbers_in_its_matrix(monkeypatch):
    drawn = []
    monkeypatch.setattr(plots, "show", lambda fig, alt: drawn.append(fig.axes[0]))
    plots.distance_matrix(d := cn.distances(cn.extract_mentions(OWN["long"])))
    plt.close()
    assert len(drawn[0].texts) == plots.MOST**2
    assert f"the first {plots.MOST} of {len(d.mentions)}" in drawn[0].get_title()


def test_a_whole_story_is_too_tall_to_draw(capsys):
    found = cn.greedy(cn.distances(cn.extract_mentions("Ada sold her boat. " * 101)))
    plots.merges(found)
    plots.dendrogram(found)
    assert capsys.readouterr().out.count(f"{plots.TALLEST} mentions") == 2


def test_a_plot_reaches_a_notebook_as_a_picture_with_its_text(monkeypatch):
    sent = []
    monkeypatch.setattr(plots, "get_ipython", lambda: "a kernel")
    monkeypatch.setattr(plots, "display", lambda bundle, raw: sent.append(bundle))
    plots.merges(cn.greedy(cn.distances(cn.extract_mentions("AT&T paid $5, then $5."))))
    alt, png = re.search(r'<img alt="([^"<]*)".*base64,(.*?)"', sent[0]["text/html"]).groups()
    assert unescape(alt) == sent[0]["text/plain"]
    assert "{AT&amp;T} {$5, $5}" in alt
    assert b64decode(png).startswith(b"\x89PNG")


def test_borrowing_what_no_chapter_wrote():
    with pytest.raises(cn.CorefError, match="chapter 7 does not define 'mentions'"):
        built_in(7, "mentions")
    with pytest.raises(cn.CorefError, match="no chapter 99"):
        built_in(99, "merge")
