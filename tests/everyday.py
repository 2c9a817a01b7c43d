"""Short texts with the links that any reader expects (model-labelled), and how they are judged."""

import json
from itertools import combinations
from pathlib import Path

from corefnb.formats import parse

SHARED = Path(__file__).parents[2] / "shared"


def shared_cases():
    lines = (SHARED / "checks/cases.jsonl").read_text(encoding="utf-8").splitlines()
    return [case for case in map(json.loads, lines) if not case.get("hard")]


def own_cases(split):
    """Head words marked `[word|n]`. Equal numbers corefer, and 0 must stay unlinked."""
    cases = []
    for line in (Path(__file__).parent / f"cases/{split}.tsv").read_text("utf-8").splitlines():
        kind, marked = line.split("\t")
        (doc,) = parse(marked.replace("\\n", "\n").replace("|0]", "|none0]"), "marked")
        case = {"kind": kind, "text": doc.text, "same": [], "different": [], "unlinked": []}
        words = [(doc.characters(s), n) for n, chain in enumerate(doc.chains) for s in chain]
        case["unlinked"] = [doc.characters(s) for s, x in doc.labels.items() if x.type == "none"]
        for (a, m), (b, n) in combinations([w for w in words if w[0] not in case["unlinked"]], 2):
            case["same" if m == n else "different"].append((a, b))
        cases.append(case)
    return cases


def passes(case, result):
    """A word stands for the smallest mention of the output around it."""
    mentions = [(m, n) for n, chain in enumerate(result.chains) for m in chain]

    def chain_of(word):
        around = [
            (m.end - m.start, n) for m, n in mentions if m.start <= word[0] < word[1] <= m.end
        ]
        return min(around)[1] if around else None

    def together(pair):
        return chain_of(pair[0]) is not None and chain_of(pair[0]) == chain_of(pair[1])

    linked_ends = {m.end for m, n in mentions if len(result.chains[n]) > 1}
    return (
        all(map(together, case["same"]))
        and not any(map(together, case["different"]))
        and not any(end in linked_ends for _, end in case["unlinked"])
    )
