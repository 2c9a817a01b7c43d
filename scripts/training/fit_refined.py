"""Learn the weights of `refined`, and of each step on the way to it. Needs no PyTorch.

cd scripts && python -m training.fit_refined [--final-only]
"""

import json
import random
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from corefnb import resources
from corefnb.features.tagged import Tagged
from corefnb.resolver import linear
from corefnb.scoring.matching import chain_numbers
from corefnb.scoring.report import score
from corefnb.study.ladder import RUNGS, WEIGHTS, Pairs, Rules, Rung, pairs_of, term_names
from training.examples import generated
from training.tuning import documents, tune

GENERATED = 3000
PENALTY = 0.5  # on the squared weights
THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


class Examples(NamedTuple):
    values: sparse.csr_array  # pairs by terms
    later: np.ndarray  # the pair's later mention, numbered through all the texts
    right: np.ndarray  # whether the two corefer


@cache
def texts(scheme: str, split: str) -> list[Tagged]:
    return [*map(Tagged, documents(scheme, split))]


def labelled(rules: Rules, scheme: str) -> Iterator[tuple[Pairs, list[int | None]]]:
    """Each text's pairs, and each mention's chain. Generated texts follow the corpus, in which
    reflexives, acronyms and the like are too rare to learn from."""
    every = 4 if rules is None else 1  # all pairs, for thirteen weights: a quarter is plenty
    for text in texts(scheme, "train")[::every]:
        pairs = pairs_of(text, rules, scheme)
        yield pairs, chain_numbers(text.doc, [m.span for m in pairs.mentions], "exact")
    rng = random.Random(0)
    for example in (generated(rng) for _ in range(GENERATED // every)):
        pairs = pairs_of(Tagged(example.doc), rules, scheme)
        chains = example.chains[scheme == "gum"]
        yield pairs, [chains.get(m.head_index) for m in pairs.mentions]


@lru_cache(maxsize=1)
def examples(rules: Rules, scheme: str) -> tuple[Examples, np.ndarray]:
    """Every training pair, and the kind of its later mention."""
    parts, seen = [], 0
    for pairs, numbers in labelled(rules, scheme):
        chain = np.array([-1 - i if n is None else n for i, n in enumerate(numbers)])
        right = chain[pairs.earlier] == chain[pairs.later]
        parts.append((sparse.csr_array(pairs.values), pairs.later + seen, right, pairs.kinds))
        seen += len(numbers)
    values, *rest = zip(*parts, strict=True)
    later, right, kinds = map(np.concatenate, rest)
    return Examples(sparse.vstack(values, "csr"), later, right), kinds


def fit(values: sparse.csr_array, later: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Maximise the probability that falls on right antecedents, or on none if there is none."""
    later = np.unique(later, return_inverse=True)[1]
    none_right = np.bincount(later, right) == 0
    # Rare terms get longer steps, without which they would take hundreds of iterations.
    scale = 1 / np.sqrt(values.T @ (right + 0.02) + 5)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        w = scaled * scale
        odds = np.exp(-(values @ w.astype(np.float32)).clip(-50, 50).astype(float))
        every, good = np.bincount(later, odds) + 1, np.bincount(later, odds * right) + none_right
        pull = odds * (right / good[later] - 1 / every[later])
        gradient = values.T @ pull.astype(np.float32) + 2 * PENALTY * w
        return np.log(every / good).sum() + PENALTY * w @ w, gradient * scale

    start = np.zeros(values.shape[1])
    start[0] = 4 / scale[0]
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 70}).x * scale


@cache
def weights(used: tuple[str, ...], rules: Rules, by_kind: bool, scheme: str) -> dict[str, Any]:
    (values, later, right), kinds = examples(rules, scheme)
    columns = [term_names(rules).index(term) for term in used]
    parts = [kinds == kind for kind in range(len(linear.KINDS))] if by_kind else [kinds >= 0]
    table = np.array([fit(values[rows][:, columns], later[rows], right[rows]) for rows in parts])
    return dict(zip(used, (table.T.round(2) + 0).tolist(), strict=True))


@lru_cache(maxsize=1)
def development(rules: Rules, scheme: str) -> list[Pairs]:
    return [pairs_of(text, rules, scheme) for text in texts(scheme, "dev")]


def fit_rung(rung: Rung) -> dict[str, Any]:
    """Its weights, and the threshold that scores best on the development documents."""
    found = weights(rung.terms, rung.rules, rung.by_kind, "ontonotes")
    docs = [text.doc for text in texts("ontonotes", "dev")]
    measured = [(p, rung.distances(p, found)) for p in development(rung.rules, "ontonotes")]

    def conll(threshold: float) -> float:
        chains = (rung.link(*both, threshold).spans(2) for both in measured)
        response = [doc.with_chains(c) for doc, c in zip(docs, chains, strict=True)]
        return score(docs, response, singletons="drop").conll

    best, threshold = max((conll(t), t) for t in THRESHOLDS)
    return {"threshold": threshold, "dev": round(best, 4), "weights": found}


def fit_scheme(scheme: str) -> dict[str, Any]:
    """`refined` has the top rung's terms and mentions, and the resolver's own linker."""
    top = list(RUNGS.values())[-1]
    found = weights(top.terms, top.rules, top.by_kind, scheme)
    measured = [linear.weighted(pairs.mentions, found) for pairs in development(top.rules, scheme)]
    return tune(scheme, (documents(scheme, "dev"), measured)) | {"weights": found}


def save(path: Path, entries: Iterator[tuple[str, dict[str, Any]]]) -> None:
    lines = []
    for name, entry in entries:
        print(f"{name}: {entry['dev']:.1%} on dev, at {entry['threshold']}", flush=True)
        lines.append(f"{json.dumps(name)}: {json.dumps(entry)}")
    path.write_text("{" + ",\n".join(lines) + "}\n")


def main(final_only: bool) -> None:
    if not final_only:
        save(WEIGHTS, ((step, fit_rung(rung)) for step, rung in RUNGS.items()))
    save(resources.FOLDER / "refined.json", ((s, fit_scheme(s)) for s in ("ontonotes", "gum")))


if __name__ == "__main__":
    main("--final-only" in sys.argv)
