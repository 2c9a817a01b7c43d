"""The executed notebooks as a linked, static book. It has no scripts and needs no network."""

import re
from collections.abc import Mapping
from copy import deepcopy
from html import escape
from typing import Any

from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

_STYLE = """
body{font:17px/1.6 system-ui,sans-serif;color:#1c1c1c;background:#fff;max-width:52em;
margin:1.5em auto;padding:0 1em}
h1{line-height:1.2}h2{margin-top:1.8em}a{color:#0063a0}img{max-width:100%;height:auto}
nav{display:flex;justify-content:space-between;gap:1em;font-size:.9em;padding:.6em 0;
border:solid #ddd;border-width:1px 0;margin:1.5em 0}nav>*{flex:1}
nav>:nth-child(2){flex:none}
nav>:last-child{text-align:right}
pre{font-size:14px;line-height:1.45;overflow-x:auto;margin:0;padding:.6em .8em}code{font-size:.9em}
.input_area{background:#f5f6f7;border-left:3px solid #0072B2;margin:.8em 0}
.output_markdown .highlight{background:#fbfaf4;border:1px solid #e6e2cc}
.output_subarea{overflow-x:auto;margin:.6em 0}.prompt,.anchor-link{display:none}
.output_text pre{white-space:pre-wrap}p:has(>small){line-height:1.2}
table{border:0;border-collapse:collapse;font-size:14px;
margin:.6em 0;font-variant-numeric:tabular-nums}
th,td{padding:.2em .65em;border:0;border-bottom:1px solid #e4e4e4;text-align:left}
.dataframe td,.dataframe thead th{text-align:right}.dataframe thead th[colspan]{text-align:center}
table:has(th:nth-child(11)){font-size:12px}table:has(th:nth-child(11)) :is(th,td){padding:.2em .4em}
.dataframe tbody th{font-weight:500}small{color:#555}
blockquote{margin:1em 0;padding:0 1em;border-left:3px solid #ccc}
details{margin:.4em 0 1em;padding:.3em .8em;background:#f5f6f7}
summary{cursor:pointer}li{margin:.3em 0}
"""
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>{style}</style>
{body}
"""


def _page(title: str, body: str) -> str:
    style = _STYLE + HtmlFormatter(nobackground=True).get_style_defs(".highlight")
    return _PAGE.format(title=escape(title), style=style, body=body)


def _body(notebook: Any, exporter: Any) -> str:
    """The page has its own navigation, so the notebook's closing link is left out."""
    notebook = deepcopy(notebook)
    notebook.cells = [c for c in notebook.cells if "navigation" not in c.metadata.get("tags", ())]
    html, _ = exporter.from_notebook_node(notebook)
    return re.sub(r'(href="\d\d_\w+)\.ipynb', r"\1.html", html)


def pages(notebooks: Mapping[str, Any]) -> dict[str, str]:
    """File names and contents. A notebook opens with its title and then one line of summary."""
    exporter = HTMLExporter(template_name="basic")
    openings = {
        name: nb.cells[0].source.lstrip("# ").split("\n\n") for name, nb in notebooks.items()
    }
    links = [
        "",
        *(f'<a href="{name}.html">{escape(opening[0])}</a>' for name, opening in openings.items()),
        "",
    ]
    found = {}
    for k, (name, notebook) in enumerate(notebooks.items(), 1):
        before, after = links[k - 1] and f"← {links[k - 1]}", links[k + 1] and f"{links[k + 1]} →"
        nav = (
            f'<nav><span>{before}</span><a href="index.html">Contents</a><span>{after}</span></nav>'
        )
        found[f"{name}.html"] = _page(openings[name][0], nav + _body(notebook, exporter) + nav)
    items = "".join(
        f"<p><b>{link}</b><br>{escape(opening[1].strip('*'))}</p>"
        for link, opening in zip(links[1:], openings.values(), strict=False)
    )
    title = "Noun phrase coreference as clustering"
    return found | {"index.html": _page(title, f"<h1>{title}</h1>{items}")}
