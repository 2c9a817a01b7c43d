"""Score the teacher, or a checkpoint of the student, on development data and before export.

cd scripts && python -m training.check FOLDER [CHECKPOINT]
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from corefnb.document import Document
from corefnb.features.tagged import Tagged
from corefnb.mention import Side
from corefnb.resolver.attributes import describe
from corefnb.resolver.cast import link
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.windows import phrases, pieces_of, windows
from corefnb.scoring.report import score
from corefnb.study.corpora import load
from training import teacher
from training.examples import Example
from training.losses import LIKELY, at_heads
from training.network import STUDENT, Network, Reading, fast

THRESHOLD = 0.4


def _student_reads(model: Network, batch: list[Example]) -> list[Reading]:
    return model.encoder.read([list(windows(e.text, pieces_of(e.text))) for e in batch])


def _resolved(model: Network, read: Callable[..., list[Reading]], doc: Document) -> Document:
    example = Example(doc.without_speakers(), "dev", [])
    text: Tagged = example.text
    with fast:
        (reading,) = read([example])
    found = []
    for window, (_, heads, pointers, _) in reading:
        likely = heads.argsort(descending=True)[: (heads > LIKELY).sum()] + window.span.start
        found += phrases(text, window, likely.tolist(), *pointers[:2].numpy())
    mentions = describe(text, found)
    vectors = at_heads(torch.cat([decided.vectors for _, decided in reading]), mentions)

    @torch.no_grad()  # which holds for one thread only
    def weigh(a: Side, b: Side, values: np.ndarray, _: bool) -> tuple[np.ndarray, np.ndarray]:
        given = map(torch.from_numpy, (a.index, b.index, values))
        return model.scorer.score(vectors, *given)[0][:, 0].numpy(), values

    run = link(text, SparseDistances(mentions, weigh), THRESHOLD)
    return replace(doc, chains=run.clustering.spans(2))


def main(folder: Path, checkpoint: Path | None) -> None:
    torch.set_grad_enabled(False)
    if checkpoint:
        model = Network(STUDENT).adopt(load_file(checkpoint)).eval()
        read = partial(_student_reads, model)
    else:
        model = teacher.trained(folder)
        read = partial(teacher.read, model, folder=folder)
    for corpus in ("ontogum-dev", "litbank-dev"):
        key = load(corpus)
        response = [_resolved(model, read, doc) for doc in key]
        print(f"{corpus}: {100 * score(key, response, singletons='drop').conll:.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("checkpoint", type=Path, nargs="?")
    main(**vars(parser.parse_args()))
