"""The CoNLL-U that we write, before Universal Dependencies' own validator."""

import subprocess
import sys
from pathlib import Path

import pytest

import corefnb as cn
from corefnb.formats import parse
from corefnb.study import corpora

FILES = Path(__file__).parents[1] / "annotated"
PROSE = "# Notes\n\n**Zoë** didn't see `a b` or the friends of hers.Then she left (at 5:30)!\n"


def validated(path):
    program = Path(sys.executable).with_name("udvalidate")
    command = [program, "--lang", "en", "--level", "2", "--coref", path]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.filterwarnings("ignore::corefnb.CorefWarning")
def test_the_validator_accepts_what_we_write(tmp_path):
    keys = corpora.load("samples") + parse("[The firm|company1] sold [its|org1] boat.", "marked")
    inputs = [*parse(PROSE, name="notes.md"), *cn.read(FILES / "order.conllu")]
    inputs += cn.read(FILES / "entities.sgml")
    answers = [cn.resolve(doc, "refined", scheme="gum").document for doc in inputs]
    cn.write(keys + answers + cn.read(FILES / "k.jsonl"), path := tmp_path / "all.conllu")
    result = validated(path)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_validator_does_reject_brackets_out_of_order(tmp_path):
    text = (FILES / "order.conllu").read_text().replace("(e1--1)e2)", "e2)(e1--1)")
    (path := tmp_path / "bad.conllu").write_text(text)
    result = validated(path)
    assert result.returncode and "spurious-entity-statement" in result.stdout + result.stderr
