"""The training loop. It is seeded, and resumes from its last epoch if run again.

Under `torchrun`, each process takes its share of the batches, and they pool their weights every few
steps. On a CPU that is much faster than giving one process more threads.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, distributed

from training.examples import Example
from training.network import Network, fast

WARM_UP = 0.04  # of all steps; after it the rates fall in a straight line
POOL_EVERY = 12  # steps


class Course(NamedTuple):
    """What one stage of training reads, how it is marked, and how fast it learns."""

    draw: Callable[[random.Random], list[Example]]  # an epoch's examples
    losses: Callable[[list[Example], random.Random], Mapping[str, Tensor]]
    epochs: int
    rates: tuple[float, float]  # for the pretrained layers, and for the rest
    words: int  # in a batch
    final: float = 0.0  # the share of the rates that is left at the end


def batches(examples: Iterable[Example], words: int) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for example in examples:
        batch.append(example)
        if sum(len(one.doc.tokens) for one in batch) >= words:
            yield batch
            batch = []
    if batch:
        yield batch


def store(tensors: Mapping[str, Tensor], path: Path) -> None:
    """The file appears only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file({name: t.contiguous() for name, t in tensors.items()}, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def latest(folder: Path) -> Path | None:
    return max(folder.glob("epoch*.safetensors"), default=None)


def _save(path: Path, model: Network, optimizer: torch.optim.Optimizer) -> None:
    """The optimizer's state goes first, so that an epoch's weights exist only once it is safe."""
    state = optimizer.state_dict()["state"]
    moments = {f"{k}.{name}": value for k in state for name, value in state[k].items()}
    store(moments, path.with_name("optimizer.safetensors"))
    store(model.learnt(), path)


def _resume(path: Path, model: Network, optimizer: torch.optim.Optimizer) -> int:
    """Returns the number of epochs done."""
    model.adopt(load_file(path))
    state: dict[int, dict[str, Tensor]] = {}
    for key, value in load_file(path.with_name("optimizer.safetensors")).items():
        k, name = key.split(".")
        state.setdefault(int(k), {})[name] = value
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return int(path.stem.removeprefix("epoch"))


@torch.no_grad()
def _pool(weights: Iterable[Tensor]) -> None:
    for tensor in weights:
        distributed.all_reduce(tensor.div_(distributed.get_world_size()))


def fit(model: Network, course: Course, folder: Path) -> None:
    torch.set_flush_denormal(True)
    rank, processes = 0, 1
    if distributed.is_torchelastic_launched():
        distributed.init_process_group("gloo")
        rank, processes = distributed.get_rank(), distributed.get_world_size()
    learnt = model.train().learnt()
    groups = [
        {"params": [p for n, p in learnt.items() if n.startswith("encoder.layers") == pretrained]}
        for pretrained in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    done = _resume(path, model, optimizer) if (path := latest(folder)) else 0
    for epoch in range(done, course.epochs):
        rng, began, totals = random.Random(f"{folder.name} {epoch}"), time.time(), Counter[str]()
        torch.manual_seed(epoch)
        examples = course.draw(rng)
        rng.shuffle(examples)
        every = list(batches(examples, course.words))
        steps = every[rank::processes][: len(every) // processes]
        for step, batch in enumerate(steps, 1):
            progress = (epoch + step / len(steps)) / course.epochs
            falling = 1 - (1 - course.final) * (progress - WARM_UP) / (1 - WARM_UP)
            for group, rate in zip(optimizer.param_groups, course.rates, strict=True):
                group["lr"] = rate * min(progress / WARM_UP, falling)
            with fast:
                losses = course.losses(batch, rng)
            (sum(losses.values()) / 300).backward()
            torch.nn.utils.clip_grad_norm_(learnt.values(), 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            if processes > 1 and (step % POOL_EVERY == 0 or step == len(steps)):
                _pool(learnt.values())
            totals.update({name: loss.item() for name, loss in losses.items()})
            if rank == 0 and step in (20, len(steps) // 2, len(steps)):
                means = " ".join(f"{name} {totals[name] / step:.1f}" for name in sorted(totals))
                place = f"{folder.name} epoch {epoch + 1} step {step}/{len(steps)}"
                print(f"{place} {time.time() - began:.0f} s: {means}", flush=True)
        if rank == 0:
            _save(folder / f"epoch{epoch + 1:02}.safetensors", model, optimizer)
