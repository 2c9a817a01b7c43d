"""Mark submitted notebooks. Their functions run in a kernel; the answers are judged here."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from tqdm import tqdm

from corefnb.course import bake_off
from corefnb.course.feedback import examples, is_right
from corefnb.course.kernel import Kernel, kernel
from corefnb.course.tasks import ASSIGNMENTS, TASKS
from corefnb.errors import CorefError
from corefnb.formats.table import as_csv
from corefnb.text.files import files_in, read_text, replacing

COLUMNS = ("file", "assignment", "points", "out of", "marks", "bake-off F1", "notes")
SEED = 1  # other examples than those that `check` shows


def grade_folder(
    folder: Path, output: Path, timeout: float = 60, held_back: str | None = None
) -> int:
    submissions = [path for path in files_in(folder) if path.suffix == ".ipynb" and path.is_file()]
    if not submissions:
        raise CorefError(f"{folder}: no notebooks here")
    if output.suffix == ".ipynb":
        raise CorefError(f"{output}: the marks are a CSV file, and must not replace a notebook")
    held_back = (
        str(Path(held_back).resolve()) if held_back and Path(held_back).exists() else held_back
    )
    _baseline(held_back)  # a missing corpus should stop us now
    with replacing(output) as file:
        file.write(as_csv([COLUMNS]))
        for path in tqdm(submissions, "Marking", disable=None, leave=False):
            row = {
                "file": path.relative_to(folder).as_posix() if folder.is_dir() else path.name
            } | grade(path, timeout, held_back)
            file.write(as_csv([[row.get(column, "") for column in COLUMNS]]))
    return len(submissions)


def grade(path: Path, timeout: float, held_back: str | None = None) -> dict[str, Any]:
    try:
        cells = [
            cell.source
            for cell in nbformat.reads(read_text(path), 4).cells
            if cell.cell_type == "code"
        ]
    except (
        Exception
    ) as error:  # nbformat raises many kinds, and one bad file must not stop the rest
        return {"points": 0, "notes": f"not a readable notebook: {error}"[:200]}
    defined = set(re.findall(r"^(?:def )?(\w+)", "\n".join(cells), re.M))
    assignment = max(ASSIGNMENTS, key=lambda name: len(defined & ASSIGNMENTS[name].keys()))
    if defined.isdisjoint(ASSIGNMENTS[assignment]):
        return {"points": 0, "notes": "defines no function of any assignment"}
    row: dict[str, Any] = {"assignment": assignment}
    with kernel(timeout) as running:
        notes = _run_cells(running, cells)
        marks = {name: _mark(running, name, notes) for name in ASSIGNMENTS[assignment]}
        possible = {name: TASKS[name].points for name in marks}
        if assignment == "4_fuzzy":
            marks["my_term"], row["bake-off F1"] = _bake_off(running, held_back, notes)
            possible["my_term"] = bake_off.POINTS
    detail = "; ".join(f"{name} {marks[name]}/{possible[name]}" for name in marks)
    return row | {
        "points": sum(marks.values()),
        "out of": sum(possible.values()),
        "marks": detail,
        "notes": "; ".join(notes),
    }


def _run_cells(running: Kernel, cells: list[str]) -> list[str]:
    """Cells that raise get a second turn at the end, in case they were merely out of order."""
    statuses = [running.run(cell) for cell in cells]
    statuses = [
        running.run(cell) if s == "error" else s for cell, s in zip(cells, statuses, strict=True)
    ]
    return [
        f"code cell {number}: {status}"
        for number, status in enumerate(statuses, 1)
        if status != "ok"
    ]


def _mark(running: Kernel, name: str, notes: list[str]) -> int:
    arguments, expected = zip(*examples(name, SEED), strict=True)
    status, answers = running.value(
        f"[{name}(*given) for given in __import__('json').loads({json.dumps(arguments)!r})]"
    )
    if status != "ok":
        notes.append(f"{name}: {status}")
        return 0
    return TASKS[name].points * all(
        is_right(name, *pair) for pair in zip(answers, expected, strict=True)
    )


@cache
def _baseline(held_back: str | None) -> float:
    return bake_off.baseline(bake_off.held_back(held_back))


def _bake_off(running: Kernel, held_back: str | None, notes: list[str]) -> tuple[int, float | str]:
    module = "__import__('importlib').import_module('corefnb.course.bake_off')"
    status, found = running.value(f"{module}.answer(my_term, {module}.held_back({held_back!r}))")
    if status != "ok":
        notes.append(f"my_term: {status}")
        return 0, ""
    f1 = bake_off.f1(bake_off.held_back(held_back), found)
    return bake_off.POINTS * (f1 >= _baseline(held_back) + bake_off.NEEDED), round(f1, 2)
