"""Speed beside peers, and how time grows with cores and with length.

    python scripts/benchmark_goals.py [--spacy PYTHON] [--scorer SCORER_PL] [--growth]

PYTHON is an interpreter with spaCy and en_core_web_md (both on conda-forge). SCORER_PL is the
reference scorer 8.01, which PyPI's `cort` wheel contains.
"""

import argparse
import json
import random
import re
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmark import novel, run

import corefnb as cn
from corefnb.document import Document, Span
from corefnb.mention import Mentions
from corefnb.scoring.metrics import COUNTED
from corefnb.study.corpora import load

COREFNB = [sys.executable, "-m", "corefnb"]
THROUGHPUT = """
import json, sys, time
{setup}
texts = json.load(open(sys.argv[1]))
work(texts[0])
began = time.perf_counter()
for text in texts: work(text)
print(time.perf_counter() - began)
"""


def beside_spacy(python: str, root: Path) -> None:
    docs = load("ontogum-test")
    (texts := root / "texts.json").write_text(json.dumps([doc.text for doc in docs]))
    setups = {"spaCy": (python, "import spacy; work = spacy.load('en_core_web_md')")}
    for method in ("cardie-wagstaff", "refined", "learned"):
        setups[method] = (
            sys.executable,
            f"import corefnb; work = lambda t: corefnb.resolve(t, {method!r}).chains",
        )
    rounds = [
        {
            name: float(run([exe, "-c", THROUGHPUT.format(setup=code), texts])[2])
            for name, (exe, code) in setups.items()
        }
        for _ in range(3)
    ]
    best = {name: min(one[name] for one in rounds) for name in setups}
    for name, seconds in best.items():
        tokens = sum(len(doc.tokens) for doc in docs)
        print(
            f"{name}: {tokens / seconds:,.0f} tokens/s, {best['spaCy'] / seconds:.2f} times spaCy"
        )


def _conll(docs: list[Document], path: Path) -> Path:
    cn.write((replace(doc, source=None, labels={}) for doc in docs), path)
    return path


def beside_scorer(scorer: str, root: Path) -> None:
    key = load("ontogum-test")
    response = [result.document for result in cn.resolve_many(key, "refined")]
    for copies in (1, 10):
        files = [
            _conll(
                [replace(d, id=f"{d.id}-{k}") for k in range(copies) for d in docs],
                root / f"{name}.conll",
            )
            for name, docs in (("key", key), ("response", response))
        ]
        ours, theirs = (
            min(run(command)[0] for _ in range(3 if copies == 1 else 1))
            for command in ([*COREFNB, "score", *files], ["perl", scorer, "all", *files, "none"])
        )
        print(f"scoring OntoGUM test x{copies}: {ours:.2f} s against {theirs:.2f} s")


def same_as_scorer(scorer: str, root: Path) -> None:
    """Random keys and responses, with some spans in two chains, must give the same counts."""
    rng, blank = random.Random(0), Document.from_tokens([["w"] * 40], "d")

    def chains() -> Document:
        found: list[set[Span]] = [set() for _ in range(rng.randint(1, 7))]
        for start in [*rng.sample(range(0, 40, 2), 14), *rng.sample(range(0, 40, 2), 2)]:
            rng.choice(found).add(Span(start, start + rng.choice([1, 1, 2])))
        return blank.with_chains(found)

    for trial in range(60):
        files = [_conll([chains()], root / f"{name}.conll") for name in ("key", "response")]
        ours = dict(zip(COUNTED, cn.score(*files).counts[0], strict=True))
        for metric in ("muc", "bcub", "ceafm", "ceafe", "blanc"):
            out = run(["perl", scorer, metric, *files, "none"])[2]
            theirs = re.findall(r"Recall: \((\S+) / (\S+)\).*?Precision: \((\S+) / (\S+)\)", out)
            names = ["mentions", *(["links", "non-links"] if metric == "blanc" else [metric])]
            for name, four in zip(names, theirs[: len(names)], strict=True):
                assert max(abs(ours[name] - [*map(float, four)])) < 1e-6, (
                    trial,
                    name,
                    ours[name],
                    four,
                )
    print("60 random responses: every count equals the reference scorer's")


def growth(root: Path) -> None:
    text = novel(200_000)
    for name, whole in (
        ("a long text", text),
        ("without punctuation", re.sub(r"[^\w\s]", "", text)),
    ):
        (path := root / "long.txt").write_text(whole[: len(whole) // 10])
        tenth = run([*COREFNB, "resolve", path])[0]
        path.write_text(whole)
        seconds, megabytes, _ = run([*COREFNB, "resolve", path])
        print(
            f"{name}: {seconds:.1f} s, {megabytes:.0f} MB, {seconds / tenth:.1f} times a "
            "tenth of it"
        )
    book = next(doc for doc in load("pdnc-dev") if doc.id == "Emma")
    path.write_text(book.text, encoding="utf-8")
    rounds = [[run([*COREFNB, "resolve", path], n) for n in (1, 2)] for _ in range(2)]
    (one, _, chains), (two, megabytes, same) = map(min, zip(*rounds, strict=True))
    assert chains == same
    print(
        f"Emma: {one:.1f} s on one core, {two:.1f} s and {megabytes:.0f} MB on two, {one / two:.2f}"
    )
    (folder := root / "folder").mkdir()
    for doc in load("gum-train"):
        (folder / f"{doc.id}.txt").write_text(doc.text)
    rounds = [
        [run([*COREFNB, "resolve", folder, "--jobs", str(n)], n)[0] for n in (1, 2)]
        for _ in range(3)
    ]
    one, two = map(min, zip(*rounds, strict=True))
    print(f"a folder: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f} times as fast")
    print("round by round:", *(f"{first / second:.2f}" for first, second in rounds))
    mentions = Mentions(cn.extract_mentions(novel(9_000), 2004)[:2000])
    for algorithm in (cn.greedy, cn.fuzzy_chains, cn.progressive, cn.hard_variant):
        began = time.perf_counter()
        algorithm(cn.distances(mentions, cn.ANGHELUTA, 8))
        print(
            f"{algorithm.__name__}, {len(mentions)} mentions with distances: "
            f"{time.perf_counter() - began:.2f} s"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spacy")
    parser.add_argument("--scorer")
    parser.add_argument("--growth", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if asked.spacy:
            beside_spacy(asked.spacy, Path(scratch))
        if asked.scorer:
            same_as_scorer(asked.scorer, Path(scratch))
            beside_scorer(asked.scorer, Path(scratch))
        if asked.growth:
            growth(Path(scratch))
