"""Run the docs' examples, each page in a scratch folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ["usage.md", "formats.md", "scoring.md", "teaching.md"]


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *(DOCS / name for name in PAGES)], ids=lambda p: p.name
)
def test_examples_run(page, tmp_path):
    blocks = re.findall(r"```(python|sh)\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    blocks = [(kind, code) for kind, code in blocks if not code.startswith(("make", "pip"))]
    assert blocks
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for kind, code in blocks:
        (tmp_path / "example").write_text(code, encoding="utf-8")
        command = [sys.executable] if kind == "python" else ["bash", "-e"]
        subprocess.run(
            [*command, "example"], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
        )
