"""Choose the readers for a text, by its file's ending or else by what it holds."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from corefnb.errors import CorefError
from corefnb.text import chat, code, html, layout, mail, markdown
from corefnb.text.prose import Change, Prose

MARKUPS = ("html", "markdown", "email", "plain")
_ENDINGS = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".eml", ".mbox"), "email"),
}
_TAGS = "|".join(sorted(html.BLOCKS | html.INLINE | {"script", "style"}))
_PAGE = re.compile(rf"\s*<(?:!doctype|\?xml|!--|(?:{'|'.join(sorted(html.BLOCKS))})[\s>])", re.I)
_MARKDOWN_BLOCK = re.compile(r"^ {0,3}(?:```|#{1,6} )", re.M)
# One class of characters comes first, which makes the search of a long plain text quick.
_MARKED_UP = re.compile(
    rf"""[`\]<&\#|](?:
      (?<=```) | (?<=`)(?<![`\w]`)[^`\s](?:[^`\n]{{0,200}}[^`\s])?`(?![`\w])
    | (?<=\])(?:\([^\s()]*[./\#]|:\ +https?:)
    | (?<=<)(?:!--|/?(?i:{_TAGS})(?:\s*/?>|\s[^<>=]*=))
    | (?<=&)(?:\#x?[\da-fA-F]+|amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|\w(?:acute|uml));
    | (?<=^\#)\#{{0,5}}\ | (?<=\|)\ ?:?-+:?\ ?\|
    )""",
    re.VERBOSE | re.M,
)


def markup_of(name: str | Path) -> str | None:
    """The markup that a file's ending promises, if any."""
    return _ENDINGS.get(Path(name).suffix.lower())


def prose_of(text: str, markup: str | None) -> Iterator[Prose]:
    """The prose of a text: one piece, or for a mailbox one a message."""
    if markup not in (None, *MARKUPS):
        raise CorefError(f"there is no markup {markup!r}; choose from {', '.join(MARKUPS)}")
    if markup == "plain":
        yield Prose(text)
        return
    prose = layout.evened(text)
    if markup == "html" or (not markup and _is_page(prose.text)):
        yield _read_by(prose, html.changes, code.names, code.dotted, code.sites)
    elif markup == "email" or (not markup and mail.is_mail(prose.text)):
        yield from (_typed(body, markup) for body in mail.read(prose))
    else:
        yield _typed(_read_by(prose, chat.changes), markup)


def _is_page(text: str) -> bool:
    """Markdown may open with a tag too, but not with the tags of a whole page."""
    if not (opening := _PAGE.match(text)):
        return False
    return bool(re.search("(?i)doctype|xml|html", opening[0])) or not _MARKDOWN_BLOCK.search(text)


def _typed(prose: Prose, markup: str | None) -> Prose:
    """Text as people type it: perhaps with Markdown or code in it, perhaps wrapped."""
    if (
        markup == "markdown"
        or markdown.FRONT_MATTER.match(prose.text)
        or _MARKED_UP.search(prose.text)
    ):
        prose = _read_by(markdown.read(prose), code.statements, code.names, code.dotted)
    else:
        prose = _read_by(prose, code.statements, code.names)
    return _read_by(prose, code.sites, layout.broken_words)


def _read_by(prose: Prose, *readers: Callable[[str], Iterator[Change]]) -> Prose:
    for reader in readers:
        prose = prose.changed(reader(prose.text))
    return prose
