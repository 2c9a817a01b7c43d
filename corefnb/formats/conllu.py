"""CoNLL-U, as CorefUD, GUM, OntoGUM and Stanza write it."""

import re
from collections.abc import Iterable, Iterator

from corefnb.document import Document, Source
from corefnb.errors import CorefError
from corefnb.formats import entities
from corefnb.formats.brackets import Brackets, lost
from corefnb.formats.reading import Found, Request, attempt, check_lines

_COMMENT = re.compile(r"#\s*(newdoc id|global\.Entity|speaker)\s*=\s*(.*)")
_NEWDOC = ("# newdoc", "#newdoc")
_NODE = re.compile(r"(\d{1,6})(?:\.(\d{1,3}))?")


def parse(lines: Iterable[str], request: Request) -> Iterator[Found]:
    fields = entities.FIELDS.split("-")  # a declaration holds until the next one
    held: list[str] = []
    first, begun = 1, False
    for number, line in enumerate(lines, 1):
        if begun and line.startswith(_NEWDOC):
            yield attempt(_document, held, first, request.name, fields)
            held, first = [], number
        begun = begun or line[:1].isdigit() or line.startswith(_NEWDOC)
        check_lines(first, number)
        held.append(line.rstrip("\r\n"))
    yield attempt(_document, held, first, request.name, fields)


def _columns(line: str) -> list[str]:
    return line.rstrip().split("\t") if "\t" in line else line.split(None, 9)


def _place(id: str, start: int) -> float:
    """A node's place among the tokens, in the sentence that begins at token `start`."""
    word, _, empty = id.partition(".")
    return start + max(int(word) - 1, -0.5) + int(empty or 0) / 2000


def _document(lines: list[str], first: int, name: str, fields: list[str]) -> Document:
    sentences: list[list[str]] = [[]]
    rows: list[int] = []
    places: list[float] = []
    gaps, tags, speakers, parents, empty = [], [], [], [], {}
    brackets, speaker, joined_until, gap_after, parsed = Brackets(), "", 0, " ", False
    for row, line in enumerate(lines):
        if not line.strip():
            sentences.append([])
            speaker, joined_until = "", 0
            continue
        if line[0] == "#":
            key, value = match.groups() if (match := _COMMENT.match(line.rstrip())) else ("", "")
            name = value if key == "newdoc id" else name
            speaker = value if key == "speaker" else speaker
            fields[:] = value.split("-") if key == "global.Entity" else fields
            continue
        if len(columns := _columns(line)) != 10 or not columns[1].strip():
            raise CorefError(f"line {first + row}: expected ten columns, with a word in the second")
        id, word, _, _, tag, _, head, relation, enhanced, misc = columns
        number, start = len(sentences[-1]) + 1, len(rows) - len(sentences[-1])
        if "Entity=" in misc or "oref" in misc or "ClusterId=" in misc:
            entities.read_marks(misc, len(places), first + row, brackets, fields)
        if id == str(number):
            parent = int(head) if head.isdecimal() else 0
            # Unparsed text hangs each word on the first or the previous one, by no real relation.
            parsed |= relation not in ("_", "dep", "root") or parent not in (0, 1, number - 1)
            parents.append(start + parent - 1 if parent else -1)
            gap = "" if number < joined_until or "SpaceAfter=No" in misc else " "
            gaps.append(gap_after if number == joined_until else gap)
            sentences[-1].append(word)
            tags.append(tag)
            speakers.append(speaker)
            places.append(len(rows))
            rows.append(row)
        elif "." in id and _NODE.fullmatch(id):
            links = (link.partition(":") for link in enhanced.split("|"))
            places.append(_place(id, start))
            empty[places[-1]] = frozenset(
                (_place(to, start), how) for to, _, how in links if _NODE.fullmatch(to)
            )
        elif (match := re.fullmatch(r"\d+-(\d+)", id)) and "Entity=" not in misc:
            joined_until, gap_after = int(match[1]), "" if "SpaceAfter=No" in misc else " "
        else:
            raise CorefError(f"line {first + row}: expected word {number}, not {id!r}")
    found = entities.annotation(brackets, fields, places, empty, name)
    headless = "head" in fields and any(label.head is None for label in found["labels"].values())
    return Document.from_tokens(
        sentences,
        name,
        gaps,
        raw=any("start_char=" in lines[row] for row in rows[:9]),  # Stanza made the tokens
        speakers=tuple(speakers) if any(speakers) else (),
        tags=tuple(tags) if "_" not in tags else (),
        parents=tuple(parents) if parsed and max(parents) >= 0 else (),
        source=Source("conllu", lines, rows, None if headless else found["chains"]),
        **found,
    )


