"""Coreference in CoNLL-U's last column: CorefUD's `Entity`, and Stanza's `coref_chains`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

from corefnb.document import Document, Irregular, Label, Span, reading_order
from corefnb.errors import CorefError
from corefnb.formats.brackets import Brackets, cells
from corefnb.formats.heads import head_finder

FIELDS = "eid-etype-head-other"
ATTRIBUTES = ("Entity=", "Bridge=", "SplitAnte=", "coref_chains=")
_TYPES = "person place organization animal plant object substance time number abstract event other"
_MARK = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_STANZA = re.compile(r"(unit|start|middle|end)-(?:repr-)?id(\d+)")
_PART = re.compile(r"(.+)\[(\d{1,4})/(\d{1,4})\]")
_UNKNOWN = re.compile(r"(?i:coref\w*|ClusterId)=")


def read_marks(misc: str, node: int, line: int, brackets: Brackets, fields: list[str]) -> None:
    for item in misc.split("|"):
        name, _, value = item.partition("=")
        if name == "Entity" and not _MARK.sub("", value):
            at = next((i for i, field in enumerate(fields) if field in ("eid", "GRP")), 0)
            for opening, closed, closing in _MARK.findall(value):
                values = (opening or closing).split("-")
                chain = values[min(at, len(values) - 1)]
                if opening:
                    brackets.open(chain, node, line, opening)
                if closed or closing:
                    brackets.close(chain, node, line)
        elif name == "coref_chains" and not _STANZA.sub("", value).strip(","):
            for place, chain in _STANZA.findall(value):
                if place in ("unit", "start"):
                    brackets.open(chain, node, line)
                if place in ("unit", "end"):
                    brackets.close(chain, node, line)
        elif name == "Entity" or _UNKNOWN.match(item):
            raise CorefError(f"line {line}: cannot read {item}")


def _mentions(brackets: Brackets, name: str) -> Iterator[tuple[str, Sequence[int], str]]:
    """Each mention's chain, nodes and note, with the parts of a discontinuous one joined."""
    parts = defaultdict(list)
    for id, found in brackets.closed().items():
        part = _PART.fullmatch(id)
        for span, note in found:
            if part:
                parts[part[1], int(part[3])].append((span, int(part[2]), note))
            else:
                yield id, range(*span), note
    for (id, total), pieces in parts.items():
        unfinished: list[list[Span]] = []
        for span, number, note in sorted(pieces):
            unfinished += [[]] * (number == 1)
            spans = next((s for s in reversed(unfinished) if len(s) == number - 1), None)
            if spans is None:
                raise CorefError(f"document {name}: {id}[{number}/{total}] has no earlier part")
            spans.append(span)
            if number == total:
                unfinished.remove(spans)
                yield id, [node for span in spans for node in range(*span)], note
        if unfinished:
            raise CorefError(f"document {name}: a mention of chain {id} lacks its last part")


def annotation(
    brackets: Brackets,
    fields: list[str],
    places: Sequence[float],
    empty: Mapping[float, frozenset[tuple[float, str]]],
    name: str,
) -> dict[str, Any]:
    """A document's chains and labels. `places` has each node's token number, or a fraction for
    an `empty` node, which counts towards a head's index but is no token."""
    chains: dict[str, list[Span]] = defaultdict(list)
    irregular: dict[str, list[Irregular]] = defaultdict(list)
    labels = {}
    for id, nodes, note in _mentions(brackets, name):
        values = dict(zip(fields, note.split("-"), strict=False))
        index = values.get("head", "")
        declared = index.isdecimal() and 0 < int(index) <= len(nodes)
        words = [places[node] for node in nodes]
        tokens = [int(word) for word in words if word not in empty]
        head = words[int(index) - 1] if declared else (tokens or words)[0]
        if head in empty or tokens[-1] - tokens[0] >= len(tokens):
            irregular[id].append(Irregular(tuple(words), head, empty.get(head, frozenset())))
        else:
            chains[id].append(span := Span(tokens[0], tokens[-1] + 1))
            labels[span] = _label(span, int(head) if declared else None, values)
    ordered = {id: tuple(sorted(chain, key=reading_order)) for id, chain in chains.items()}
    full = tuple((*ordered.get(id, ()), *irregular.get(id, ())) for id in {**ordered, **irregular})
    return {
        "chains": tuple(ordered.values()),
        "labels": labels,
        "full_chains": full if irregular else (),
    }


def _label(span: Span, head: int | None, values: dict[str, str]) -> Label:
    core = [span.start + int(n) - 1 for n in re.findall(r"\d+", values.get("minspan", ""))]
    core = [i for i in core if span.start <= i < span.end]
    kind = re.search(r"\borig_etype:([^,]*)", values.get("other", ""))
    minimum = (Span(min(core), max(core) + 1),) if core else ()
    return Label(head, minimum, unquote(kind[1] if kind else values.get("etype", "")))


def written(doc: Document, index: int, nodes: Sequence[int]) -> list[str]:
    """Each token's `Entity`. `nodes` numbers the tokens as heads do, counting empty nodes."""
    guess = head_finder(doc, universal=True)
    # CorefUD allows one type an entity, from a closed list. Any other goes in the last field.
    kinds = [doc.labels.get(chain[0], Label()).type if chain else "" for chain in doc.chains]
    kinds = [kind if kind in _TYPES.split() else "" for kind in kinds]

    def note(chain: int, span: Span) -> str:
        label = doc.labels.get(span, Label())
        head = guess(span) if label.head is None else label.head
        own = quote(label.type, safe="").replace("-", "%2D")
        other = f"-orig_etype:{own}" if label.type != kinds[chain] else ""
        return f"-{kinds[chain]}-{nodes[head] - nodes[span.start] + 1}{other}"

    return ["".join(cell) for cell in cells(doc, lambda n: f"d{index + 1}.e{n + 1}", note)]
