"""Time every method and feature, through Python and the command line, with peak memory.

    python scripts/benchmark.py [ROW...]

Prints the tables of docs/speed.md. Each cell is a fresh process on one core. Needs Linux, and the
corpora gum-test, gap-test and litbank-train.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import corefnb as cn
from corefnb.cli import METHODS
from corefnb.study.corpora import load
from corefnb.text.tokens import tokenize

INPUTS = ("a sentence", "an article", "2,000 short texts", "200,000 words")
COMMANDS = {
    **{method: ["resolve", "{texts}", "--method", method] for method in METHODS.split()},
    "reading": ["convert", "{key}", "--format", "jsonl"],
    "scoring": ["score", "{key}", "{key}"],
    "HTML view": ["convert", "{key}", "--format", "html"],
    "resolved text": ["convert", "{key}", "--format", "resolved"],
}
_ALIKE = "singletons one-class any-word hc-c fc-b hc-v".split()  # timed only when named
ROWS = [row for row in ("features", "distances", *COMMANDS) if row not in _ALIKE]
ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def novel(words: int) -> str:
    """The openings of LitBank's novels, end to end, repeated as needed."""
    every = " ".join(doc.text for doc in load("litbank-train")).split()
    counted, kept = 0, []
    while counted < words:
        kept.append(token := every[len(kept) % len(every)])
        counted += token[0].isalnum()
    return " ".join(kept)


def prepare(root: Path) -> None:
    """For each input, a folder of texts and a CoNLL-U file of their chains."""
    article = next(doc.text for doc in load("gum-test") if "_news_" in doc.id)
    short = [doc.text for doc in load("gap-test")]
    for number, texts in enumerate([["Ada sold her boat."], [article], short, [novel(200_000)]]):
        (folder := root / str(number)).mkdir()
        for k, text in enumerate(texts):
            (folder / f"{k}.txt").write_text(text, encoding="utf-8")
        results = cn.resolve_many(cn.read(folder), "refined")
        cn.write((result.document for result in results), root / f"{number}.conllu")


def run(command: list[Any], cores: int = 1) -> tuple[float, float, str]:
    """Seconds, peak megabytes and standard output; seconds are NaN if the command fails."""
    pin = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))]
    with tempfile.TemporaryDirectory() as scratch:
        usage = Path(scratch) / "usage"
        began = time.perf_counter()
        done = subprocess.run(
            [*pin, "/usr/bin/time", "-f", "%M", "-o", usage, *command],
            capture_output=True, text=True, env=os.environ | ONE_CORE,
        )  # fmt: skip
        seconds = float("nan") if done.returncode else time.perf_counter() - began
        return seconds, int(usage.read_text().split()[-1]) / 1024, done.stdout


def job(row: str, folder: Path) -> Callable[[], object]:
    """The work of one row through Python, with whatever it needs made ready."""
    key = folder.with_suffix(".conllu")
    texts = [path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())]
    if row in METHODS.split():
        return lambda: sum(len(result.chains) for result in cn.resolve_many(texts, row))
    if row == "features":
        return lambda: [cn.extract_mentions(tokenize(text)) for text in texts]
    if row == "distances":
        mentions = [cn.extract_mentions(text) for text in texts]
        return lambda: [cn.distances(found).matrix.size for found in mentions]
    if row == "reading":
        return lambda: cn.read(key)
    docs = [replace(doc, source=None) for doc in cn.read(key)]
    if row == "scoring":
        return lambda: cn.score(docs, docs)
    show = cn.Result._repr_html_ if row == "HTML view" else cn.Result.resolved
    return lambda: [len(show(cn.Result(doc))) for doc in docs]


def measure(row: str, folder: Path) -> None:
    """Runs in a process of its own. Start-up is paid first, on the sentence."""
    job(row, folder.with_name("0"))()
    work, began = job(row, folder), time.perf_counter()
    work()
    print(json.dumps(time.perf_counter() - began))


def cell(seconds: float, megabytes: float) -> str:
    if seconds != seconds:
        return "refused"
    shown = f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"
    return f"{shown}, {megabytes:.0f} MB"


def through_python(row: str, folder: Path) -> str:
    _, megabytes, out = run([sys.executable, __file__, "--measure", row, folder])
    return cell(float(out or "nan"), megabytes)


def through_command(row: str, folder: Path) -> str:
    arguments = [a.format(texts=folder, key=folder.with_suffix(".conllu")) for a in COMMANDS[row]]
    return cell(*run([sys.executable, "-m", "corefnb", *arguments])[:2])


def main(rows: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        prepare(root := Path(scratch))
        for title, timed in (("Python", through_python), ("Command line", through_command)):
            print(f"\n| {title} | {' | '.join(INPUTS)} |\n|---|--:|--:|--:|--:|")
            for row in rows:
                if timed is through_python or row in COMMANDS:
                    cells = (timed(row, root / str(number)) for number in range(len(INPUTS)))
                    print(f"| {row} | {' | '.join(cells)} |", flush=True)
    print(f"| `--help` | {cell(*run([sys.executable, '-m', 'corefnb', '--help'])[:2])} | | | |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2], Path(sys.argv[3]))
    else:
        main(sys.argv[1:] or ROWS)
