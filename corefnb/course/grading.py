"""Mark submitted notebooks. Their functions run in a kernel; the answers are judged here."""

import json
import re
import secrets
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

import nbformat
from tqdm import tqdm

from corefnb.course import bake_off
from corefnb.course.feedback import call, examples, is_right
from corefnb.course.kernel import Kernel, kernel
from corefnb.course.tasks import ASSIGNMENTS, EDITION, TASKS
from corefnb.errors import CorefError
from corefnb.formats.table import as_csv
from corefnb.text.files import files_in, read_text, replacing

COLUMNS = ("file", "assignment", "points", "out of", "marks", "bake-off F1", "notes", "seed")
_READS_ANSWERS = re.compile(r"corefnb\.course\b.*\b(tasks|examples|held_back)\b")


class Mark(NamedTuple):
    points: int
    note: str = ""  # why points were lost
    borrowed: str = ""  # the function of the package that the answer called
    f1: float | str = ""


def grade_folder(
    folder: Path,
    output: Path,
    timeout: float = 60,
    held_back: str | None = None,
    seed: str | None = None,
) -> int:
    """Everyone gets the same examples, from a `seed` that by default is drawn now."""
    seed = seed or "".join(secrets.choice(ascii_lowercase) for _ in range(12))  # never a number
    submissions = [
        path for path in files_in(folder) if path.suffix.lower() == ".ipynb" and path.is_file()
    ]
    if not submissions:
        raise CorefError(f"{folder}: no notebooks here")
    if output.suffix.lower() == ".ipynb":
        raise CorefError(f"{output}: the marks are a CSV file, and must not replace a notebook")
    held_back = (
        str(Path(held_back).resolve()) if held_back and Path(held_back).exists() else held_back
    )
    _bar(held_back, 1)  # a missing or unannotated corpus should stop us now
    with replacing(output) as file:
        file.write(as_csv([COLUMNS]))
        for path in tqdm(submissions, "Marking", disable=None, leave=False):
            name = path.relative_to(folder).as_posix() if folder.is_dir() else path.name
            row = {"file": name, "seed": seed} | grade(path, timeout, held_back, seed)
            file.write(as_csv([[row.get(column, "") for column in COLUMNS]]))
    return len(submissions)


def grade(path: Path, timeout: float, held_back: str | None, seed: str) -> dict[str, Any]:
    try:
        notebook = nbformat.reads(read_text(path), 4)
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        code = "\n".join(cells)
    except Exception as error:  # nbformat raises many kinds, and one file must not stop the rest
        return {"points": 0, "notes": f"not a readable notebook: {error}"[:200]}
    defined = set(re.findall(r"^(?:def )?(\w+)", code, re.M))
    assignment = max(ASSIGNMENTS, key=lambda name: len(defined & ASSIGNMENTS[name].keys()))
    if defined.isdisjoint(tasks := ASSIGNMENTS[assignment]):
        return {"points": 0, "notes": "defines no function of any assignment"}
    # Some editors drop a notebook's metadata, and some students drop its checks.
    checked = [task.edition for name, task in tasks.items() if f"check({name})" in code]
    edition = EDITION if "corefnb" in notebook.get("metadata", ()) else max(checked, default=1)
    possible = {name: task.points for name, task in tasks.items() if task.edition <= edition}
    with kernel(timeout) as running:
        notes = _run_cells(running, cells)
        marks = {name: _mark(running, name, seed) for name in possible}
        if assignment == "4_fuzzy":
            marks["my_term"] = _bake_off(running, held_back, edition)
            possible["my_term"] = bake_off.POINTS
    notes += ["a first-edition handout"] * (edition == 1)
    notes += ["imports the marker's own answers"] * bool(_READS_ANSWERS.search(code))
    notes += [f"{name} calls {mark.borrowed}" for name, mark in marks.items() if mark.borrowed]
    notes += [f"{name}: {mark.note}" for name, mark in marks.items() if mark.note]
    # The first handouts did not say that calling the package earns nothing.
    points = {name: 0 if m.borrowed and edition > 1 else m.points for name, m in marks.items()}
    return {
        "assignment": assignment,
        "points": sum(points.values()),
        "out of": sum(possible.values()),
        "marks": "; ".join(f"{name} {points[name]}/{possible[name]}" for name in marks),
        "bake-off F1": marks.get("my_term", Mark(0)).f1,
        "notes": "; ".join(notes),
    }


def _run_cells(running: Kernel, cells: list[str]) -> list[str]:
    """A cell that raises may be merely out of order, so it gets a second turn. So do the cells
    after it, or a draft would replace the function that the student wrote further down."""
    statuses, again = [running.run(cell) for cell in cells], False
    for index, cell in enumerate(cells):
        if statuses[index] not in ("timeout", "crash") and (again or statuses[index] != "ok"):
            statuses[index], again = running.run(cell), True
    return [f"code cell {n}: {status}" for n, status in enumerate(statuses, 1) if status != "ok"]


def _ask(running: Kernel, module: str, question: str) -> tuple[Any, str, str]:
    """The answers, what went wrong and what was borrowed: a `Trial.report` from the kernel."""
    status, report = running.value(
        f"__import__('importlib').import_module('corefnb.course.{module}').{question}"
    )
    if status != "ok":
        return None, status, ""
    return report["answers"], report["problem"], report["borrowed"]


def _mark(running: Kernel, name: str, seed: str) -> Mark:
    """The kernel is sent the arguments alone: neither the seed nor the answers."""
    drawn = examples(name, seed)
    given = f"__import__('json').loads({json.dumps([arguments for arguments, _ in drawn])!r})"
    answers, problem, borrowed = _ask(running, "trial", f"on_examples({name}, {given})")
    if problem:
        return Mark(0, problem, borrowed)
    for (arguments, expected), answer in zip(drawn, answers, strict=True):
        if not is_right(name, answer, expected):
            return Mark(0, f"{call(name, arguments)} should give {expected!r}", borrowed)
    return Mark(TASKS[name].points, "", borrowed)


_documents = cache(bake_off.held_back)


@cache
def _bar(held_back: str | None, edition: int) -> float:
    return bake_off.bar(_documents(held_back), edition)


def _bake_off(running: Kernel, held_back: str | None, edition: int) -> Mark:
    found, problem, borrowed = _ask(running, "bake_off", f"entry(my_term, {held_back!r})")
    if problem:
        return Mark(0, problem, borrowed)
    f1, bar = bake_off.f1(_documents(held_back), found), _bar(held_back, edition)
    if f1 < bar:
        return Mark(0, f"needs {bar:.2f}", borrowed, round(f1, 2))
    return Mark(bake_off.POINTS, "", borrowed, round(f1, 2))
