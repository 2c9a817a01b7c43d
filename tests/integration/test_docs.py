"""Run the docs' examples, each page in a scratch folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Their commands train, measure or change the checkout.
FOR_DEVELOPERS = ("development.md", "speed.md", "model-card.md")
# These need a checkout, or install something. The rest of CI runs their like.
SETTING_UP = ("make", "pip", "%pip", "git", "papermill", "corefnb study", "corefnb reproduce")


def examples(page):
    blocks = re.findall(r"```(python|sh)\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    return [(kind, code) for kind, code in blocks if not code.startswith(SETTING_UP)]


PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if page.name not in FOR_DEVELOPERS and examples(page)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for kind, code in examples(page):
        (tmp_path / "example").write_text(code, encoding="utf-8")
        command = [sys.executable] if kind == "python" else ["bash", "-e"]
        subprocess.run(
            [*command, "example"], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
        )
