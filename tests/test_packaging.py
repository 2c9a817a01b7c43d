"""What the package and its chapters import is declared, and what is declared is pinned."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import nbformat

from corefnb.study import NOTEBOOKS, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def names(requirements):
    return {re.match(r"[\w-]*", line)[0].lower().replace("_", "-") for line in requirements}


def test_every_import_is_declared():
    code = [path.read_text(encoding="utf-8") for path in ROOT.glob("corefnb/**/*.py")]
    for path in NOTEBOOKS.glob("[0-9]*.ipynb"):
        code += [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    statement = r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?$)"
    imported = {"".join(found) for found in re.findall(statement, "\n".join(code), re.M)}
    assert {"numpy", "papermill"} <= imported
    declared = names(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["spacy"])
    providers = packages_distributions()
    for module in imported - sys.stdlib_module_names - {"corefnb"}:
        assert names(providers.get(module, [module])) & declared, module


def test_every_dependency_is_pinned():
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    assert names(PROJECT["dependencies"]) <= names(pins)
