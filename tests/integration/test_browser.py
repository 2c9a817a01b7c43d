"""The HTML view, and the playground in a real JupyterLab, driven in Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import corefnb as cn
from corefnb.study import NOTEBOOKS

RISKY = "Ada typed <script>window.ran = 1</script> and $x$ and =cmd. She liked her joke."
expect.set_options(timeout=90_000)


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport={"width": 1200, "height": 1400})
        browser.close()


@pytest.fixture
def lab(tmp_path):
    shutil.copy(NOTEBOOKS / "16_your_own_text.ipynb", tmp_path / "own.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, token = probe.getsockname()[1], secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--IdentityProvider.token={token}", "--LabApp.news_url=None"]
    command += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    settings = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path / ".config")}
    with subprocess.Popen(
        command, cwd=tmp_path, env=settings, stderr=subprocess.PIPE, text=True
    ) as server:
        next(line for line in server.stderr if "is running at" in line)
        yield f"http://127.0.0.1:{port}/lab/tree/own.ipynb?token={token}"
        server.terminate()
        server.communicate()


def test_saved_page(page, tmp_path):
    cn.resolve(RISKY).save_html(path := tmp_path / "view.html")
    page.goto(path.as_uri())
    expect(page.locator(".cnb")).to_contain_text("window.ran = 1</script> and $x$ and =cmd")
    assert page.evaluate("window.ran") is None
    first, last = page.locator(".c1").first, page.locator(".c1").last
    expect(last).to_have_css("box-shadow", "none")
    first.hover()
    expect(last).not_to_have_css("box-shadow", "none")


def test_playground(lab, page):
    page.goto(lab)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    view = page.locator(".widget-html .cnb")
    expect(view.locator(".c1")).to_have_count(2)
    page.locator(".noUi-handle").first.drag_to(page.locator(".widget-dropdown"))  # radius 0
    expect(view.locator(".c1")).to_have_count(0)
    page.locator(".widget-dropdown select").select_option("learned")
    page.locator(".widget-textarea textarea").fill(RISKY)
    expect(view).to_contain_text("$x$ and =cmd")
    expect(view.locator(".c1")).to_have_count(3)
    assert page.evaluate("window.ran") is None
