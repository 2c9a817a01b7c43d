"""Grade the solutions, the blank handouts, plausible mistakes and badly behaved notebooks."""

import csv

import nbformat
import pytest

from corefnb.course.feedback import check
from corefnb.course.grading import grade_folder
from corefnb.course.handout import write_all

# The assignment, a change to its solution, and the tasks that should then lose their marks.
MISTAKES = [
    ("1_features", "words[0].lower(), ", "words[0], ", {"article"}),
    ("1_features", ' and word not in ("The", "A", "An")', "", {"is_proper_name"}),
    ("2_distance", "] < radius", "] <= radius", {"cluster"}),
    ("2_distance", "reversed(range(j))", "range(j)", {"cluster"}),
    ("2_distance", "strict=True) if value]", "strict=True)]", {"total_distance"}),
    ("3_scorers", "for n in overlaps if n)", "for n in overlaps)", {"muc_recall"}),
    ("3_scorers", "** 2 / len(k)", "** 2 / len(r)", {"bcubed_recall"}),
    ("4_fuzzy", "abs(x - y)", "x - y", {"similar"}),
    ("4_fuzzy", "def my_term(a, b):", "def my_term(a, b):\n    return 0", {"my_term"}),
    ("1_features", "    is_sum =", "    while True:\n        pass\n    is_sum =", {"number"}),
]
TROUBLE = {
    "raises": "1 / 0",
    "loops": "while True: print('x')",
    "dies": "import os; os._exit(1)",
    "quits": "exit()",
}


@pytest.fixture(scope="module")
def grades(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    write_all(root / "blank")
    solutions = {path.stem: path for path in write_all(root / "solved", solutions=True)}
    for number, (name, old, new, _) in enumerate(MISTAKES):
        notebook = nbformat.read(solutions[name], 4)
        assert sum(cell.source.count(old) for cell in notebook.cells) == 1
        for cell in notebook.cells:
            cell.source = cell.source.replace(old, new)
        nbformat.write(notebook, root / f"mistake{number}.ipynb")
    notebook = nbformat.read(solutions["2_distance"], 4)
    for name, code in TROUBLE.items():
        cells = [*notebook.cells[:4], nbformat.v4.new_code_cell(code), *notebook.cells[4:]]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), root / f"{name}.ipynb")
    nbformat.write(nbformat.v4.new_notebook(cells=notebook.cells[::-1]), root / "reversed.ipynb")
    (root / "=broken.ipynb").write_text("{")
    grade_folder(root, root / "grades.csv", timeout=8)
    return {row["file"]: row for row in csv.DictReader((root / "grades.csv").open())}


@pytest.mark.parametrize(("folder", "points"), [("solved/", "10"), ("blank/", "0")])
def test_full_marks_and_none(grades, folder, points):
    rows = [row for name, row in grades.items() if name.startswith(folder)]
    assert [(row["points"], row["out of"]) for row in rows] == [(points, "10")] * 4


@pytest.mark.parametrize("number", range(len(MISTAKES)))
def test_a_mistake_loses_its_own_marks(grades, number):
    marks = dict(mark.split() for mark in grades[f"mistake{number}.ipynb"]["marks"].split("; "))
    assert {task for task, mark in marks.items() if mark.startswith("0/")} == MISTAKES[number][3]


def test_trouble_costs_nothing_else(grades):
    assert {grades[f"{name}.ipynb"]["points"] for name in (*TROUBLE, "reversed")} == {"10"}
    assert "not a readable notebook" in grades["'=broken.ipynb"]["notes"]


def test_feedback_shows_the_example_and_a_hint(capsys):
    def article(words):
        return "NONE"

    check(article)
    out = capsys.readouterr().out
    assert "article([" in out and "gave 'NONE'" in out and "should give" in out and "Hint" in out
