"""The views in Chromium: as a saved page, and in a real JupyterLab before and after it trusts."""

import os
import secrets
import shutil
import socket
import subprocess
import sys

import pytest
from nbformat import v4, write
from playwright.sync_api import expect, sync_playwright

import corefnb as cn
from corefnb.formats import parse

RISKY = "Ada typed <script>window.ran = 1</script> and $x$ and =cmd. She liked her joke."
NESTED = "[Ada|1] has [a dog|2]. [[Her|1] dog|2] loves [the woman who feeds [her|1] pets|1]."
LONG = NESTED + "\n" + "It rained all day.\n" * 500 + "[Ada|1] slept."
SHOW = """import corefnb as cn
from corefnb.formats import parse
cn.Result(parse(open("story.marked").read(), "marked")[0])"""
PLAY = """from corefnb.playground import playground
playground("The chairman spoke with Ms. White yesterday. He thanked the board for a good year.")"""
expect.set_options(timeout=90_000)


def story(marked):
    return cn.Result(parse(marked, "marked")[0])


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield (browser := playwright.chromium.launch(executable_path=shutil.which("chromium")))
        browser.close()


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": 1200, "height": 1400}) as page:
        page.set_default_timeout(90_000)
        yield page


@pytest.fixture
def show(page, tmp_path):
    def show(result):
        result.save_html(path := tmp_path / "view.html")
        page.goto(path.as_uri())

    return show


@pytest.fixture
def lab(tmp_path):
    """A notebook with a stored view, which this JupyterLab has never seen and so does not trust."""
    stored = v4.new_output("display_data", {"text/html": story(LONG)._repr_html_()})
    cells = [v4.new_code_cell(SHOW, outputs=[stored]), v4.new_code_cell(PLAY)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    write(v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "own.ipynb")
    (tmp_path / "story.marked").write_text(LONG)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, token = probe.getsockname()[1], secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--IdentityProvider.token={token}", "--LabApp.news_url=None"]
    command += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    own = {f"JUPYTER_{kind}_DIR": str(tmp_path / f".{kind}") for kind in ("CONFIG", "DATA")}
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | own, stderr=subprocess.PIPE, text=True
    ) as server:
        next(line for line in server.stderr if "is running at" in line)
        yield f"http://127.0.0.1:{port}/lab/tree/own.ipynb?token={token}"
        server.terminate()
        server.communicate()


def chains_with(page, style):
    """The numbers of the mentions that are lit (`boxShadow`) or pinned (`outlineStyle`)."""
    return page.locator(".cnb u").evaluate_all(
        f"""all => all.filter(u => getComputedStyle(u).{style} != "none")
                      .map(u => u.classList[0][1]).join("")"""
    )


def check_hover_and_pin(page):
    for words, lit in [
        ("u.c2 u.c1", "11111"),
        ("u.c2 > .own2:text('dog')", "22"),
        ("u.c1 u", "11111"),
    ]:
        page.locator(f".cnb {words}").first.hover()
        assert chains_with(page, "boxShadow") == lit
    page.locator(".cnb u.c2 u.c1").click()
    page.mouse.move(0, 0)
    assert (chains_with(page, "boxShadow"), chains_with(page, "outlineStyle")) == ("", "11111")


def check_timeline(page):
    ticks, last = page.locator(".cnb .own1 > div > a"), page.locator(".cnb u.c1").last
    first_tick, last_tick = ticks.first.bounding_box(), ticks.last.bounding_box()
    assert min(first_tick["width"], first_tick["height"]) > 2
    assert last_tick["x"] - first_tick["x"] > 90 * first_tick["width"]
    expect(ticks.last).to_have_css("background-color", "rgb(230, 159, 0)")
    expect(last).not_to_be_in_viewport()
    ticks.last.click()
    expect(last).to_be_in_viewport()


def test_text_stays_text(page, show):
    show(cn.resolve(RISKY))
    expect(page.locator(".cnb")).to_contain_text("window.ran = 1</script> and $x$ and =cmd")
    assert page.evaluate("window.ran") is None


def test_pointer_keyboard_and_search(page, show):
    show(story(LONG))
    for pinned in ("11111", "22"):
        page.keyboard.press("Tab")
        assert chains_with(page, "outlineStyle") == pinned
    check_hover_and_pin(page)
    assert page.evaluate("window.find('Her dog loves the woman who feeds her pets.', 0, 0, true)")


def test_timeline_on_a_phone(page, show):
    page.set_viewport_size({"width": 375, "height": 700})
    show(story(LONG))
    check_timeline(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_jupyterlab(lab, page):
    page.goto(lab)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    sheet, first = page.locator(".jp-OutputArea style"), page.locator(".cnb u").first
    expect(first).to_have_css("background-color", "rgba(230, 159, 0, 0.3)")
    expect(sheet).to_have_count(0)  # so it is not trusted
    expect(first.locator("sub")).to_be_visible()
    check_timeline(page)

    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    expect(sheet).to_have_count(1)
    check_hover_and_pin(page)
    check_timeline(page)

    page.locator(".jp-CodeCell .cm-content").last.click()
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
