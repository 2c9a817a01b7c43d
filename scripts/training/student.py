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
from corefnb.resolver.windows import LIKELY, Window, subwords, windows
from training import lessons
from training.disguise import disguised
from training.examples import Example, generated
from training.fit import Course, batches, fit, latest, store
from training.lessons import Lesson
from training.losses import (
    NEVER,
    at_heads,
    barred_edges,
    link_logits,
    link_losses,
    mention_losses,
    mentions_of,
    mirror_loss,
    vectors_of,
)
from training.network import MENTION, STUDENT, Network, Reading, Scorer
from training.prune import prune
from training.teacher import RECIPES

WORDS = 600  # in a batch
WHOLE = {"epochs": 4, "rates": (2.5e-4, 1e-3), "words": WORDS, "final": 0.6}
PRUNED = {"epochs": 20, "rates": (2.5e-4, 6e-4), "words": WORDS}
KEEP = 0.59  # of the time that the encoder's layers take
SHARES = {"gum": 0.45, "litbank": 0.3, "gap": 0.25, "unlabelled": 0.27}  # in an epoch
WINDOWS = (210, 400)  # subwords
GENERATED = 1300  # texts in an epoch
SWAPPED = 0.5  # the share of texts whose genders are swapped
GOLD = 0.7  # the weight of a corpus's labels; the teachers' count for 1, or 0.5 beside GUM's
MASK = (103,)


class School:
    """The texts, with the teachers' mean lesson on each, and the teachers' scorers."""

    def __init__(self, run: Path, teachers: list[str]) -> None:
        self.examples = lessons.syllabus(run)
        self.lessons = {
            id(e.doc.tokens): Lesson.mean([lessons.stored(e, run / name) for name in teachers])
            for e in self.examples
        }
        self.scorers = [Scorer().requires_grad_(False) for _ in teachers]
        for scorer, name in zip(self.scorers, teachers, strict=True):
            scorer.load_state_dict(load_file(run / name / "scorer.safetensors"))

    def lesson(self, example: Example) -> Lesson | None:
        return self.lessons.get(id(example.doc.tokens))

    def draw(self, rng: random.Random) -> list[Example]:
        drawn = (e for e in self.examples if rng.random() < SHARES[e.source])
        texts = [example.anonymous if rng.random() < 0.7 else example for example in drawn]
        return texts + [generated(rng) for _ in range(GENERATED)]

    def cut(self, example: Example, rng: random.Random, mirror: bool = False) -> list[Window]:
        text, lesson = example.text, self.lesson(example)
        tags = [_tag(n) for n in lesson.tags.tolist()] if lesson else text.tags[:-1]
        swap = mirror or (lesson is not None and rng.random() < SWAPPED)
        noise = 0.01 if example.source == "unlabelled" else 0.04
        words = disguised(text, tags, swap, noise, rng)
        pieces = [subwords(word) if word else MASK for word in words]
        return list(windows(text, pieces, rng.randint(*WINDOWS)))

    def losses(self, model: Network, batch: list[Example], rng: random.Random) -> Counter:
        mirrored = [k for k, example in enumerate(batch) if _has_mirror(example)]
        cut = [self.cut(e, rng) for e in batch] + [self.cut(batch[k], rng, True) for k in mirrored]
        readings = model.encoder.read(cut)
        mirrors = dict(zip(mirrored, readings[len(batch) :], strict=True))
        losses: Counter = Counter()
        for k, example in enumerate(batch):
            marks = self._marks(model, example, readings[k], mirrors.get(k), rng.randrange(2))
            for weight, found in marks:
                for name, loss in found.items():
                    losses[name] = losses[name] + weight * loss
        return losses

    def _marks(
        self, model: Network, example: Example, read: Reading, mirror: Reading | None, scheme: int
    ) -> Iterator[tuple[float, dict[str, Tensor]]]:
        """One text's losses, each with its weight."""
        text, lesson, wanted = example.text, self.lesson(example), example.heads
        taught = 0.5 if example.source == "gum" else 1.0
        for window, decided in read:
            yield GOLD, mention_losses(example, window, decided)
            if lesson:
                yield taught, lessons.word_losses(text, window, decided, lesson, model.mimic)
        if lesson:
            wanted = wanted | set((lesson.heads > 0).nonzero()[:, 0].tolist())
        if len(mentions := mentions_of(text, read, wanted, scheme)) < 2:
            return
        judges = [(model.scorer, vectors_of(one, mentions)) for one in (read, mirror) if one]
        if lesson:
            each = at_heads(lesson.vectors, mentions).split(MENTION, 1)
            judges += zip(self.scorers, each, strict=True)
        ours, *others = link_logits(mentions, *judges)
        if lesson:
            yield taught, {"taught links": lessons.link_loss(ours, torch.stack(others).mean(0))}
        if mirror:
            yield 1, {"mirror": mirror_loss(mentions, ours, *others)}
        if example.source != "unlabelled":
            yield GOLD, link_losses(example, mentions, ours)

    def beliefs(self, model: Network, batch: list[Example], rng: random.Random) -> Tensor:
        """The log probability of each choice of head, edge and link, which pruning must spare."""
        choices = []
        readings = model.encoder.read([self.cut(example, rng) for example in batch])
        for example, reading in zip(batch, readings, strict=True):
            for window, (_, heads, pointers, _) in reading:
                barred = barred_edges(example.text, window).repeat(2, 1, 1)
                edges = pointers[:4].masked_fill(barred, NEVER)[::3, heads > LIKELY]
                choices += [torch.stack([heads, 0 * heads], 1), edges]
            if len(mentions := mentions_of(example.text, reading, set(), rng.randrange(2))) > 1:
                choices += link_logits(mentions, (model.scorer, vectors_of(reading, mentions)))
        return torch.cat([choice.log_softmax(-1).flatten() for choice in choices])


def _has_mirror(example: Example) -> bool:
    """Not with *her*, which only a teacher's tags could turn into *him* or *his*."""
    words = set(example.text.lower) if example.source == "generated" else set()
    return "her" not in words and not words.isdisjoint(("he", "him", "his", "she"))


def _tag(number: int) -> str:
    return tagger().classes[number % len(tagger().classes)]


def trained(run: Path) -> Network:
    return Network(STUDENT).adopt(load_file(latest(run / "pruned"))).eval()


def whole(run: Path) -> None:
    """With the large teacher alone, so that the other can be trained meanwhile."""
    school, model = School(run, ["large"]), Network(STUDENT)
    model.scorer.load_state_dict(school.scorers[0].state_dict())
    fit(model, Course(school.draw, partial(school.losses, model), **WHOLE), run / "whole")
    rng = random.Random(0)
    some = batches(rng.sample(school.draw(rng), 200), WORDS)
    prune(model.eval().encoder, (school.beliefs(model, batch, rng) for batch in some), KEEP)
    store(model.learnt(), run / "just pruned.safetensors")


def pruned(run: Path) -> None:
    school = School(run, list(RECIPES))
    model = Network(STUDENT).adopt(load_file(run / "just pruned.safetensors"))
    fit(model, Course(school.draw, partial(school.losses, model), **PRUNED), run / "pruned")


if __name__ == "__main__":
    torch.manual_seed(0)
    {"whole": whole, "pruned": pruned}[sys.argv[1]](Path(sys.argv[2]))
