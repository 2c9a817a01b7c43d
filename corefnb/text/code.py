"""Code, paths and addresses in running text. They are not prose, whatever words they hold."""

import re
from collections.abc import Iterator

from corefnb.text.prose import CODE, Change

_ENDINGS = (
    "py|ipynb|txt|md|rst|json|jsonl|csv|tsv|html|xml|ya?ml|toml|cfg|ini|sh|pdf|docx?|xlsx?|png"
)
_NAME = re.compile(
    rf"""(?<![\w/\\.@:~-])(?:
      (?:~|\.\.?|\$\w+)/[\w./~-]*[\w/] | /[\w.-]+/[\w./-]*\w   # ~/her/boat, /her/boat
    | [A-Z]:\\[\w.\\-]*\w                                       # C:\her\boat
    | \w[\w./-]{{0,200}}\.(?:{_ENDINGS})(?![\w@])               # her/boat.txt
    | [a-z][a-z\d]*(?:_[a-z\d]+)+(?![\w@])(?:\(\))?             # her_boat
    | [a-z][\w.]{{0,80}}\(\)                                    # boat.sell()
    )""",
    re.VERBOSE,
)
_SIGN = re.compile(rf"[/\\_(.](?:(?<=[/\\_])\w|(?<=\()\)|(?<=\.)(?:{_ENDINGS})\b)")
_ADDRESS = re.compile(r"`.*`|(?:https?://|www\.).+|.+@.+", re.S)
_DOTTED = re.compile(r"(?<![\w./@-])[^\W\d][\w-]+(?:\.[a-z]\w+)+(?![\w@/(-]|\.\w)")
# In plain text a stop with no space after it may be a slip, so only these endings make a name.
_SUFFIX = re.compile(r"\.(?:com|org|net|edu|gov|io|ai|js|tv|uk|ca|de|fr|eu|au|NET|COM)\b")
_SITE = re.compile(
    rf"(?<![\w./@:-])(?!www\.)(?:\w[\w-]{{0,62}}(?:\.\w+){{0,4}}{_SUFFIX.pattern}|\.NET\b)(?!@|\.[a-z])"
)
_STATEMENT = re.compile(
    r""">>>\ .* | \$\ [a-z.].* | \#include\ .* | \#!/.*
    | (?:def|class|function)\ \w+(?:\(.*)?[:{]
    | import\ \w+(?:\.\w+)*(?:\ as\ \w+)?;? | from\ [\w.]+\ import\ .*
    | (?:(?:const|let|var|int)\ )?[a-z_][\w.\[\]"']*\ [-+*/]?=(?!.*(?:\ [a-z]+){4})\ \S.*
    | [a-z_][\w.]*\(.*\);? | .*\)\ ?\{ | \}[);,]*""",
    re.VERBOSE,
)
_OPENS_A_BLOCK = re.compile(r"(?:for|while|if|elif|else|with|try|except)\b.*:")
_SYMBOL = re.compile(r"[={}\[\]<>$#\\/|]|\w[(_]\w|;$|\s--?\w", re.M)
_LINE = re.compile(r"^([ \t]*)(\S.*)", re.M)


def is_code(token: str) -> bool:
    """Whether a token is inline code, an address, a path or an identifier."""
    return not token.isalnum() and bool(_ADDRESS.fullmatch(token) or _NAME.fullmatch(token))


def is_prose(block: str) -> bool:
    """Whether an indented or preformatted block is sentences after all."""
    block = block.strip()
    like_a_sentence = block.lstrip("\"'“‘([_*")[:1].isupper() or block.endswith((".", "!", "?"))
    return like_a_sentence and len(_SYMBOL.findall(block)) <= len(block) / 50


def names(text: str) -> Iterator[Change]:
    """Paths, file names and identifiers, each to be one token."""
    end = 0
    for sign in _SIGN.finditer(text):  # quick to find, unlike the names themselves
        if sign.start() >= end:
            start = max(end, sign.start() - 200)
            start = max(start, *(text.rfind(space, start, sign.start()) for space in " \n"))
            word = re.compile(r"\s?\S*").match(text, start)
            end = max(sign.end(), word.end() if word else 0)
            if not re.search(r"://|www\.|@", text[start:end]):
                yield from (Change(*m.span(), CODE) for m in _NAME.finditer(text, start, end))


def sites(text: str) -> Iterator[Change]:
    """`Amazon.com` and `Node.js`, each to be one token."""
    found = _SITE.finditer(text) if _SUFFIX.search(text) else ()
    return (Change(*match.span(), CODE) for match in found)


def dotted(text: str) -> Iterator[Change]:
    """In markup, where a missing space is rare, so is any dotted word, such as `os.path`."""
    return (Change(*match.span(), CODE) for match in _DOTTED.finditer(text))


def statements(text: str) -> Iterator[Change]:
    """The lines of a program that was pasted with no fence around it."""
    if not re.search(r"[={($>](?:(?<=[={])|(?<=\w\()|(?<=\$) |(?<=>>>))", text):
        return
    openers: list[Change] = []  # `for it in items:` is code only if code follows
    margin = None  # that of the code above; what is indented further belongs to it
    for line in _LINE.finditer(text):
        indent, words = len(line[1]), line[2].rstrip()
        if _STATEMENT.fullmatch(words) or (margin is not None and indent > margin):
            yield from (*openers, Change(*line.span()))
            if margin is None and (openers or words.endswith((":", "{", "(", "["))):
                margin = indent - bool(openers)
            openers = []
        elif _OPENS_A_BLOCK.fullmatch(words):
            openers.append(Change(*line.span()))
        else:
            openers, margin = [], None
