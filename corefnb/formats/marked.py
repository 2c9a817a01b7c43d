"""Annotation that can be typed: `[Ada|1] sold [[her|1] boat|2]`.

Mentions with one label corefer. Letters before the number are the entity's type: `person1`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from corefnb.document import Document, Label
from corefnb.errors import CorefError
from corefnb.formats.inline import Characters, annotate, line_at
from corefnb.formats.reading import Request, whole

_MARK = re.compile(r"\[|\|\s*(\w+)\s*\]|\]")


def parse(lines: Iterable[str], request: Request) -> Iterator[Document]:
    text = whole(lines)
    chains: dict[str, list[Characters]] = defaultdict(list)
    opened, removed = [], 0
    for mark in _MARK.finditer(text):
        here = mark.start() - removed
        removed += len(mark[0])
        if mark[0] == "[":
            opened.append((here, mark.start()))
        elif opened and mark[1]:
            chains[mark[1]].append((opened.pop()[0], here))
        else:
            cause = "closes but never opened" if mark[1] else "needs a label, as in [Ada|1]"
            raise CorefError(f"line {line_at(text, mark.start())}: a mention {cause}")
    if opened:
        raise CorefError(f"line {line_at(text, opened[0][1])}: a mention never closes")
    doc, _ = annotate(_MARK.sub("", text), request.name, chains.values())
    labels = {
        span: Label(type=label.rstrip("0123456789"))
        for label, chain in zip(chains, doc.chains, strict=True)
        for span in chain
    }
    yield replace(doc, labels=labels)
