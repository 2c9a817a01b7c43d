"""The public names explain themselves. Their examples are run as doctests."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

import corefnb as cn


def documented():
    """Each export, and each public method of an exported class."""
    for name in cn.__all__:
        yield pytest.param(export := getattr(cn, name), id=name)
        members = vars(export) if inspect.isclass(export) else {}
        for method, member in members.items():
            is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
            if is_method and not method.startswith("_"):
                yield pytest.param(getattr(export, method), id=f"{name}.{method}")


@pytest.mark.parametrize("export", list(documented()))
def test_a_docstring_has_every_parameter_and_an_example(export):
    prose, prompt, _ = (export.__doc__ or "").partition(">>> ")
    assert prose.strip() and prompt
    if inspect.isroutine(export):
        parameters = inspect.signature(export).parameters.keys() - {"self"}
        assert not [p for p in parameters if not re.search(rf"`{p}`|^[ *]*{p}:", prose, re.M)]


def test_editors_see_the_names_that_are_loaded_lazily():
    tree = ast.parse(Path(cn.__file__).read_text(encoding="utf-8"))
    (static,) = (node for node in tree.body if isinstance(node, ast.If))
    seen = {
        alias.name: getattr(import_module(line.module), alias.name)
        for line in static.body
        for alias in line.names
    }
    assert seen == {name: getattr(cn, name) for name in cn.__all__}
    assert dir(cn) == sorted(cn.__all__)


@pytest.mark.parametrize("name", ["features", "metric", "algorithms"])
def test_a_core_package_says_what_each_file_is(name):
    package = import_module(f"corefnb.{name}")
    files = sorted(module.name for module in iter_modules(package.__path__))
    assert (
        sorted(package.__all__) == sorted(re.findall(r"^- `(\w+)`", package.__doc__, re.M)) == files
    )
