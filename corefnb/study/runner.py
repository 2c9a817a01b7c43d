"""Run the notebooks in order with papermill."""

from importlib import import_module
from math import isfinite
from pathlib import Path
from typing import Any

import nbformat
import papermill
from tqdm import tqdm

from corefnb.errors import CorefError
from corefnb.study import NOTEBOOKS, corpora, edition, folder
from corefnb.study.kernels import OwnKernelManager
from corefnb.study.subsets import STAND_INS
from corefnb.text.files import write_text

PATIENCE = 300  # seconds that a kernel on a busy machine may take to start, or to send its output


def chapters() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))


def _declared(path: Path) -> set[str]:
    cells = nbformat.read(path, 4).cells
    has_any = any("parameters" in cell.metadata.get("tags", ()) for cell in cells)
    names = papermill.inspect_notebook(str(path)) if has_any else ()
    return {name for name in names if not name.startswith("_")}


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


def _joined(outputs: list[Any]) -> list[Any]:
    """A kernel sends printed text in pieces, and where it cuts them depends on the load."""
    joined: list[Any] = []
    for output in outputs:
        if joined and output.output_type == "stream" and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def normalised(notebook: Any) -> Any:
    """Without timings, versions or widget state, so that a rerun changes nothing."""
    notebook.metadata = {
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        if cell.cell_type == "code":
            cell.outputs = _joined(cell.outputs)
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
            kernel_manager_class=OwnKernelManager,
            start_timeout=PATIENCE,
            iopub_timeout=PATIENCE,
            progress_bar=False,
            extra_arguments=["--log-level=CRITICAL"],
        )
    except papermill.PapermillExecutionError as error:
        raise CorefError(f"{path.name}: cell {error.exec_count}: {error.evalue}") from error
    return normalised(done)


def _as_text(notebook: Any) -> str:
    return f"{nbformat.writes(notebook)}\n"


def run_study(out: Path, parameters: dict[str, str], update: bool = False) -> Path:
    """Write the executed notebooks and the book. Nothing is replaced unless all ran."""
    if out.resolve() == NOTEBOOKS.resolve():
        raise CorefError(f"{out}: the notebooks themselves are here; choose another folder")
    if update and parameters:
        raise CorefError("the committed notebooks use the default parameters; leave out -p")
    values = checked(parameters)
    names = [f"{path.stem}.{ending}" for path in chapters() for ending in ("ipynb", "html")]
    folder.check(out, ["index.html", *names])  # the likely clashes, before the long part
    out.mkdir(parents=True, exist_ok=True)
    # Its first import lists the fonts, and if that is slow it would say so in a notebook's output.
    import_module("matplotlib.font_manager")
    done = {
        path.stem: _execute(path, values)
        for path in tqdm(chapters(), "Notebooks", disable=None, leave=False)
    }
    files = edition.build(done)
    for name, notebook in done.items():
        if update:
            write_text(NOTEBOOKS / f"{name}.ipynb", _as_text(notebook))
        notebook.metadata.corefnb = folder.fingerprint(notebook)
        files[f"{name}.ipynb"] = _as_text(notebook).encode()
    folder.publish(out, files)
    return out.resolve() / "index.html"
