"""The chapters, the manual and the API reference as one site, which needs no network."""

import inspect
import posixpath
import re
import warnings
from collections.abc import Iterable, Mapping
from copy import deepcopy
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.util.console import strip_escape_sequences
from sphinx.util.docutils import docutils_namespace, patch_docutils

import corefnb
from corefnb.errors import CorefWarning
from corefnb.study import ROOT

_HERE = Path(__file__).parent
# The sidebar, after the chapters. A page of `docs/` that is not named here ends the manual.
_BACKGROUND = "docs/glossary docs/history docs/readings".split()
_MANUAL = "README docs/usage docs/command-line docs/resolved-text docs/characters".split()
_ABOUT = "docs/development CHANGELOG NOTICE".split()
_UNUSED = (".map", ".mo", ".po")  # the theme's source maps and translations
_RELATIVE_LINK = re.compile(r"\[([^\[\]]*)\]\(([\w./-]+)(#[\w-]*)?\)")


def _manual() -> list[str]:
    """The Markdown pages and their pictures, by their paths in the repository."""
    paths = [*ROOT.glob("docs/*.md"), *ROOT.glob("docs/*.png")]
    return ["README.md", "CHANGELOG.md", "NOTICE.md", *sorted(f"docs/{p.name}" for p in paths)]


def _relinked(markdown: str, folder: str, sources: Iterable[str]) -> str:
    """Links are written for the repository. In the book the chapters sit at the top, and a link
    to any file that the book lacks is plain text."""

    def relink(link: re.Match[str]) -> str:
        label, path, anchor = link.groups("")
        target = posixpath.normpath(posixpath.join(folder, path)).removeprefix("notebooks/")
        return f"[{label}](/{target}{anchor})" if target in sources else label

    return _RELATIVE_LINK.sub(relink, markdown)


def _chapter(notebook: Any, sources: Iterable[str]) -> str:
    """The theme has its own navigation, so the notebook's closing link is left out."""
    notebook = deepcopy(notebook)
    notebook.cells = [c for c in notebook.cells if "navigation" not in c.metadata.get("tags", ())]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _relinked(cell.source, "notebooks", sources)
    return str(nbformat.writes(notebook))


def _index(notebooks: Mapping[str, Any], pages: list[str]) -> str:
    """A notebook opens with its title and then one line of summary."""
    contents = []
    for name, notebook in notebooks.items():
        title, summary = notebook.cells[0].source.removeprefix("# ").split("\n\n")[:2]
        contents.append(f"**[{title}]({name}.ipynb)**\\\n{summary.strip('*')}")
    others = [page for page in pages if page not in (*_BACKGROUND, *_MANUAL, *_ABOUT)]
    parts = {
        "Chapters": [*notebooks],
        "Background": _BACKGROUND,
        "Manual": [*_MANUAL, *others, "api"],
        "About": _ABOUT,
    }
    for caption, names in parts.items():
        listed = "\n".join(name for name in names if name in (*notebooks, *pages, "api"))
        listed = listed.replace("README", "Getting started <README>")
        contents.append(f"```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{listed}\n```")
    return "\n\n".join([(_HERE / "index.md").read_text(encoding="utf-8"), *contents])


def _reference() -> str:
    """Every exported name, from its docstring."""
    entries = ["API reference\n=============\n\nEvery name that ``import corefnb`` gives."]
    for name in corefnb.__all__:
        value = getattr(corefnb, name)
        if inspect.isclass(value):
            fields = ",".join(getattr(value, "_fields", ()))  # listed as parameters already
            entries.append(
                f".. autoclass:: corefnb.{name}\n   :members:\n   :exclude-members: {fields}"
            )
        elif callable(value):
            entries.append(f".. autofunction:: corefnb.{name}")
        else:
            entries.append(
                f".. py:data:: corefnb.{name}\n\n{indent(inspect.getdoc(value) or '', '   ')}"
            )
    return "\n\n".join(entries)


def _write_sources(notebooks: Mapping[str, Any], folder: Path) -> None:
    manual = _manual()
    pages = [name.removesuffix(".md") for name in manual if name.endswith(".md")]
    sources = [*manual, *(f"{name}.ipynb" for name in notebooks)]
    texts = {"index.md": _index(notebooks, pages), "api.rst": _reference()}
    texts |= {f"{name}.ipynb": _chapter(notebook, sources) for name, notebook in notebooks.items()}
    (folder / "docs").mkdir(parents=True)
    for name in manual:
        if name.endswith(".md"):
            markdown = (ROOT / name).read_text(encoding="utf-8")
            texts[name] = _relinked(markdown, posixpath.dirname(name), sources)
        else:
            (folder / name).write_bytes((ROOT / name).read_bytes())
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")


def build(notebooks: Mapping[str, Any]) -> dict[str, bytes]:
    """The site's files, by relative path. Sphinx's complaints become one `CorefWarning`."""
    complaints = StringIO()
    with TemporaryDirectory() as scratch, patch_docutils(_HERE), docutils_namespace():
        source, site, work = (Path(scratch, name) for name in ("source", "site", "work"))
        _write_sources(notebooks, source)
        Sphinx(source, _HERE, site, work, "html", status=None, warning=complaints).build()
        paths = sorted(
            path for path in site.rglob("*") if path.is_file() and path.suffix not in _UNUSED
        )
        files = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
    if found := strip_escape_sequences(complaints.getvalue()).replace(str(source), ""):
        warnings.warn(found, CorefWarning, stacklevel=2)
    return files
