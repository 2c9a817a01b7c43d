"""Train the student: at full size first, then pruned.

cd scripts && python -m training.student whole FOLDER
torchrun --standalone --nproc-per-node 2 -m training.student pruned FOLDER
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from corefnb.features.tagger import tagger
from corefnb.resolver.windows import windows
from training import lessons
from training.disguise import disguised
from training.examples import Example, generated
from training.fit import Course, batches, fit, latest, store
from training.lessons import Lesson
from training.losses import (
    LIKELY,
    NEVER,
    at_heads,
    barred_edges,
    link_logits,
    link_losses,
    mention_losses,
    mentions_of,
)
from training.network import STUDENT, Network, Reading, Scorer
from training.prune import prune

WORDS = 600  # in a batch
WHOLE = {"epochs": 3, "rates": (2.5e-4, 1e-3), "words": WORDS, "final": 0.6}
PRUNED = {"epochs": 12, "rates": (2.5e-4, 6e-4), "words": WORDS}
KEEP = 0.59  # of the time that the encoder's layers take
SHARES = {"gum": 0.5, "litbank": 0.25, "gap": 0.3, "unlabelled": 0.33}  # in an epoch
GENERATED = 1500  # texts in an epoch
SWAPPED = 0.4  # the share of texts whose genders are swapped
GOLD = 0.7  # the weight of a corpus's labels; the teacher's count for 1, or 0.5 beside GUM's


class School:
    """The texts, with the teacher's lesson on each, and the teacher's scorer."""

    def __init__(self, folder: Path) -> None:
        self.examples = lessons.syllabus(folder)
        self.lessons = {id(e.doc.tokens): lessons.stored(e, folder) for e in self.examples}
        self.scorer = Scorer().requires_grad_(False)
        self.scorer.load_state_dict(load_file(folder / "scorer.safetensors"))

    def lesson(self, example: Example) -> Lesson | None:
        return self.lessons.get(id(example.doc.tokens))

    def draw(self, rng: random.Random) -> list[Example]:
        drawn = (e for e in self.examples if rng.random() < SHARES[e.source])
        texts = [example.anonymous if rng.random() < 0.7 else example for example in drawn]
        return texts + [generated(rng) for _ in range(GENERATED)]

    def read(self, model: Network, batch: list[Example], rng: random.Random) -> list[Reading]:
        cut = []
        for example in batch:
            text, lesson = example.text, self.lesson(example)
            tags = [_tag(n) for n in lesson.tags.tolist()] if lesson else text.tags[:-1]
            swap = lesson is not None and rng.random() < SWAPPED
            noise = 0.01 if example.source == "unlabelled" else 0.04
            pieces = disguised(text, tags, swap, noise, rng)
            cut.append(list(windows(text, pieces, rng.randint(190, 320))))
        return model.encoder.read(cut)

    def losses(self, model: Network, batch: list[Example], rng: random.Random) -> Counter:
        losses: Counter = Counter()
        for example, reading in zip(batch, self.read(model, batch, rng), strict=True):
            for weight, found in self._marks(model, example, reading, rng.randrange(2)):
                for name, loss in found.items():
                    losses[name] = losses[name] + weight * loss
        return losses

    def _marks(
        self, model: Network, example: Example, reading: Reading, scheme: int
    ) -> Iterator[tuple[float, dict[str, Tensor]]]:
        """One text's losses, each with its weight."""
        text, lesson, wanted = example.text, self.lesson(example), example.heads
        taught = 0.5 if example.source == "gum" else 1.0
        for window, decided in reading:
            yield GOLD, mention_losses(example, window, decided)
            if lesson:
                yield taught, lessons.word_losses(text, window, decided, lesson)
        if lesson:
            wanted = wanted | set((lesson.heads > 0).nonzero()[:, 0].tolist())
        if len(mentions := mentions_of(text, reading, wanted, scheme)) < 2:
            return
        words = torch.cat([decided.vectors for _, decided in reading])
        judges = [(model.scorer, at_heads(words, mentions))]
        judges += [(self.scorer, at_heads(lesson.vectors, mentions))] if lesson else []
        ours, *theirs = link_logits(mentions, *judges)
        if lesson:
            yield taught, {"taught links": lessons.link_loss(ours, *theirs)}
        if example.source != "unlabelled":
            yield GOLD, link_losses(example, mentions, ours)

    def beliefs(self, model: Network, batch: list[Example], rng: random.Random) -> Tensor:
        """The log probability of each choice of head, edge and link, which pruning must spare."""
        choices = []
        for example, reading in zip(batch, self.read(model, batch, rng), strict=True):
            for window, (_, heads, pointers, _) in reading:
                barred = barred_edges(example.text, window).repeat(2, 1, 1)
                edges = pointers[:4].masked_fill(barred, NEVER)[::3, heads > LIKELY]
                choices += [torch.stack([heads, 0 * heads], 1), edges]
            if len(mentions := mentions_of(example.text, reading, set(), rng.randrange(2))) > 1:
                words = torch.cat([decided.vectors for _, decided in reading])
                choices += link_logits(mentions, (model.scorer, at_heads(words, mentions)))
        return torch.cat([choice.log_softmax(-1).flatten() for choice in choices])


def _tag(number: int) -> str:
    return tagger().classes[number % len(tagger().classes)]


def trained(folder: Path) -> Network:
    return Network(STUDENT).adopt(load_file(latest(folder / "pruned"))).eval()


def whole(school: School, folder: Path) -> None:
    model = Network(STUDENT)
    model.scorer.load_state_dict(school.scorer.state_dict())
    fit(model, Course(school.draw, partial(school.losses, model), **WHOLE), folder / "whole")
    rng = random.Random(0)
    some = batches(rng.sample(school.draw(rng), 200), WORDS)
    prune(model.eval().encoder, (school.beliefs(model, batch, rng) for batch in some), KEEP)
    store(model.learnt(), folder / "just pruned.safetensors")


def pruned(school: School, folder: Path) -> None:
    model = Network(STUDENT).adopt(load_file(folder / "just pruned.safetensors"))
    fit(model, Course(school.draw, partial(school.losses, model), **PRUNED), folder / "pruned")


if __name__ == "__main__":
    torch.manual_seed(0)
    stage, place = {"whole": whole, "pruned": pruned}[sys.argv[1]], Path(sys.argv[2])
    stage(School(place), place)
