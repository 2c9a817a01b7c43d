"""CoNLL-2012, with the dialects of LitBank, GUM and WinoBias."""

import re
from collections.abc import Iterable, Iterator

from corefnb.document import Document, Source, reading_order
from corefnb.errors import CorefError
from corefnb.formats.brackets import Brackets, cells, lost
from corefnb.formats.reading import Found, Request, attempt, check_lines

_BEGIN = re.compile(r"#\s*begin document\s*(.*?)\s*$")
_END = re.compile(r"#\s*end document")
_PART = re.compile(r"\((.*)\)(?:;?\s*part\s+(\d{1,9}))?;?")
_MARK = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)")
_NOTHING = ("", "-", "_")


def parse(lines: Iterable[str], request: Request) -> Iterator[Found]:
    held: list[str] = []
    first = 0
    for number, line in enumerate(lines, 1):
        line = line.rstrip("\r\n")
        if line[:1] == "#" and _BEGIN.match(line):
            if held:
                yield CorefError(f"line {number}: a document begins before the last one ended")
            held, first = [line], number
        elif not held:
            if line.strip() and (line[0] != "#" or _END.match(line)):
                raise CorefError(f"line {number}: expected '#begin document'")
        elif line[:1] == "#" and _END.match(line):
            yield attempt(_document, held, first, request.name)
            held = []
        else:
            check_lines(first, number)
            held.append(line)
    if held:
        yield attempt(_document, held, first, request.name)


def _id(header: str) -> str:
    """`(name); part 0` and `(name); part 000` are both `name`; part 3 is `name_3`."""
    match = _PART.fullmatch(header)
    if not match:
        return header
    return f"{match[1]}_{int(match[2])}" if int(match[2] or 0) else match[1]


def _columns(line: str) -> list[str]:
    return line.split("\t") if "\t" in line else line.split()


def _word_column(table: list[list[str]]) -> int:
    """CoNLL-2012 has a name, a part and a number before the word; others have just one column."""
    if all(len(columns) > 3 and columns[2].isdecimal() for columns in table):
        return 3
    return 1 if all(len(columns) < 5 or columns[0].isdecimal() for columns in table) else 3


def _document(lines: list[str], first: int, name: str) -> Document:
    rows = [row for row, line in enumerate(lines) if line.strip() and line[0] != "#"]
    table = [_columns(lines[row]) for row in rows]
    word, previous = _word_column(table), 0
    sentences: list[list[str]] = [[]]
    brackets, speakers = Brackets(), []
    for token, (row, columns) in enumerate(zip(rows, table, strict=True)):
        if len(columns) < max(3, word + 1):
            raise CorefError(f"line {first + row}: expected a word and a coreference column")
        if (cell := columns[-1].strip() or _before_trailing_tab(columns)) not in _NOTHING:
            _read_marks(cell, token, first + row, brackets)
        if row > previous + 1 and not all(map(str.strip, lines[previous:row])):
            sentences.append([])
        sentences[-1].append(columns[word].strip() or "_")
        spoken = word == 3 and len(columns) > 11 and columns[9] not in _NOTHING
        speakers.append(columns[9] if spoken else "")
        previous = row
    chains = tuple(
        tuple(sorted((span for span, _ in chain), key=reading_order))
        for chain in brackets.closed().values()
    )
    return Document.from_tokens(
        sentences,
        _id(_BEGIN.sub(r"\1", lines[0])) or name,
        chains=chains,
        speakers=tuple(speakers) if any(speakers) else (),
        source=Source("conll", lines, rows, chains),
    )


def _before_trailing_tab(columns: list[str]) -> str:
    """An empty last column is LitBank's "no mention", unless brackets come just before it."""
    last = "\t".join(columns).split()[-1]
    return last if re.fullmatch(r"[\d()|]+", last) and re.search(r"\(\d|\d\)", last) else ""


def _read_marks(cell: str, token: int, line: int, brackets: Brackets) -> None:
    if _MARK.sub("", cell).strip("|") or "*" in cell:
        raise CorefError(f"line {line}: cannot read {cell!r} as coreference brackets")
    marks = _MARK.findall(cell)
    # The reference scorer's order: one-word mentions, then openings, then closings.
    for opening, closed, closing in sorted(marks, key=lambda mark: (not mark[1], not mark[0])):
        if opening:
            brackets.open(opening, token, line)
        if closed or closing:
            brackets.close(opening or closing, token, line)


def render(doc: Document, index: int) -> str:
    """The document's own lines if it came from CoNLL, with its chains in the last column."""
    source = doc.source if doc.source and doc.source.format == "conll" else _fresh(doc)
    lines = list(source.lines)
    if not _id(_BEGIN.sub(r"\1", lines[0])):
        lines[0] = f"#begin document ({doc.id}); part 000"
    for row, cell in zip(source.rows, cells(doc, str, lambda *_: ""), strict=True):
        line, columns = lines[row], _columns(lines[row])
        if columns[-1].strip() or _before_trailing_tab(columns):
            line = line.rstrip().removesuffix(line.split()[-1])
        lines[row] = line + ("|".join(cell) or "-")
    return "\n".join(lines).rstrip("\n") + "\n\n#end document\n"


def _fresh(doc: Document) -> Source:
    name = "_".join(doc.id.split()).lstrip("#") or "-"
    lines, rows = [f"#begin document ({' '.join(doc.id.split())}); part 000"], []
    if any(len(token.split()) > 1 for token in doc.tokens):
        lost(doc, "a token has a space in it")
    for sentence in doc.sentences:
        for i in range(*sentence):
            word, tag = "_".join(doc.tokens[i].split()), doc.tags[i] if doc.tags else "-"
            speaker = "_".join(doc.speakers[i].split()) if doc.speakers else ""
            rows.append(len(lines))
            lines.append(
                f"{name}\t0\t{i - sentence.start}\t{word}\t{tag}\t*\t-\t-\t-"
                f"\t{speaker or '-'}\t*\t-"
            )
        lines.append("")
    return Source("conll", lines, rows, ())
