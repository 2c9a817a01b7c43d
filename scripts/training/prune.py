"""Remove the attention heads and neurons that matter least for the time that they take.

This is the Optimal Brain Surgeon (Hassibi and Stork, 1993) on whole units, as in ZipLM (Kurtic et
al., 2023): the units that stay are reweighted to stand in for each one that goes.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from training.network import Encoder

HEAD_COST = 114  # the time that one attention head takes in onnxruntime, in neurons
BLOCK = 32  # matrices are multiplied fastest when their sides are multiples of this


class Units:
    """The heads, or the neurons, of one layer: made by `makers`, and summed by `reader`."""

    def __init__(self, makers: list[nn.Linear], reader: nn.Linear, size: int, cost: int) -> None:
        self.makers, self.reader, self.size, self.cost = makers, reader, size, cost
        self.alive = torch.ones(reader.in_features // size, dtype=torch.bool)
        self.moments = torch.zeros(reader.in_features + 1, reader.in_features + 1).double()
        self.fisher = torch.zeros(reader.out_features, reader.out_features).double()
        self.hook = reader.register_forward_hook(self._observe)

    def _observe(self, _: Any, given: tuple[Tensor], output: Tensor) -> None:
        def sensitivity(gradient: Tensor) -> None:
            self.fisher += gradient.T @ gradient

        x = nn.functional.pad(given[0].detach(), (0, 1), value=1)  # the bias reads a constant
        self.moments += x.T @ x
        output.register_hook(sensitivity)

    def prepare(self) -> None:
        self.hook.remove()
        ridge = 1e-3 * self.moments.diagonal()[:-1].mean() * torch.eye(len(self.moments))
        self.inverse = torch.linalg.inv(self.moments + ridge)
        self.weights = torch.cat([self.reader.weight, self.reader.bias[:, None]], 1).double()
        self.felt = self.fisher @ self.weights
        self._choose()

    def _choose(self) -> None:
        """Find the unit whose loss would do the least harm for the time saved."""
        n, size = len(self.alive), self.size
        blocks = self.inverse[:-1, :-1].reshape(n, size, n, size).diagonal(0, 0, 2).permute(2, 0, 1)
        w, felt = (x[:, :-1].reshape(-1, n, size) for x in (self.weights, self.felt))
        used = torch.einsum("oui,ouj->uij", w, felt)[self.alive]
        harm = (torch.linalg.inv(blocks[self.alive]) * used).sum((1, 2)) / self.cost
        self.weakest = int(self.alive.nonzero()[harm.argmin()])
        self.harm = float(harm.min()) if len(harm) > 1 else torch.inf

    def remove_weakest(self) -> None:
        gone = slice(self.weakest * self.size, (self.weakest + 1) * self.size)
        stand_in = torch.linalg.solve(self.inverse[gone, gone], self.inverse[gone])
        for matrix in (self.weights, self.felt, self.inverse):
            matrix.addmm_(matrix[:, gone].clone(), stand_in, alpha=-1)
        self.alive[self.weakest] = False
        self._choose()

    def shrink(self) -> None:
        kept = self.alive.repeat_interleave(self.size)
        for maker in self.makers:
            maker.weight.data, maker.bias.data = maker.weight[kept], maker.bias[kept]
        self.reader.weight.data = self.weights[:, :-1][:, kept].float()
        self.reader.bias.data = self.weights[:, -1].float()


def prune(encoder: Encoder, beliefs: Iterable[Tensor], keep: float) -> None:
    """Cut the layers to `keep` of their time. `beliefs` runs the encoder, for log probabilities."""
    every = []
    for layer in encoder.layers:
        own = layer.attention.self
        makers = [own.query, own.key, own.value]
        every.append(Units(makers, layer.attention.output.dense, encoder.head_width, HEAD_COST))
        every.append(Units([layer.intermediate.dense], layer.output.dense, 1, 1))
    for log_p in beliefs:  # this gradient's covariance is the Fisher information
        torch.autograd.grad(
            log_p, encoder.layers[0].attention.self.query.bias,
            (log_p.detach() / 2).exp() * torch.randn_like(log_p),
        )  # fmt: skip
    with torch.no_grad():
        for units in every:
            units.prepare()
        excess = (1 - keep) * sum(units.cost * len(units.alive) for units in every)
        while excess > 0:
            (cheapest := min(every, key=lambda units: units.harm)).remove_weakest()
            excess -= cheapest.cost
        for units in every:
            while (kept := int(units.alive.sum()) * units.size) % BLOCK and kept > BLOCK:
                units.remove_weakest()
            units.shrink()
    print("heads and neurons left:", *(int(units.alive.sum()) for units in every), flush=True)
