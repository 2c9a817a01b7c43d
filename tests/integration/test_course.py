"""Mark the solutions, blank and old handouts, plausible mistakes and badly behaved notebooks."""

import csv
import shutil
from functools import cache
from math import inf
from pathlib import Path

import nbformat
import pytest
from wrong_answers import HEAD_MATCHES, WRONG

from corefnb.cli import main
from corefnb.course import bake_off
from corefnb.course.feedback import check, examples, verdict
from corefnb.course.grading import grade_folder
from corefnb.course.handout import write_all
from corefnb.course.tasks import ASSIGNMENTS, TASKS
from corefnb.study import NOTEBOOKS
from corefnb.study.lessons import built_in

ANSWERED = Path(__file__).parents[1] / "stored" / "0.1.0" / "assignments"
SEED = "unknown to students"
BORROWED = """from corefnb.scoring import metrics as mine
def muc_recall(key, response):
    found, wanted, *_ = mine.muc(mine.Overlap(key, response))
    return found / wanted"""
HEAD_MATCH = f"def my_term(a, b):\n    return {HEAD_MATCHES[1]}"


@cache
def solutions():
    """The code of each function in the four notebooks."""
    paths = NOTEBOOKS.glob("assignments/*.ipynb")
    sources = [cell.source for path in paths for cell in nbformat.read(path, 4).cells]
    return {s[4 : s.index("(")]: s.rsplit("\n", 1)[0] for s in sources if s.startswith("def ")}


def written(name, old="", new=""):
    source, defined = solutions()[name], {"inf": inf}
    assert not old or source.count(old) == 1
    exec(solutions()["compatible"] + source.replace(old, new), defined)
    return defined[name]


@pytest.mark.parametrize("name", TASKS)
def test_wrong_versions_lose_the_marks(name):
    assert verdict(written(name), SEED).startswith("✓")
    assert len(WRONG[name]) >= 3
    for old, new in WRONG[name]:
        assert "\n  gave" in verdict(written(name, old, new), SEED), new


@pytest.mark.parametrize("name", TASKS)
def test_looking_up_the_practice_answers_fails(name):
    table = {repr(arguments): answer for arguments, answer in examples(name)}

    def lookup(*arguments):
        return table.get(repr(list(arguments)))

    lookup.__name__ = name
    assert (verdict(lookup)[0], verdict(lookup, SEED)[0]) == ("✓", "✗")


def test_no_chapter_writes_half_of_each_assignment():
    book = "".join(path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("*.ipynb"))
    for tasks in ASSIGNMENTS.values():
        new = {name: task.points for name, task in tasks.items() if task.edition > 1}
        assert sum(new.values()) == 10 and not any(f"def {name}(" in book for name in new)


def test_no_head_match_wins_the_bake_off():
    docs = bake_off.held_back()
    terms = [eval(f"lambda a, b: {line}") for line in HEAD_MATCHES]
    assert max(bake_off.f1(docs, bake_off.answer(t, docs)) for t in terms) < bake_off.bar(docs)


def test_feedback_shows_the_line_and_ends_with_the_verdict(capsys):
    def article(words):
        print("looking at", words, *range(50), sep="\n")
        return words[9]

    check(article)
    *printed, example, raised, expected, hint = capsys.readouterr().out.splitlines()
    assert len(printed) == 11 and printed[-1] == "  | 49"
    assert example.startswith("✗ article([") and "should give" in expected and "Hint" in hint
    assert "IndexError" in raised and raised.endswith("in article: return words[9]")


def test_feedback_notices_a_chapters_function():
    (theirs,) = built_in(2, "number")
    assert "calls 02_features.number" in verdict(theirs)

    assert (
        verdict(written("number", "is_sum =", "print(head); is_sum ="))
        == "✓ number passes (2 points)."
    )


