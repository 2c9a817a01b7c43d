"""The plain-Python functions that the chapters write, for later chapters and for the tests.

The page holds the only copy. Its cells that are tagged `definition` are read from the notebook.
"""

import ast
import json
from functools import cache
from typing import Any

from corefnb.errors import CorefError
from corefnb.study import NOTEBOOKS


def built_in(chapter: int, *names: str) -> list[Any]:
    """Functions that a chapter defines, by name. None of its examples is run.

    >>> merge, compatible = built_in(7, "merge", "compatible")
    >>> merge((0,), (2,), [(0,), (1,), (2,)])
    [(0, 2), (1,)]
    """
    defined = _definitions(chapter)
    if missing := [name for name in names if name not in defined]:
        raise CorefError(f"chapter {chapter} does not define {missing[0]!r} in a `definition` cell")
    return [defined[name] for name in names]


@cache
def _definitions(chapter: int) -> dict[str, Any]:
    path = next(NOTEBOOKS.glob(f"{chapter:02}_*.ipynb"), None)
    if path is None:
        raise CorefError(f"there is no chapter {chapter} in {NOTEBOOKS}")
    defined: dict[str, Any] = {"__name__": path.stem}
    for cell in json.loads(path.read_bytes())["cells"]:
        if "definition" in cell["metadata"].get("tags", ()):
            tree = ast.parse("".join(cell["source"]))
            tree.body = [statement for statement in tree.body if _defines(statement)]
            exec(compile(tree, f"<chapter {chapter}>", "exec"), defined)
    return defined


def _defines(statement: ast.stmt) -> bool:
    """An import, a function, or a line that borrows from an earlier chapter."""
    if isinstance(statement, ast.Assign):
        return ast.unparse(statement.value).startswith("built_in(")
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