def keeps_annotation(doc: Document) -> bool:
    """Whether the document's own lines still say all that there is to say of its chains."""
    return bool(doc.source and doc.source.format == "conllu" and doc.source.chains == doc.chains)


def render(doc: Document, index: int) -> str:
    """The document's own lines if it came from CoNLL-U, with its chains in `Entity`."""
    source = doc.source if doc.source and doc.source.format == "conllu" else _fresh(doc)
    lines = list(source.lines)
    if not keeps_annotation(doc):
        _rewrite(doc, index, lines, source)
    if not any(line.startswith(_NEWDOC) for line in lines):
        lines.insert(0, f"# newdoc id = {doc.id}")
    lines = ["\t".join(_columns(line)) if line[:1].isdigit() else line for line in lines]
    return "\n".join(lines).strip() + "\n\n"


def _rewrite(doc: Document, index: int, lines: list[str], source: Source) -> None:
    if any("Bridge=" in line or "SplitAnte=" in line for line in lines):
        lost(doc, "it has Bridge or SplitAnte links between chains that are now replaced")
    nodes = [row for row, line in enumerate(lines) if re.match(r"[\d.]+\s", line)]
    numbers = {row: number for number, row in enumerate(nodes)}
    marks = entities.written(doc, index, [numbers[row] for row in source.rows])
    mark_of = dict(zip(source.rows, marks, strict=True))
    for row in nodes:
        *columns, misc = _columns(lines[row])
        items = [f"Entity={mark_of[row]}"] if mark_of.get(row) else []
        items += [x for x in misc.split("|") if x != "_" and not x.startswith(entities.ATTRIBUTES)]
        lines[row] = "\t".join([*columns, "|".join(items) or "_"])
    lines[:] = [line for line in lines if not re.match(r"#\s*global\.Entity", line)]
    at = next((i + 1 for i, line in enumerate(lines) if line.startswith(_NEWDOC)), 0)
    lines.insert(at, f"# global.Entity = {entities.FIELDS}")


def _fresh(doc: Document) -> Source:
    """UD requires a tag and a tree, so each word gets `X`, and hangs on the first by `dep`."""
    lines, rows = [f"# newdoc id = {' '.join(doc.id.split())}"], []
    words = [" ".join(token.split()) for token in doc.tokens]
    ends, starts = [end for _, end in doc.offsets], [start for start, _ in doc.offsets[1:]] + [-1]
    gaps = [" " * (end != start) for end, start in zip(ends, starts, strict=False)]
    for number, (start, end) in enumerate(doc.sentences, 1):
        lines.append(f"# sent_id = {'_'.join(doc.id.replace('/', ' ').split())}-{number}")
        voices = doc.speakers[start:end]
        if len(set(voices)) > 1:
            lost(doc, f"sentence {number} has two speakers")
        if voices and voices[0]:
            lines.append(f"# speaker = {' '.join(voices[0].split())}")
        lines.append(f"# text = {''.join(words[i] + gaps[i] for i in range(start, end))}".rstrip())
        for i in range(start, end):
            parent = max(doc.parents[i] - start + 1, 0) if doc.parents else int(i > start)
            relation, misc = "dep" if parent else "root", "_" if gaps[i] else "SpaceAfter=No"
            rows.append(len(lines))
            lines.append(
                f"{i - start + 1}\t{words[i]}\t_\tX\t{doc.tags[i] if doc.tags else '_'}\t_"
                f"\t{parent}\t{relation}\t_\t{misc}"
            )
        lines.append("")
    return Source("conllu", lines, rows, None)
