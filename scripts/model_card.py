"""Write every table of docs/model-card.md, from the committed counts and the everyday cases.

python scripts/model_card.py
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import corefnb
from corefnb.resolver.schemes import SCHEMES
from corefnb.study import beyond_tables as tables
from corefnb.study.cast import KINDS
from corefnb.study.counts import committed, counts
from corefnb.text.files import write_text

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from everyday import own_cases, passes  # noqa: E402


def table(headings: list[str], rows: Iterable[Iterable[object]]) -> str:
    cells = [[f"{x:.1f}" if isinstance(x, float) else str(x) for x in row] for row in rows]
    rule = ["--:" if re.match(r"-?\d", cell) else "---" for cell in cells[0]]
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *cells))


def corpora() -> str:
    def row(name: str, corpus: str, scheme: str, kept: str = "") -> list[object]:
        exact = tables.report(corpus, kept or "exact", "learned")
        _, low, high = (100 * x for x in exact.interval())
        head = "" if kept else tables.methods("head").frame[corpus]["learned"]
        return [name, f"`{scheme}`", f"{low:.1f} to {high:.1f}", 100 * exact.conll, head]

    rows = [
        row("OntoGUM test", "ontogum-test", "ontonotes"),
        row("GUM test", "gum-test", "gum"),
        row("GUM test, singletons kept", "gum-test", "gum", "singletons"),
        row("LitBank test", "litbank-test", "ontonotes"),
    ]
    return table(["Corpus", "Scheme", "95% interval", "Exact spans", "Head match"], rows)


def genres() -> str:
    scores = tables.by_genre("ontogum-test", "exact", ["learned"]).frame.learned
    return table(["OntoGUM test genre", "Exact spans"], scores.items())


def gap() -> str:
    headings = ["Overall", "Masculine", "Feminine", "Feminine as % of masculine"]
    return table(headings, [tables.gap().frame.loc["learned"]])


def winobias() -> str:
    headings = ["Type 1 pro", "anti", "gap", "Type 2 pro", "anti", "gap"]
    return table(headings, [tables.winobias().frame.loc["learned"]])


def cast() -> str:
    every, rows = committed("cast"), []
    for novel, own in [*every.groupby("document"), ("Pooled", every)]:
        sums = own.groupby("metric")[["recall_num", "recall_den"]].sum()
        shares = (100 * sums.recall_num / sums.recall_den)[[*KINDS, "all"]]
        title = re.sub(r"(?<=[A-Za-z])(?=[A-Z])", " ", str(novel))
        rows.append([title, *shares, int(sums.recall_num["mixed"])])
    return table(["Novel", *KINDS, "all", "Chains that mix major characters"], rows)


def replacements() -> str:
    found, rows = counts("replacements", "ontogum-test"), []
    for level in ("0", "default", "0.9"):
        right, pronouns, _, made = found.total(level, "learned", "replacements")
        rows.append(
            [f"`{level}`".replace("`default`", level), 100 * right / made, 100 * right / pronouns]
        )
    return table(["`confidence`", "Replacements that are right", "Pronouns rightly replaced"], rows)


def cases() -> str:
    kinds = defaultdict(list)
    for case in own_cases("held_out"):
        results = (corefnb.resolve(case["text"], scheme=scheme) for scheme in SCHEMES)
        verdicts = [1, *(passes(case, result) for result in results)]
        kinds[case["kind"].replace("_", " ")].append(verdicts)
    kinds["All"] = [verdicts for own in kinds.values() for verdicts in own]
    sums = {kind: [*map(sum, zip(*own, strict=True))] for kind, own in kinds.items()}
    rows = [[kind, *row] for kind, row in sums.items() if min(row) < row[0] or kind == "All"]
    return table(["Kind", "Cases", *(f"Pass under `{scheme}`" for scheme in SCHEMES)], rows)


def main() -> None:
    path = ROOT / "docs" / "model-card.md"
    text = path.read_text(encoding="utf-8")
    for make in (corpora, genres, gap, winobias, cast, replacements, cases):
        before, marker, after = text.partition(f"<!-- {make.__name__} -->\n\n")
        text = before + marker + make() + re.sub(r"\A(\|.*\n)*", "", after)
    write_text(path, text)


if __name__ == "__main__":
    main()
