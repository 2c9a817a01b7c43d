"""Running the notebooks, and the folder that they are written to."""

import json
import sys

import nbformat
import papermill
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from corefnb.errors import CorefError
from corefnb.study import edition, folder, parameters, runner
from corefnb.study.kernels import OwnKernelManager

PAGE_OF_0_1_0 = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Noun phrase coreference as clustering</title><style>
body{font:17px/1.6 system-ui,sans-serif;color:#1c1c1c;background:#fff;max-width:52em;
margin:1.5em auto;padding:0 1em}"""


@pytest.fixture
def chapter(tmp_path, monkeypatch):
    """The study's only chapter. Its book is one page."""
    cells = [
        new_markdown_cell("# Tiny\n\n*One*"),
        new_code_cell("radius = 4\n_declared = dir()", metadata={"tags": ["parameters"]}),
        new_code_cell(
            "from corefnb.study import parameters\nparameters.refuse_unknown(globals())\n"
            "import sys\nprint(sys.executable, flush=True)\nprint(radius)"
        ),
    ]
    spec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (notebooks := tmp_path / "notebooks").mkdir()
    path = notebooks / "01_tiny.ipynb"
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": spec}), path)
    monkeypatch.setattr(runner, "NOTEBOOKS", notebooks)
    monkeypatch.setattr(edition, "build", lambda done: {"index.html": b"<p>Contents"})
    return path


def contents(place):
    return {path: path.read_bytes() for path in place.rglob("*") if path.is_file()}


def test_the_study_uses_this_interpreter_and_its_parameters(cli, chapter, tmp_path, monkeypatch):
    (other := tmp_path / "jupyter" / "kernels" / "python3").mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    assert cli("study", "-p", "radius", "5")[0] == 0
    (printed,) = nbformat.read("study/01_tiny.ipynb", 4).cells[-1].outputs
    assert printed.text == f"{sys.executable}\n5.0\n"


def test_a_second_update_changes_nothing(cli, chapter):
    assert cli("study", "--update")[0] == 0
    first = chapter.read_bytes()
    assert b"4\\n" in first
    assert cli("study", "--update")[0] == 0
    assert chapter.read_bytes() == first


def test_printed_text_is_joined_but_keeps_its_order(chapter):
    notebook = nbformat.read(chapter, 4)
    a, b, c, d = (new_output("stream", name="stdout", text=text) for text in "abcd")
    notebook.cells[-1].outputs = [a, b, new_output("display_data", {"text/plain": "x"}), c, d]
    outputs = runner.normalised(notebook).cells[-1].outputs
    assert [output.get("text") for output in outputs] == ["ab", None, "cd"]


def test_a_misspelt_parameter_is_an_error(cli, chapter):
    assert cli("study", "-p", "raduis", "5")[2].endswith("'raduis'; they have radius\n")
    with pytest.raises(papermill.PapermillExecutionError, match="'raduis'; they are radius"):
        papermill.execute_notebook(
            chapter, None, {"raduis": 5}, kernel_manager_class=OwnKernelManager
        )


def test_a_reader_may_check_the_parameters_again():
    namespace = {"radius": 5, "_declared": ["radius"]}
    parameters.refuse_unknown(namespace)
    parameters.refuse_unknown(namespace | {"text": "Made by a later cell."})


def test_every_chapter_with_parameters_checks_them():
    for path in runner.chapters():
        cells = nbformat.read(path, 4).cells
        for cell, following in zip(cells, cells[1:], strict=False):
            if "parameters" in cell.metadata.get("tags", ()):
                assert "_declared = dir()" in cell.source.splitlines()[-1], path.name
                assert "refuse_unknown(globals())" in following.source, path.name


@pytest.mark.parametrize("name", ["index.html", "01_tiny.html", "01_tiny.ipynb"])
def test_a_readers_file_stops_the_study_before_it_runs(cli, chapter, tmp_path, monkeypatch, name):
    monkeypatch.delattr(runner, "_execute")
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    status, _, message = cli("study", "--out", ".")
    assert status == 1 and f"{name}: this is your own or edited file" in message
    assert contents(tmp_path) == before


def test_a_rerun_replaces_and_removes_only_its_own_files(tmp_path):
    folder.publish(tmp_path, {"index.html": b"1", "old.html": b"1", "docs/kept.html": b"1"})
    (tmp_path / "docs/kept.html").write_text("with my notes")
    (tmp_path / "notes.txt").write_text("mine")
    folder.publish(tmp_path, {"index.html": b"2"})
    found = contents(tmp_path)
    assert {path.name: text for path, text in found.items() if path.name != folder.RECORD} == {
        "index.html": b"2",
        "kept.html": b"with my notes",
        "notes.txt": b"mine",
    }
    with pytest.raises(CorefError, match=r"kept\.html: this is your own"):
        folder.publish(tmp_path, {"index.html": b"3", "docs/kept.html": b"3"})
    assert contents(tmp_path) == found


def test_a_run_that_stopped_halfway_can_be_repeated(tmp_path):
    with pytest.raises(CorefError, match="cannot write"):
        folder.publish(tmp_path, {"a.html": b"1", "a.html/b.html": b"1"})
    folder.publish(tmp_path, {"a.html": b"2"})
    assert (tmp_path / "a.html").read_bytes() == b"2"


def test_a_folder_of_release_0_1_0_is_ours_until_a_notebook_is_edited(tmp_path):
    (tmp_path / "index.html").write_text(PAGE_OF_0_1_0, newline="")
    digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # of "abc"
    notebook = new_notebook(cells=[new_code_cell("abc")], metadata={"corefnb": digest})
    nbformat.write(notebook, tmp_path / "01.ipynb")
    folder.check(tmp_path, ["index.html", "01.ipynb"])
    notebook.cells[0].source += " # my note"
    nbformat.write(notebook, tmp_path / "01.ipynb")
    with pytest.raises(CorefError, match=r"01\.ipynb: this is your own or edited"):
        folder.check(tmp_path, ["index.html", "01.ipynb"])


@pytest.mark.parametrize("target", ["corpus/a.marked", "corpus/../corpus/a.marked", "roll.csv"])
def test_marks_replace_only_marks(cli, tmp_path, target):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/a.marked").write_text("[Ada|1] sold [her|1] boat.")
    (tmp_path / "roll.csv").write_text("name,mark\n")
    nbformat.write(new_notebook(), tmp_path / "blank.ipynb")
    before = contents(tmp_path)
    status, _, message = cli("grade", ".", "--held-back", "corpus", "-o", target)
    assert status == 1 and "would be overwritten" in message
    assert contents(tmp_path) == before


def test_marking_twice_replaces_the_marks(cli, tmp_path):
    (tmp_path / "a.marked").write_text("[Ada|1] sold [her|1] boat.")
    for name in ("first", "second"):
        nbformat.write(new_notebook(), tmp_path / f"{name}.ipynb")
        assert cli("grade", ".", "--held-back", "a.marked")[0] == 0
        assert name in (tmp_path / "grades.csv").read_text()
