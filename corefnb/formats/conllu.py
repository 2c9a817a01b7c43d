"""CoNLL-U with CorefUD's `Entity` attribute, as in GUM and OntoGUM."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from corefnb.document import Document, Label, Source, Span
from corefnb.errors import CorefError
from corefnb.formats.brackets import Brackets, cells, lines_of, lost

_MARK = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_COMMENT = re.compile(r"#\s*(newdoc id|global\.Entity|speaker)\s*=\s*(.*)")
_FIELDS = "eid-etype-head-other"
_COREFERENCE = ("Entity=", "Bridge=", "SplitAnte=")


def parse(text: str, name: str) -> Iterator[Document]:
    lines = lines_of(text)
    starts = [i for i, line in enumerate(lines) if line.startswith(("# newdoc", "#newdoc"))]
    if not starts or any(line[:1].isdigit() for line in lines[: starts[0]]):
        starts.insert(0, 0)
    fields = _FIELDS.split("-")  # a declaration holds until the next one
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(lines)], strict=True):
        yield _document(lines[start:end], start + 1, name, fields)


def _columns(line: str) -> list[str]:
    return line.rstrip().split("\t") if "\t" in line else line.split(None, 9)


def _document(lines: list[str], first: int, name: str, fields: list[str]) -> Document:
    sentences: list[list[str]] = [[]]
    rows: list[int] = []
    gaps, tags, speakers, parents = [], [], [], []
    brackets, speaker, joined_until, gap_after = Brackets(), "", 0, " "
    for row, line in enumerate(lines):
        if not line.strip():
            sentences.append([])
            speaker, joined_until = "", 0
        elif line[0] == "#":
            key, value = match.groups() if (match := _COMMENT.match(line.rstrip())) else ("", "")
            name = value if key == "newdoc id" else name
            speaker = value if key == "speaker" else speaker
            fields[:] = value.split("-") if key == "global.Entity" else fields
        elif len(columns := _columns(line)) != 10 or not columns[1].strip():
            raise CorefError(f"line {first + row}: expected ten columns, with a word in the second")
        elif columns[0] == str(number := len(sentences[-1]) + 1):
            if "Entity=" in columns[9]:
                _read_marks(columns[9], len(rows), first + row, brackets, fields)
            parent = int(columns[6]) if columns[6].isdecimal() else 0
            parents.append(len(rows) - number + parent if parent else -1)
            gap = "" if number < joined_until or "SpaceAfter=No" in columns[9] else " "
            gaps.append(gap_after if number == joined_until else gap)
            sentences[-1].append(columns[1])
            tags.append(columns[4])
            speakers.append(speaker)
            rows.append(row)
        elif match := re.fullmatch(r"\d+([-.])(\d+)", columns[0]):
            if "Entity=" in columns[9]:
                raise CorefError(f"line {first + row}: mentions of empty nodes are not supported")
            if match[1] == "-":
                joined_until = int(match[2])
                gap_after = "" if "SpaceAfter=No" in columns[9] else " "
        else:
            raise CorefError(f"line {first + row}: expected word {number}, not {columns[0]!r}")
    chains = brackets.chains()
    return Document.from_tokens(
        sentences,
        name,
        gaps,
        chains=chains,
        labels={span: _label(span, note, fields) for span, note in brackets.notes.items()},
        speakers=tuple(speakers) if any(speakers) else (),
        tags=tuple(tags) if "_" not in tags else (),
        parents=tuple(parents) if max(parents, default=-1) >= 0 else (),
        source=Source("conllu", lines, rows, chains),
    )


def _read_marks(misc: str, token: int, line: int, brackets: Brackets, fields: list[str]) -> None:
    value = next((item[7:] for item in misc.split("|") if item.startswith("Entity=")), "")
    if _MARK.sub("", value):
        raise CorefError(f"line {line}: cannot read Entity={value}")
    at = next((i for i, field in enumerate(fields) if field in ("eid", "GRP")), 0)
    for opening, closed, closing in _MARK.findall(value):
        values = (opening or closing).split("-")
        chain = values[min(at, len(values) - 1)]
        if "[" in chain:
            raise CorefError(f"line {line}: discontinuous mentions ({chain}) are not supported")
        if opening:
            brackets.open(chain, token, line, opening)
        if closed or closing:
            brackets.close(chain, token, line)


def _label(span: Span, note: str, fields: list[str]) -> Label:
    values = dict(zip(fields, note.split("-"), strict=False))

    def places(field: str) -> list[int]:
        found = [span.start + int(n) - 1 for n in re.findall(r"\d+", values.get(field, ""))]
        return [i for i in found if span.start <= i < span.end]

    core = places("minspan")
    minimum = (Span(min(core), max(core) + 1),) if core else ()
    return Label(next(iter(places("head")), None), minimum, unquote(values.get("etype", "")))


def render(doc: Document, index: int) -> str:
    """The document's own lines if it came from CoNLL-U, with its chains in `Entity`."""
    source = doc.source if doc.source and doc.source.format == "conllu" else _fresh(doc)
    lines = list(source.lines)
    if doc.chains != source.chains:
        _rewrite(doc, index, lines, source)
    if not any(re.match(r"# ?newdoc", line) for line in lines):
        lines.insert(0, f"# newdoc id = {doc.id}")
    lines = ["\t".join(_columns(line)) if line[:1].isdigit() else line for line in lines]
    return "\n".join(lines).strip() + "\n\n"


