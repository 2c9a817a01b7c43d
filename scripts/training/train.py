"""Fine-tune the network. Seeded, and resumed from its last epoch if run again.

cd scripts && python -m training.train FOLDER [--epochs N]
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from training import examples
from training.losses import batch_losses
from training.network import network

BATCH_WORDS = 500
ENCODER_RATE, HEAD_RATE, WARM_UP = 2e-4, 1.2e-3, 0.04


def batches(epoch: list[examples.Example]) -> Iterator[list[examples.Example]]:
    batch: list[examples.Example] = []
    for example in epoch:
        batch.append(example)
        if sum(len(one.doc.tokens) for one in batch) >= BATCH_WORDS:
            yield batch
            batch = []


def store(tensors: dict[str, torch.Tensor], path: Path) -> None:
    """The file appears only once it is complete."""
    save_file(tensors, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def save(path: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> None:
    """The optimizer's state goes first, so that an epoch's weights exist only once it is safe."""
    state = optimizer.state_dict()["state"]
    moments = {f"{k}.{name}": value for k in state for name, value in state[k].items()}
    store(moments, path.with_name("optimizer.safetensors"))
    store(model.state_dict(), path)


def resume(path: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> int:
    """Returns the number of epochs done."""
    model.load_state_dict(load_file(path))
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in load_file(path.with_name("optimizer.safetensors")).items():
        k, name = key.split(".")
        state.setdefault(int(k), {})[name] = value
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return int(path.stem.removeprefix("epoch"))


def fit(
    model: torch.nn.Module,
    measure: Callable[[list[examples.Example], random.Random], Mapping[str, torch.Tensor]],
    corpora: dict[str, list[examples.Example]],
    rates: tuple[float, float],
    folder: Path,
    epochs: int,
) -> None:
    """Lower the losses that `measure` gives. `rates` are for the pretrained layers and the rest."""
    torch.set_flush_denormal(True)
    trainable = {name: p for name, p in model.named_parameters() if p.requires_grad}
    pretrained = {n for n in trainable if n.startswith("encoder.layers")}
    groups = [
        {"params": [p for n, p in trainable.items() if (n in pretrained) == side]}
        for side in (True, False)
    ]
    optimizer, done = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True), 0
    folder.mkdir(parents=True, exist_ok=True)
    if saved := sorted(folder.glob("epoch*.safetensors")):
        done = resume(saved[-1], model, optimizer)
    for epoch in range(done, epochs):
        rng, began, totals = random.Random(epoch), time.time(), Counter[str]()
        torch.manual_seed(epoch)
        steps = list(batches(examples.epoch(corpora, rng)))
        for step, batch in enumerate(steps, 1):
            progress = (epoch + step / len(steps)) / epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            losses = measure(batch, rng)
            (sum(losses.values()) / 300).backward()
            torch.nn.utils.clip_grad_norm_(trainable.values(), 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            totals.update({name: loss.item() for name, loss in losses.items()})
            if step in (20, len(steps) // 2, len(steps)):
                means = " ".join(
                    f"{name} {total / step:.1f}" for name, total in sorted(totals.items())
                )
                print(
                    f"epoch {epoch + 1} step {step}/{len(steps)} {time.time() - began:.0f} "
                    f"s: {means}",
                    flush=True,
                )
        save(folder / f"epoch{epoch + 1:02}.safetensors", model, optimizer)


def train(folder: Path, epochs: int) -> None:
    torch.manual_seed(0)
    model = network().train()
    # bfloat16 is much the faster where the processor has it, and ten times the slower elsewhere.
    native = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
    losses = torch.autocast("cpu", torch.bfloat16, enabled=native)(
        lambda batch, rng: batch_losses(model.encoder, model.scorer, batch, rng)
    )
    fit(model, losses, examples.corpora(), (ENCODER_RATE, HEAD_RATE), folder, epochs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--epochs", type=int, default=22)
    train(**vars(parser.parse_args()))