@pytest.mark.parametrize(
    ("term", "said"),
    [(lambda a, b: print(a), "gave None, not a number"), (lambda a, b: a.hed, "a.hed")],
)
def test_practice_explains_a_broken_term(term, said, capsys):
    bake_off.practise(term)
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 5 and said in lines[-1]


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def grades(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    write_all(root / "blank")
    features, distance, scorers, fuzzy = write_all(root / "solved", solutions=True)
    shutil.copytree(ANSWERED, root / "old")

    def submit(name, handout, *more):
        """With more code at its end, its cells in reverse, and no metadata."""
        cells = [*nbformat.read(handout, 4).cells[::-1], *map(nbformat.v4.new_code_cell, more)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), root / f"{name}.ipynb")

    submit("trouble", distance, "1 / 0", "import os; os._exit(1)", "exit()")
    wrong = solutions()["article"].replace(*WRONG["article"][0])
    submit("wrong", features, wrong, "def number(head, kind):\n    return head[99]")
    submit("borrowed", scorers, BORROWED, "from corefnb.course.feedback import examples")
    submit("head match", fuzzy, HEAD_MATCH)
    submit("old head match", ANSWERED / fuzzy.name, HEAD_MATCH)
    (root / "=broken.ipynb").write_text("{")
    assert not main(["grade", str(root), "-o", str(root / "grades.csv")])
    return rows_of(root / "grades.csv")


@pytest.mark.parametrize(
    ("folder", "expected"),
    [("solved/", ("20", "20")), ("blank/", ("0", "20")), ("old/", ("10", "10"))],
)
def test_full_marks_and_none(grades, folder, expected):
    rows = [row for name, row in grades.items() if name.startswith(folder)]
    assert [(row["points"], row["out of"]) for row in rows] == [expected] * 4
    assert folder != "solved/" or not any(row["notes"] for row in rows)


@pytest.mark.parametrize(
    ("name", "lost", "notes"),
    [
        ("trouble", set(), ["ZeroDivisionError", "crash"]),
        ("wrong", {"article", "number"}, ["should give 'INDEF'", "2, in number: return head[99]"]),
        ("borrowed", {"muc_recall"}, ["muc_recall calls corefnb.scoring.metrics", "marker's own"]),
        ("head match", {"my_term"}, ["my_term: needs"]),
        ("old head match", set(), ["first-edition"]),
    ],
)
def test_a_fault_loses_its_own_marks_and_is_noted(grades, name, lost, notes):
    row = grades[f"{name}.ipynb"]
    marks = dict(mark.split() for mark in row["marks"].split("; "))
    assert {task for task, mark in marks.items() if mark.startswith("0/")} == lost
    assert all(note in row["notes"] for note in notes), row["notes"]


def test_an_endless_loop_costs_only_its_own_task(tmp_path):
    code = [solutions()["article"], "def number(head, kind):\n    while True: print(head)"]
    cells = [*map(nbformat.v4.new_code_cell, [*code, solutions()["is_proper_name"]])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "loops.IPYNB")
    grade_folder(tmp_path, tmp_path / "grades.csv", timeout=8)
    (row,) = rows_of(tmp_path / "grades.csv").values()
    assert row["points"] == "5" and "number: timeout" in row["notes"]


def test_the_seed_is_new_each_time_and_sets_the_same_examples_again(grades, tmp_path):
    (seed,) = {row["seed"] for row in grades.values()}
    assert "not a readable notebook" in grades["'=broken.ipynb"]["notes"]
    (tmp_path / "broken.ipynb").write_text("{")
    grade_folder(tmp_path, marks := tmp_path / "grades.csv")
    assert rows_of(marks)["broken.ipynb"]["seed"] not in (seed, "")

    cell = nbformat.v4.new_code_cell(solutions()["article"].replace(*WRONG["article"][0]))
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "again.ipynb")
    assert not main(["grade", str(tmp_path), "-o", str(marks), "--seed", seed])
    again = rows_of(marks)["again.ipynb"]
    example = next(note for note in again["notes"].split("; ") if note.startswith("article:"))
    assert again["seed"] == seed and example in grades["wrong.ipynb"]["notes"]
