"""Prune the mean of some checkpoints, then teach what is left to imitate it. Seeded and resumable.

cd scripts && python -m training.distil FOLDER CHECKPOINT... [--epochs N]
"""

import argparse
import random
from pathlib import Path

import torch
from torch import Tensor, nn

from corefnb.features.tagged import Tagged
from corefnb.mention import Mentions
from corefnb.resolver.attributes import describe
from training import examples
from training.losses import (
    NEVER,
    barred_edges,
    link_logits,
    noisy_windows,
    read_windows,
    training_phrases,
)
from training.network import network
from training.prune import prune
from training.train import batches, fit, store

KEEP = 0.6  # of the time that the encoder's layers take
RATE, STATES = 1e-4, 4.0  # STATES weighs the layers' outputs against the decisions


class Lesson:
    """A batch of texts. The first network to read it chooses the mentions."""

    def __init__(self, batch: list[examples.Example], rng: random.Random) -> None:
        self.batch, self.scheme = batch, rng.randrange(2)
        self.texts = [Tagged(example.doc) for example in batch]
        self.cut = noisy_windows(self.texts, rng)
        self.mentions: dict[int, Mentions] = {}

    def read(self, model: nn.ModuleDict) -> tuple[Tensor, Tensor]:
        """The log probability of each choice of head, edge and link; and each layer's output."""
        states: list[Tensor] = []
        hooks = [
            layer.output.LayerNorm.register_forward_hook(lambda *call: states.append(call[2]))
            for layer in model.encoder.layers
        ]
        read = read_windows(model.encoder, self.cut)
        for hook in hooks:
            hook.remove()
        choices = []
        for k, (text, own) in enumerate(zip(self.texts, self.cut, strict=True)):
            outputs = [model.encoder.decide(next(read)[window.firsts]) for window in own]
            if k not in self.mentions:
                found = [
                    phrase
                    for w, out in zip(own, outputs, strict=True)
                    for phrase in training_phrases(self.batch[k], text, w, *out[1:3], self.scheme)
                ]
                self.mentions[k] = describe(text, found)
            heads = torch.tensor([m.head_index for m in self.mentions[k]], dtype=torch.long)
            for window, (_, is_head, pointers, _) in zip(own, outputs, strict=True):
                rows = heads[(window.span.start <= heads) & (heads < window.span.end)]
                edges = pointers[:4].masked_fill(barred_edges(text, window).repeat(2, 1, 1), NEVER)
                choices += [torch.stack([is_head, 0 * is_head], 1), edges[:, rows - window.span[0]]]
            vectors = torch.cat([out[0] for out in outputs])[heads]
            choices.append(link_logits(model.scorer, self.mentions[k], vectors))
        return torch.cat([c.log_softmax(-1).flatten() for c in choices]), torch.stack(states)


def distil(folder: Path, checkpoints: list[Path], epochs: int) -> None:
    torch.manual_seed(0)
    teacher, corpora = network(*checkpoints).eval(), examples.corpora()
    if not (pruned := folder / "pruned.safetensors").exists():
        rng, whole = random.Random(-1), network(*checkpoints).eval().requires_grad_()
        some = list(batches(examples.epoch(corpora, rng)))[:100]
        prune(whole.encoder, (Lesson(batch, rng).read(whole)[0] for batch in some), KEEP)
        folder.mkdir(parents=True, exist_ok=True)
        store(whole.state_dict(), pruned)
    student = network(pruned).eval()
    student.scorer.requires_grad_(False)

    def losses(batch: list[examples.Example], rng: random.Random) -> dict[str, Tensor]:
        lesson = Lesson(batch, rng)
        with torch.no_grad():
            log_p, wanted = lesson.read(teacher)
        log_q, states = lesson.read(student)
        return {
            "decisions": (log_p.exp() * (log_p - log_q)).sum(),
            "states": STATES * (states - wanted).square().mean((0, 2)).sum(),
        }

    fit(student, losses, corpora, (RATE, RATE), folder, epochs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("checkpoints", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=6)
    distil(**vars(parser.parse_args()))
