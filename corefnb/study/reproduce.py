"""Recompute every committed count from the public corpora, and say what differs."""

import hashlib
import json
from collections.abc import Iterator

import pandas as pd
from tqdm import tqdm

from corefnb import resources
from corefnb.parallel import in_parallel
from corefnb.study import corpora, counts
from corefnb.text.files import replacing, write_text

# int8 arithmetic differs slightly between processors. Each pooled recall and precision of
# `learned` may move by this many points; all other counts must be equal.
TOLERANCE = 3.0


def provenance() -> dict[str, object]:
    """What the counts were computed from."""
    shipped = sorted(
        p for p in resources.FOLDER.iterdir() if p.suffix in (".gz", ".npz", ".onnx", ".json")
    )
    return {
        "command": "corefnb reproduce --update",
        "corpora": corpora.COMMITS,
        "resources": {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in shipped},
    }


def _job(experiment: str, corpus: str) -> tuple[str, pd.DataFrame]:
    return experiment, counts.compute(experiment, corpus, corpora.load(corpus))


def differences(experiment: str, old: pd.DataFrame, new: pd.DataFrame) -> Iterator[str]:
    both = old.merge(new, "outer", counts.KEYS, suffixes=("", " now")).fillna(0)
    now = [f"{name} now" for name in counts.NUMBERS]
    exact = both[both.system != "learned"]
    for _, row in exact[
        (abs(exact[counts.NUMBERS].to_numpy() - exact[now].to_numpy()) > 1.5e-4).any(axis=1)
    ].iterrows():
        yield (
            f"{experiment}: {', '.join(row[counts.KEYS])}: {list(row[counts.NUMBERS])} is now "
            f"{list(row[now])}"
        )
    pooled = (
        both[both.system == "learned"]
        .groupby(["corpus", "condition", "metric"])[counts.NUMBERS + now]
        .sum()
    )
    for key, row in pooled.iterrows():
        for measure in ("recall", "precision"):
            was, is_now = (
                100 * row[f"{measure}_num{x}"] / max(row[f"{measure}_den{x}"], 1)
                for x in ("", " now")
            )
            if abs(was - is_now) > TOLERANCE:
                yield (
                    f"{experiment}: learned, {', '.join(key)}: {measure} {was:.1f} is now "
                    f"{is_now:.1f}"
                )


def reproduce(update: bool = False, jobs: int = -1) -> tuple[int, list[str]]:
    """The number of rows recomputed, and a line for each difference."""
    work = [
        (name, corpus)
        for name, (_, used) in reversed(counts.EXPERIMENTS.items())
        for corpus in used
    ]
    for corpus in dict.fromkeys(corpus for _, corpus in work):
        corpora.fetch(corpus)
    done = list(
        tqdm(in_parallel(_job, work, jobs), "Recomputing", len(work), disable=None, leave=False)
    )
    found: list[str] = []
    for experiment in counts.EXPERIMENTS:
        new = pd.concat([table for name, table in done if name == experiment])
        path = counts.FOLDER / f"{experiment}.csv"
        found += (
            differences(experiment, counts.committed(experiment), new)
            if path.exists()
            else [f"{path}: missing"]
        )
        if update:
            with replacing(path) as file:
                new.to_csv(file, index=False, float_format="%.10g", lineterminator="\n")
    if update:
        write_text(counts.FOLDER / "provenance.json", json.dumps(provenance(), indent=1) + "\n")
    return sum(len(table) for _, table in done), found
