"""Train the teacher on the annotated corpora.

cd scripts && python -m training.teacher FOLDER
"""

import random
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file

from training import roberta
from training.examples import Example, annotated
from training.fit import Course, fit, latest
from training.losses import (
    at_heads,
    link_logits,
    link_losses,
    mention_losses,
    mentions_of,
)
from training.network import TEACHER, Network, Reading

EPOCHS, RATES, WORDS = 5, (1.2e-4, 1e-3), 700
SHARES = {"gum": 1.0, "litbank": 0.33, "gap": 0.33}  # of each corpus, in an epoch


def read(model: Network, batch: list[Example], folder: Path, keep: bool = True) -> list[Reading]:
    cut = [roberta.cut(example.text) for example in batch]
    flat = [window for own in cut for window in own]
    lower = roberta.lower_states(model.encoder, flat, folder / "lower", keep)
    return model.encoder.finish(cut, lower)


def _losses(model: Network, folder: Path, batch: list[Example], rng: random.Random) -> Counter:
    losses: Counter = Counter()
    for example, reading in zip(batch, read(model, batch, folder), strict=True):
        for window, decided in reading:
            losses.update(mention_losses(example, window, decided))
        mentions = mentions_of(example.text, reading, example.heads, rng.randrange(2))
        if len(mentions) > 1:
            vectors = at_heads(torch.cat([decided.vectors for _, decided in reading]), mentions)
            (logits,) = link_logits(mentions, (model.scorer, vectors))
            losses.update(link_losses(example, mentions, logits))
    return losses


def _draw(examples: list[Example], rng: random.Random) -> list[Example]:
    drawn = (example for example in examples if rng.random() < SHARES[example.source])
    return [example.anonymous if rng.random() < 0.7 else example for example in drawn]


def trained(folder: Path) -> Network:
    return Network(TEACHER).adopt(load_file(latest(folder / "teacher"))).eval()


def main(folder: Path) -> None:
    torch.manual_seed(0)
    model = Network(TEACHER)
    draw, losses = partial(_draw, annotated()), partial(_losses, model, folder)
    fit(model, Course(draw, losses, EPOCHS, RATES, WORDS), folder / "teacher")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
