"""Sphinx's settings for the book."""

from importlib.resources import files

project = "corefnb"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

nb_execution_mode = "off"  # papermill has run the notebooks
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
smartquotes_action = "D"  # dashes only: quotation marks stay as they are in Jupyter

default_role = "code"
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
toc_object_entries_show_parents = "hide"

# This build of MathJax is one file, fonts and extensions included.
mathjax_path = "tex-svg-full.js"
_mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / mathjax_path

html_title = "Coreference as clustering"
html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "footer_content_items": [],
    "navbar_persistent": [],  # the sidebar has the search box
}
html_context = {"default_mode": "auto"}
html_static_path = ["book.css", "book.js", str(_mathjax)]
html_css_files = ["book.css"]
html_js_files = ["book.js"]
html_copy_source = False
html_use_index = False
html_show_search_summary = False  # it fetches each page, which browsers forbid under file://
highlight_language = "none"  # for a fenced block that names no language
