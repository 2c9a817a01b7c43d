"""Student and solution versions of each assignment, from one source notebook."""

import re
from pathlib import Path

import nbformat

from corefnb.course.tasks import EDITION
from corefnb.errors import CorefError
from corefnb.study import NOTEBOOKS
from corefnb.text.files import replacing

_SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION", re.M | re.S)


def write_all(out: Path, solutions: bool = False) -> list[Path]:
    """Never over an existing notebook, which may hold somebody's work."""
    targets = {
        out / source.name: source for source in sorted(NOTEBOOKS.glob("assignments/*.ipynb"))
    }
    if taken := [target for target in targets if target.exists()]:
        raise CorefError(f"{taken[0]}: already exists; choose another folder")
    for target, source in targets.items():
        notebook = nbformat.read(source, 4)
        notebook.metadata["corefnb"] = {"edition": EDITION}
        for cell in notebook.cells:
            blank = r"\1raise NotImplementedError  # replace this line with your code"
            cell.source = _SOLUTION.sub(r"\2" if solutions else blank, cell.source)
        with replacing(target) as file:
            nbformat.write(notebook, file)
    return list(targets)
