"""Recompute every committed count from the public corpora, and say what differs."""

import hashlib
import json
from collections.abc import Iterator, Sequence

import pandas as pd
from tqdm import tqdm

from corefnb import resources
from corefnb.errors import CorefError
from corefnb.parallel import in_parallel
from corefnb.study import DATA, corpora, counts
from corefnb.study.experiments import EXPERIMENTS, KEYS, NUMBERS, compute
from corefnb.text.files import replacing, write_text

# int8 arithmetic differs slightly between processors. Each pooled recall and precision of
# `learned` may move by this many points; all other counts must be equal.
TOLERANCE = 3.0


def provenance() -> dict[str, object]:
    """What the counts were computed from."""
    shipped = sorted(
        p for p in resources.FOLDER.iterdir() if p.suffix in (".gz", ".npz", ".onnx", ".json")
    )
    shipped += sorted([*DATA.glob("taggers/*.npz"), *DATA.glob("*.json")])
    return {
        "command": "corefnb reproduce --update",
        "corpora": corpora.COMMITS,
        "resources": {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in shipped},
    }


def _job(experiment: str, corpus: str) -> tuple[str, pd.DataFrame]:
    return experiment, compute(experiment, corpus, corpora.load(corpus))


def differences(experiment: str, old: pd.DataFrame, new: pd.DataFrame) -> Iterator[str]:
    both = old.merge(new, "outer", KEYS, suffixes=("", " now")).fillna(0)
    now = [f"{name} now" for name in NUMBERS]
    approximate = (both.system == "learned") | EXPERIMENTS[experiment].approximate
    exact = both[~approximate]
    for _, row in exact[
        (abs(exact[NUMBERS].to_numpy() - exact[now].to_numpy()) > 1.5e-4).any(axis=1)
    ].iterrows():
        yield (
            f"{experiment}: {', '.join(row[KEYS])}: {list(row[NUMBERS])} is now {list(row[now])}"
        )
    pooled = both[approximate].groupby(["system", "corpus", "condition", "metric"])
    for key, row in pooled[NUMBERS + now].sum().iterrows():
        for measure in ("recall", "precision"):
            was, is_now = (
                100 * row[f"{measure}_num{x}"] / max(row[f"{measure}_den{x}"], 1)
                for x in ("", " now")
            )
            if abs(was - is_now) > TOLERANCE:
                yield f"{experiment}: {', '.join(key)}: {measure} {was:.1f} is now {is_now:.1f}"


def reproduce(
    update: bool = False, jobs: int = -1, only: Sequence[str] = ()
) -> tuple[int, list[str]]:
    """The number of rows recomputed, and a line for each difference.

    `only` names the experiments to run. The record of provenance speaks for all of them, so only
    a full run updates it.
    """
    if unknown := [name for name in only if name not in EXPERIMENTS]:
        raise CorefError(
            f"there is no experiment {unknown[0]!r}; they are {', '.join(EXPERIMENTS)}"
        )
    chosen = [name for name in EXPERIMENTS if name in only or not only]
    work = [(name, corpus) for name in reversed(chosen) for corpus in EXPERIMENTS[name].corpora]
    for corpus in dict.fromkeys(corpus for _, corpus in work):
        corpora.fetch(corpus)
    done = list(
        tqdm(in_parallel(_job, work, jobs), "Recomputing", len(work), disable=None, leave=False)
    )
    found: list[str] = []
    for experiment in chosen:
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
    if update and len(chosen) == len(EXPERIMENTS):
        write_text(counts.FOLDER / "provenance.json", json.dumps(provenance(), indent=1) + "\n")
    return sum(len(table) for _, table in done), found
