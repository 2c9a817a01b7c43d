"""Run the notebooks in order with papermill."""

from math import isfinite
from pathlib import Path
from typing import Any

import nbformat
import papermill
from tqdm import tqdm

from corefnb.errors import CorefError
from corefnb.study import NOTEBOOKS, corpora, edition
from corefnb.study.counts import STAND_INS
from corefnb.text.files import replacing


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


def run_study(out: Path, parameters: dict[str, str], update: bool = False) -> Path:
    """Write the executed notebooks and their HTML edition. Nothing is replaced unless all ran."""
    if out.resolve() == NOTEBOOKS.resolve():
        raise CorefError(f"{out}: the notebooks themselves are here; choose another folder")
    if update and parameters:
        raise CorefError("the committed notebooks use the default parameters; leave out -p")
    values = checked(parameters)
    out.mkdir(parents=True, exist_ok=True)
    done = {
        path.stem: _execute(path, values)
        for path in tqdm(chapters(), "Notebooks", disable=None, leave=False)
    }
    pages = edition.pages(done) | {
        f"{name}.ipynb": nbformat.writes(nb) + "\n" for name, nb in done.items()
    }
    for name, text in pages.items():
        for folder in [out, NOTEBOOKS] if update and name.endswith(".ipynb") else [out]:
            with replacing(folder / name) as file:
                file.write(text)
    return out.resolve() / "index.html"
