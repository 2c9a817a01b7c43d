"""What a teacher says about each text, and how far the student is from the teachers' mean.

cd scripts && python -m training.lessons large FOLDER [--backwards]

Two of these can share the work, if one goes backwards.
"""

import argparse
import hashlib
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from tqdm import tqdm

from corefnb.features.tagged import Tagged
from corefnb.resolver.windows import Window
from training import unlabelled
from training.examples import Example, annotated
from training.fit import batches, store
from training.losses import NEVER, barred_edges
from training.network import Decisions, Reading, fast
from training.teacher import RECIPES, Teacher

EDGES = 3  # the likeliest starts, or ends, that are kept for each word
SOFTEN = 1.5  # the temperature at which links are compared


class Lesson(NamedTuple):
    """A teacher's decisions, with a row for each word of a text."""

    vectors: Tensor
    heads: Tensor
    edges: Tensor  # words by four pointers by EDGES: offsets from the word
    shares: Tensor  # and their probabilities
    tags: Tensor

    @classmethod
    def of(cls, text: Tagged, reading: Reading) -> "Lesson":
        parts = []
        for window, (vectors, heads, pointers, tags) in reading:
            fair = pointers[:4].masked_fill(barred_edges(text, window).repeat(2, 1, 1), NEVER)
            best = nn.functional.pad(fair.softmax(-1), (0, EDGES)).transpose(0, 1).topk(EDGES)
            offsets = best.indices - torch.arange(len(heads))[:, None, None]
            parts.append((vectors.half(), heads, offsets.short(), best.values, tags.argmax(1)))
        return cls(*map(torch.cat, zip(*parts, strict=True)))

    @classmethod
    def mean(cls, several: "list[Lesson]") -> "Lesson":
        """Their vectors stand side by side, and the tags are the first one's."""
        vectors, heads, edges, shares, tags = zip(*several, strict=True)
        together = torch.cat(edges, 2), torch.cat(shares, 2) / len(several)
        return cls(torch.cat(vectors, 1), torch.stack(heads).mean(0), *together, tags[0])

    def part(self, start: int, end: int) -> "Lesson":
        return Lesson(*(rows[start:end] for rows in self))


def path_of(example: Example, folder: Path) -> Path:
    name = hashlib.sha256(repr((example.doc.tokens, example.doc.sentences)).encode()).hexdigest()
    return folder / "lessons" / f"{name}.safetensors"


def stored(example: Example, folder: Path) -> Lesson:
    return Lesson(**load_file(path_of(example, folder)))


def word_losses(
    text: Tagged, window: Window, decided: Decisions, lesson: Lesson, mimic: nn.Module
) -> dict[str, Tensor]:
    """Vectors and edges matter as much as the teachers believe that a word is a head."""
    vectors, heads, edges, shares, tags = lesson.part(*window.span)
    size, belief = len(heads), heads.sigmoid()
    rows = (belief > 0.05).nonzero()[:, 0]
    barred = barred_edges(text, window).repeat(2, 1, 1)[:, rows]
    log_p = decided.pointers[:4, rows].masked_fill(barred, NEVER).log_softmax(-1)
    places = (edges[rows] + rows[:, None, None]).transpose(0, 1)
    at_places = log_p.gather(2, places.clamp(0, size - 1))
    fair = (places >= 0) & (places < size) & (at_places > NEVER / 2)
    weights = (shares[rows] * belief[rows, None, None]).transpose(0, 1) * fair
    misses = mimic(decided.vectors)[:, : vectors.shape[1]].float() - vectors.float()
    return {
        "taught heads": binary_cross_entropy_with_logits(decided.heads, belief, reduction="sum"),
        "taught spans": -0.4 * (weights * at_places).sum(),
        "taught tags": 0.1 * cross_entropy(decided.tags, tags, reduction="sum"),
        "taught vectors": 3 * (misses.square().mean(1) * belief).sum(),
    }


def link_loss(student: Tensor, taught: Tensor) -> Tensor:
    """The divergence between their choices of antecedent."""
    log_p, log_q = (taught / SOFTEN).log_softmax(-1), (student / SOFTEN).log_softmax(-1)
    return SOFTEN * (log_p.exp() * (log_p - log_q)).sum()


def syllabus(folder: Path) -> list[Example]:
    return [*annotated(), *unlabelled.passages(folder / "texts")]


@torch.no_grad()
def main(name: str, run: Path, backwards: bool) -> None:
    torch.set_flush_denormal(True)
    teacher, examples = Teacher(name, run).trained(), syllabus(run)
    order = tqdm(examples[:: -1 if backwards else 1], mininterval=60)
    for batch in batches((e for e in order if not path_of(e, teacher.folder).exists()), 700):
        with fast:
            readings = teacher.read(batch)
        for example, reading in zip(batch, readings, strict=True):
            store(Lesson.of(example.text, reading)._asdict(), path_of(example, teacher.folder))
    store(teacher.model.scorer.state_dict(), teacher.folder / "scorer.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("run", type=Path, metavar="FOLDER")
    parser.add_argument("--backwards", action="store_true")
    main(**vars(parser.parse_args()))