def _rewrite(doc: Document, index: int, lines: list[str], source: Source) -> None:
    def note(span: Span) -> str:
        label = doc.labels.get(span, Label())
        head = "" if label.head is None else label.head - span.start + 1
        return f"-{quote(label.type, safe='').replace('-', '%2D')}-{head}".rstrip("-")

    if any("Bridge=" in line or "SplitAnte=" in line for line in lines):
        lost(doc, "it has Bridge or SplitAnte links between chains that are now replaced")
    marks = cells(doc, lambda number: f"d{index + 1}.e{number + 1}", note)
    for row, cell in zip(source.rows, marks, strict=True):
        *columns, misc = _columns(lines[row])
        items = [item for item in misc.split("|") if not item.startswith(_COREFERENCE)]
        items = ["Entity=" + "".join(cell)] * bool(cell) + [item for item in items if item != "_"]
        lines[row] = "\t".join([*columns, "|".join(items) or "_"])
    lines[:] = [line for line in lines if not re.match(r"#\s*global\.Entity", line)]
    at = next((i + 1 for i, line in enumerate(lines) if re.match(r"# ?newdoc", line)), 0)
    lines.insert(at, f"# global.Entity = {_FIELDS}")


def _fresh(doc: Document) -> Source:
    lines, rows = [f"# newdoc id = {' '.join(doc.id.split())}"], []
    for number, sentence in enumerate(doc.sentences, 1):
        lines.append(f"# sent_id = {'_'.join(doc.id.replace('/', ' ').split())}-{number}")
        voices = doc.speakers[sentence.start : sentence.end]
        if len(set(voices)) > 1:
            lost(doc, f"sentence {number} has two speakers")
        if voices and voices[0]:
            lines.append(f"# speaker = {' '.join(voices[0].split())}")
        lines.append(f"# text = {' '.join(doc.quote(sentence).split())}")
        for i in range(*sentence):
            tight = i + 1 < len(doc.tokens) and doc.offsets[i][1] == doc.offsets[i + 1][0]
            parent = max(doc.parents[i] - sentence.start + 1, 0) if doc.parents else "_"
            word, tag = " ".join(doc.tokens[i].split()), doc.tags[i] if doc.tags else "_"
            rows.append(len(lines))
            lines.append(
                f"{i - sentence.start + 1}\t{word}\t_\t_\t{tag}\t_\t{parent}\t_\t_\t"
                + ("SpaceAfter=No" if tight else "_")
            )
        lines.append("")
    return Source("conllu", lines, rows, ())
