"""Learn the weights of `refined`, and of each step on the way to it. Needs no PyTorch.

cd scripts && python -m training.fit_refined [--final-only]
"""

import json
import random
import sys
from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from corefnb import resources
from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.resolver import candidates, linear, terms
from corefnb.resolver.noun_phrases import RULES
from corefnb.scoring.matching import chain_numbers
from corefnb.study.ladder import mentions_at, up_to
from training.examples import generated
from training.tuning import documents, tune

GENERATED = 3000
PENALTY = 0.5  # on the squared weights
Pairs = tuple[sparse.csr_array, np.ndarray, np.ndarray]  # values, later mention, is it right


def labelled(texts: list[Tagged], step: str, scheme: str) -> Iterator[tuple[Mentions, list]]:
    """Each text's mentions with their chains. Generated texts follow the corpus, in which
    reflexives, acronyms and the like are too rare to learn from."""
    for text in texts:
        mentions = mentions_at(step, text, scheme)
        yield mentions, chain_numbers(text.doc, [m.span for m in mentions], "exact")
    rng = random.Random(0)
    for example in (generated(rng) for _ in range(GENERATED)):
        mentions = mentions_at(step, Tagged(example.doc), scheme)
        chains = example.chains[scheme == "gum"]
        yield mentions, [chains.get(m.head_index) for m in mentions]


def training_pairs(texts: list[Tagged], step: str, scheme: str) -> list[Pairs]:
    """For each kind of later mention, its candidate pairs."""
    parts: list[list[Pairs]] = [[] for _ in linear.KINDS]
    seen = 0
    for mentions, numbers in labelled(texts, step, scheme):
        chain = np.array([-1 - i if n is None else n for i, n in enumerate(numbers)])
        for a, b in candidates.pairs(mentions):
            values, kinds = terms.values(a, b), linear.kind_of(b)
            for kind, part in enumerate(parts):
                i, j = a.index[kinds == kind], b.index[kinds == kind]
                part.append(
                    (sparse.csr_array(values[kinds == kind]), j + seen, chain[i] == chain[j])
                )
        seen += len(mentions)
    columns = [list(zip(*part, strict=True)) for part in parts]
    return [(sparse.vstack(v), np.concatenate(j), np.concatenate(right)) for v, j, right in columns]


def fit(pairs: Pairs, columns: list[int]) -> np.ndarray:
    """Maximise the probability that falls on right antecedents, or on none if there is none."""
    values, later, right = (
        pairs[0][:, columns],
        np.unique(pairs[1], return_inverse=True)[1],
        pairs[2],
    )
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

    start = np.zeros(len(columns))
    start[0] = 4 / scale[0]
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 70}).x * scale


def main(final_only: bool) -> None:
    names, steps = list(terms.TERMS), list(terms.GROUPS)
    fitted = {}
    for scheme, wanted in (("ontonotes", steps[-1:] if final_only else steps), ("gum", steps[-1:])):
        train, dev = documents(scheme, "train"), documents(scheme, "dev")
        texts, dev_texts = [*map(Tagged, train)], [*map(Tagged, dev)]
        for step in wanted:
            if step in (wanted[0], *RULES):  # the mentions have changed
                pairs = training_pairs(texts, step, scheme)
            used = [term for group in up_to(step) for term in terms.GROUPS[group]]
            table = np.array([fit(part, [names.index(term) for term in used]) for part in pairs])
            weights = dict(zip(used, (table.T.round(2) + 0).tolist(), strict=True))
            measured = [
                linear.weighted(mentions_at(step, text, scheme), weights) for text in dev_texts
            ]
            tuned = tune(dev, measured, scheme)
            print(scheme, step, tuned, flush=True)
            fitted[scheme if step == steps[-1] else step] = tuned | {"weights": weights}
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in fitted.items())
    (resources.FOLDER / "refined.json").write_text("{" + ",\n".join(lines) + "}\n")


if __name__ == "__main__":
    main("--final-only" in sys.argv)
