"""Train one of the two teachers on the annotated corpora.

cd scripts && python -m training.teacher large FOLDER

They differ in size, in where their windows end and in what they see, so they make different
mistakes, and their mean is better than either.
"""

import random
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file

from corefnb.resolver.windows import Window
from training import roberta
from training.disguise import disguised
from training.examples import Example, annotated
from training.fit import Course, fit, latest
from training.losses import (
    link_logits,
    link_losses,
    mention_losses,
    mentions_of,
    vectors_of,
)
from training.network import BASE, LARGE, Base, Network, Reading

WORDS = 700  # in a batch
SHARES = {"gum": 1.0, "litbank": 0.33, "gap": 0.33}  # of each corpus, in an epoch


class Recipe(NamedTuple):
    base: Base
    window: int
    epochs: int
    rates: tuple[float, float]
    noise: float  # without any, a text is the same in each epoch, and its lower states are kept


RECIPES = {
    "large": Recipe(LARGE, 400, 5, (1.2e-4, 1e-3), 0),
    "base": Recipe(BASE, 470, 6, (1.1e-4, 1e-3), 0.04),
}


class Teacher:
    def __init__(self, name: str, run: Path) -> None:
        self.recipe, self.folder = RECIPES[name], run / name
        self.model = Network(self.recipe.base)

    def trained(self) -> "Teacher":
        self.model.adopt(load_file(latest(self.folder / "teacher"))).eval()
        return self

    def read(self, batch: list[Example], rng: random.Random | None = None) -> list[Reading]:
        """`rng` is given in training."""
        cut = [self._cut(example, rng) for example in batch]
        flat = [window for own in cut for window in own]
        keep = rng is not None and not self.recipe.noise
        lower = roberta.lower_states(self.model.encoder, flat, self.folder / "lower", keep)
        return self.model.encoder.finish(cut, lower)

    def _cut(self, example: Example, rng: random.Random | None) -> list[Window]:
        text, size, noise = example.text, self.recipe.window, self.recipe.noise
        if rng is None or not noise:
            return roberta.cut(text, text.words[:-1], size)
        words = disguised(text, example.doc.tags or text.tags[:-1], rng.random() < 0.5, noise, rng)
        return roberta.cut(text, words, rng.randint(size * 2 // 3, size))

    def losses(self, batch: list[Example], rng: random.Random) -> Counter:
        losses: Counter = Counter()
        for example, reading in zip(batch, self.read(batch, rng), strict=True):
            for window, decided in reading:
                losses.update(mention_losses(example, window, decided))
            mentions = mentions_of(example.text, reading, example.heads, rng.randrange(2))
            if len(mentions) > 1:
                judge = self.model.scorer, vectors_of(reading, mentions)
                (logits,) = link_logits(mentions, judge)
                losses.update(link_losses(example, mentions, logits))
        return losses


def _draw(examples: list[Example], rng: random.Random) -> list[Example]:
    drawn = (example for example in examples if rng.random() < SHARES[example.source])
    return [example.anonymous if rng.random() < 0.7 else example for example in drawn]


def main(name: str, run: Path) -> None:
    torch.manual_seed(0)
    teacher = Teacher(name, run)
    recipe, draw = teacher.recipe, partial(_draw, annotated())
    course = Course(draw, teacher.losses, recipe.epochs, recipe.rates, WORDS)
    fit(teacher.model, course, teacher.folder / "teacher")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
