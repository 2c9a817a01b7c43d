"""How the teachers read: cased subwords, and lower layers that need to be run only once."""

import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from transformers import AutoTokenizer

from corefnb.features.tagged import Tagged
from corefnb.resolver.windows import Window, windows
from training.fit import store
from training.network import LARGE, Encoder

MARKS, UNKNOWN, MASK = (0, 2), (3,), (50264,)


@cache
def _tokenizer() -> Any:
    """Both sizes of RoBERTa have this one."""
    return AutoTokenizer.from_pretrained(LARGE.name, revision=LARGE.revision).backend_tokenizer


@lru_cache(maxsize=1 << 18)
def _subwords(word: str) -> tuple[int, ...]:
    return tuple(_tokenizer().encode(word, add_special_tokens=False).ids[:6]) or UNKNOWN


def cut(text: Tagged, words: Sequence[str], size: int) -> list[Window]:
    """Spaces are part of RoBERTa's subwords, so they are put where running text has them."""
    offsets, pieces = text.doc.offsets, []
    for i, word in enumerate(words):
        clitic = word.lower() in ("n't", "'s", "'m", "'d", "'re", "'ve", "'ll")
        tight = clitic or word in ",.;:!?)" or text.words[i - 1] == "("
        spaced = i > 0 and offsets[i][0] > offsets[i - 1][1] and not tight
        pieces.append(_subwords(" " * spaced + word) if word else MASK)
    return list(windows(text, pieces, size, MARKS))


@torch.no_grad()
def lower_states(encoder: Encoder, wanted: list[Window], folder: Path, keep: bool) -> list[Tensor]:
    """Each window's states after the frozen layers: from `folder`, or computed and perhaps kept."""
    paths = [folder / f"{hashlib.sha256(w.pieces).hexdigest()}.safetensors" for w in wanted]
    states = {path: load_file(path)["states"] for path in paths if path.exists()}
    if missing := {p: w for p, w in zip(paths, wanted, strict=True) if p not in states}:
        computed = encoder.lower([torch.from_numpy(w.pieces) for w in missing.values()])
        for path, rows in zip(missing, computed, strict=True):
            states[path] = rows.half()
            if keep:
                store({"states": states[path]}, path)
    return [states[path] for path in paths]
