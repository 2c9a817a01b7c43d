"""Short texts with the links that any reader expects (model-labelled), and how they are judged."""

import json
import re
from itertools import combinations
from pathlib import Path

from corefnb.formats import parse

SHARED = Path(__file__).parents[2] / "shared"
POSSESSOR = re.compile(r"(my|your|his|her|its|our|their)\b|\w+['’]", re.IGNORECASE)


def shared_cases():
    lines = (SHARED / "checks/cases.jsonl").read_text(encoding="utf-8").splitlines()
    return [case for case in map(json.loads, lines) if not case.get("hard")]


def labelled(kind, marked):
    """Head words marked `[word|n]`. Equal numbers corefer, and 0 must stay unlinked."""
    (doc,) = parse(marked.replace("\\n", "\n").replace("|0]", "|none0]"), "marked")
    case = {"kind": kind, "text": doc.text, "same": [], "different": [], "unlinked": []}
    words = [(doc.characters(s), n) for n, chain in enumerate(doc.chains) for s in chain]
    case["unlinked"] = [doc.characters(s) for s, x in doc.labels.items() if x.type == "none"]
    for (a, m), (b, n) in combinations([w for w in words if w[0] not in case["unlinked"]], 2):
        case["same" if m == n else "different"].append((a, b))
    return case


def own_cases(split):
    lines = (Path(__file__).parent / f"cases/{split}.tsv").read_text("utf-8").splitlines()
    return [labelled(*line.split("\t")) for line in lines]


def head(words, text):
    """Which of the labelled words in one mention heads it: "and", else the first non-possessor."""
    return min(
        words, key=lambda w: (text[w[0] : w[1]] != "and", bool(POSSESSOR.match(text, w[0])), w)
    )


def passes(case, result):
    """A word stands for the smallest mention of the output around it.

    In `different` pairs, a word that lies inside another labelled word's mention has none of
    its own. In `same` pairs it stands for that mention, as both halves of an apposition must.
    """
    chain = {(m.start, m.end): n for n, mentions in enumerate(result.chains) for m in mentions}
    words = {tuple(w) for ws in (*case["same"], *case["different"], case["unlinked"]) for w in ws}
    inside = {}
    for word in words:
        if around := [m for m in chain if m[0] <= word[0] < word[1] <= m[1]]:
            inside.setdefault(min(around, key=lambda m: m[1] - m[0]), []).append(word)
    of_words = {word: chain[m] for m, found in inside.items() for word in found}
    of_heads = {head(found, case["text"]): chain[m] for m, found in inside.items()}

    def together(pair, chain_of):
        a, b = (chain_of.get(tuple(word)) for word in pair)
        return a is not None and a == b

    linked_ends = {end for (_, end), n in chain.items() if len(result.chains[n]) > 1}
    return (
        all(together(pair, of_words) for pair in case["same"])
        and not any(together(pair, of_heads) for pair in case["different"])
        and not any(end in linked_ends for _, end in case["unlinked"])
    )
