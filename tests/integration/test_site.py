"""The book, built from the committed notebooks and opened from disk with no network."""

import re
import shutil
import warnings
from functools import cache
from urllib.parse import unquote, urldefrag, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

import corefnb
from corefnb.errors import CorefWarning
from corefnb.study import ROOT, edition, folder
from corefnb.study.runner import chapters

PHONE = {"width": 390, "height": 800}
NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in chapters()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CorefWarning)
        folder.publish(out := tmp_path_factory.mktemp("study"), edition.build(NOTEBOOKS))
    return out, [str(found.message) for found in caught if found.category is CorefWarning]


@pytest.fixture
def site(built):
    return built[0]


@pytest.fixture
def page():
    """It fails the test if a script breaks or anything fails to load."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=PHONE, offline=True)
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
        page.on("requestfailed", lambda request: faults.append(request.url))
        yield page
        browser.close()
    assert not faults


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def pages(site):
    return [*sorted(site.glob("*.html")), *sorted(site.glob("docs/*.html"))]


def test_sphinx_has_no_complaint(built):
    assert not built[1], built[1][0]


def test_the_sidebar_has_every_page_and_the_reference_every_name(site):
    listed = {link["href"] for link in parsed(site / "index.html").select(".bd-sidenav a")}
    manual = [f"docs/{path.stem}" for path in ROOT.glob("docs/*.md")]
    assert {f"{name}.html" for name in (*NOTEBOOKS, *manual, "api")} <= listed
    assert all(parsed(site / "api.html").find(id=f"corefnb.{name}") for name in corefnb.__all__)


def test_every_link_arrives_and_nothing_comes_from_the_network(site):
    for path in pages(site):
        for element in parsed(path).select("[href], [src]"):
            address, anchor = urldefrag(element.get("href") or element.get("src", ""))
            if scheme := urlsplit(address).scheme:
                assert element.name == "a" or scheme == "data", (path.name, address)
                continue
            target = (path.parent / unquote(urlsplit(address).path)) if address else path
            assert target.is_file(), (path.name, address)
            assert not anchor or parsed(target.resolve()).find(id=anchor), (path.name, anchor)


def test_links_also_arrive_in_the_repository():
    """The book drops a link to a file that it lacks, so a misspelt one must be caught here."""
    markdown = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    texts = [(path, path.read_text(encoding="utf-8")) for path in markdown]
    for path in chapters():
        cells = NOTEBOOKS[path.stem].cells
        texts += [(path, cell.source) for cell in cells if cell.cell_type == "markdown"]
    for path, text in texts:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.S)
        for target in re.findall(r"\]\(([\w./-]+)[#)]", prose):
            assert (path.parent / target).exists(), (path.name, target)


def test_every_picture_is_described(site):
    for path in pages(site):
        for picture in parsed(path).select("article img"):
            assert len(picture.get("alt", "").split()) > 3, path.name


def test_every_page_fits_a_phone_with_its_formulas_typeset(site, page):
    formulas = 0
    for path in pages(site):
        page.goto(path.as_uri())
        page.evaluate("window.MathJax?.startup.promise")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path.name
        assert not page.locator(".math:not(:has(svg)), [data-mjx-error]").count(), path.name
        formulas += page.locator(".math svg").count()
    assert formulas


def test_a_phone_shows_every_verdict_and_the_sidebar(site, page):
    page.goto((site / "13_verdicts.html").as_uri())
    verdicts = page.locator("td", has_text=re.compile("holds|fails|inconclusive"))
    edges = verdicts.evaluate_all("cells => cells.map(c => c.getBoundingClientRect().right)")
    assert len(edges) > 20 and max(edges) <= PHONE["width"]
    page.locator(".primary-toggle:visible").click()
    expect(page.locator(".bd-sidenav a[href='02_features.html']")).to_be_in_viewport()


def test_search(site, page):
    page.goto(f"{(site / 'search.html').as_uri()}?q=medoid")
    expect(page.locator("#search-results a[href^='09_fc_p.html']").first).to_be_visible()


def test_outputs_follow_the_dark_theme(site, page):
    page.emulate_media(color_scheme="dark")
    page.goto((site / "01_overview.html").as_uri())
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    output = page.locator(".text_html:has(.cnb)").first
    expect(output).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(output).to_have_css("color", page.evaluate("getComputedStyle(document.body).color"))
