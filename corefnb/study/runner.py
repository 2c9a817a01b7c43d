"""Run the notebooks in order with papermill."""

from hashlib import sha256
from math import isfinite
from pathlib import Path
from typing import Any

import nbformat
import papermill
from tqdm import tqdm

from corefnb.errors import CorefError
from corefnb.study import NOTEBOOKS, corpora, edition
from corefnb.study.counts import STAND_INS
from corefnb.text.files import read_text, write_text


def chapters() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))


def _declared(path: Path) -> set[str]:
    cells = nbformat.read(path, 4).cells
    has_any = any("parameters" in cell.metadata.get("tags", ()) for cell in cells)
    return set(papermill.inspect_notebook(str(path))) if has_any else set()


def checked(parameters: dict[str, str]) -> dict[str, Any]:
    """Typed values. Mistakes are refused now, and not after several notebooks have run."""
    known, values = sorted(set().union(*map(_declared, chapters()))), dict[str, Any](parameters)
    for name, value in parameters.items():
        if name not in known:
            raise CorefError(f"no notebook has a parameter {name!r}; they have {', '.join(known)}")
        if name == "radius":
            try:
                values[name] = float(value)
            except ValueError:
                values[name] = -1
            if not (isfinite(values[name]) and values[name] >= 0):
                raise CorefError(f"the radius must be a number from 0 upwards, not {value}")
        elif name == "corpus" or value not in STAND_INS:
            corpora.load(value)
    return values


def normalised(notebook: Any) -> Any:
    """Without timings, versions or widget state, so that a rerun changes nothing."""
    notebook.metadata = {
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        for output in cell.get("outputs", ()):
            if output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None):
                output.data["text/plain"] = "(The playground appears here in JupyterLab.)"
    return nbformat.from_dict(notebook)


def _execute(path: Path, parameters: dict[str, Any]) -> Any:
    own = {name: value for name, value in parameters.items() if name in _declared(path)}
    try:
        done = papermill.execute_notebook(
            str(path),
            None,
            own,
            kernel_name="python3",
            progress_bar=False,
            extra_arguments=["--log-level=CRITICAL"],
        )
    except papermill.PapermillExecutionError as error:
        raise CorefError(f"{path.name}: cell {error.exec_count}: {error.evalue}") from error
    return normalised(done)


def _fingerprint(notebook: Any) -> str:
    return sha256("".join(cell.source for cell in notebook.cells).encode()).hexdigest()


def _refuse_edited(out: Path) -> None:
    """A notebook that we wrote carries the fingerprint of its cells. Any other is a reader's."""
    for path in filter(Path.exists, (out / chapter.name for chapter in chapters())):
        try:
            notebook = nbformat.reads(read_text(path), 4)
            ours = notebook.metadata.get("corefnb") == _fingerprint(notebook)
        except (ValueError, nbformat.ValidationError):
            ours = False
        if not ours:
            raise CorefError(f"{path}: has been edited; move it, or give another folder with --out")


def run_study(out: Path, parameters: dict[str, str], update: bool = False) -> Path:
    """Write the executed notebooks and their HTML edition. Nothing is replaced unless all ran."""
    if out.resolve() == NOTEBOOKS.resolve():
        raise CorefError(f"{out}: the notebooks themselves are here; choose another folder")
    if update and parameters:
        raise CorefError("the committed notebooks use the default parameters; leave out -p")
    values = checked(parameters)
    out.mkdir(parents=True, exist_ok=True)
    _refuse_edited(out)
    done = {
        path.stem: _execute(path, values)
        for path in tqdm(chapters(), "Notebooks", disable=None, leave=False)
    }
    for name, page in edition.pages(done).items():
        write_text(out / name, page)
    for name, notebook in done.items():
        if update:
            write_text(NOTEBOOKS / f"{name}.ipynb", nbformat.writes(notebook) + "\n")
        notebook.metadata.corefnb = _fingerprint(notebook)
        write_text(out / f"{name}.ipynb", nbformat.writes(notebook) + "\n")
    return out.resolve() / "index.html"
