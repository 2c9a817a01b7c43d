"""The network: an encoder that finds mentions, and a small scorer of pairs.

Teacher and student differ only in the pretrained transformer that they start from.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from corefnb.resolver.schemes import SCHEMES
from corefnb.resolver.terms import TERMS
from corefnb.resolver.windows import Window
from training.packing import Row, packed

LOCAL, MENTION, POINTER, REACH, TAGS = 384, 256, 64, 24, 64
POINTERS = 5  # start and end in each scheme, and the syntactic parent as a side task
# bfloat16 is four times as fast where the processor has it, and ten times as slow elsewhere.
BFLOAT16 = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
fast = torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16)


class Base(NamedTuple):
    """A pretrained transformer, of which `depth` layers are used and the lowest are `frozen`."""

    name: str
    revision: str
    frozen: int
    depth: int
    first_position: int = 0


LARGE = Base("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59", 15, 19, 2)
BASE = Base("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b", 5, 11, 2)
STUDENT = Base(
    "sentence-transformers/all-MiniLM-L12-v2", "a50ef00143b4d5391434df20ae11632588ac25be", 0, 12
)


class Decisions(NamedTuple):
    """For each word of a window: its vector, and logits of being a head, pointing, and its tag."""

    vectors: Tensor
    heads: Tensor
    pointers: Tensor
    tags: Tensor


Reading = list[tuple[Window, Decisions]]


class Dropout(nn.Module):
    """Dropout that slices one long mask, since drawing a new one takes a tenth of a CPU step."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.mask = ((torch.rand(1 << 23) >= rate) / (1 - rate)).bfloat16()

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        at = int(torch.randint(len(self.mask) - x.numel(), ()))
        return x * self.mask[at : at + x.numel()].view(x.shape)


class Encoder(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        loaded = AutoModel.from_pretrained(base.name, revision=base.revision)
        width = loaded.config.hidden_size
        self.base, self.head_width = base, width // loaded.config.num_attention_heads
        self.embeddings, self.layers = loaded.embeddings, loaded.encoder.layer[: base.depth]
        self.embeddings.requires_grad_(False)
        self.layers[: base.frozen].requires_grad_(False)
        self.shapes = nn.Embedding(7, width)
        nn.init.normal_(self.shapes.weight, std=0.02)
        self.drop = Dropout(0.1)
        self.mention = nn.Sequential(
            nn.Linear(width, 2 * MENTION), nn.GELU(), Dropout(0.1),
            nn.Linear(2 * MENTION, MENTION), nn.LayerNorm(MENTION),
        )  # fmt: skip
        self.around = nn.Sequential(nn.Linear(3 * width, LOCAL), nn.GELU(), Dropout(0.1))
        self.is_head, self.tag = nn.Linear(LOCAL, 1), nn.Linear(LOCAL, TAGS)
        self.queries = nn.Linear(LOCAL, POINTERS * POINTER)
        self.keys = nn.Linear(LOCAL, POINTERS * POINTER)
        self.offsets = nn.Linear(LOCAL, POINTERS * (2 * REACH + 1))

    def _embed(self, pieces: list[Tensor]) -> Tensor:
        e = self.embeddings
        places = torch.cat([torch.ones_like(p).cumsum(0) - 1 for p in pieces])
        x = e.word_embeddings(torch.cat(pieces)) + e.token_type_embeddings.weight[0]
        return e.LayerNorm(x + e.position_embeddings(places + self.base.first_position))

    def lower(self, pieces: list[Tensor]) -> list[Tensor]:
        """Each window's states after the frozen layers."""
        sizes, frozen = [len(p) for p in pieces], self.layers[: self.base.frozen]
        rows = [Row(size) for size in sizes]
        return self._through(frozen, self._embed(pieces), rows, nn.Identity()).split(sizes)

    def _upper(self, x: Tensor, shapes: Tensor, rows: list[Row]) -> Tensor:
        x = self.drop(x) + self.shapes(shapes)
        return self._through(self.layers[self.base.frozen :], x, rows, self.drop)

    def finish(self, cut: list[list[Window]], lower: list[Tensor]) -> list[Reading]:
        """The decisions for each window of each text, given the frozen layers' states."""
        x = torch.cat([states.float() for states in lower])
        shapes = torch.cat([torch.from_numpy(window.shapes) for own in cut for window in own])
        sizes = [len(states) for states in lower]
        return self._readings(cut, self._upper(x, shapes, [*map(Row, sizes)]).split(sizes))

    def read(self, cut: list[list[Window]]) -> list[Reading]:
        """The same for an encoder with no frozen layers, and faster on many short texts."""
        flat = [window for own in cut for window in own]
        rows, sizes = packed([len(window.pieces) for window in flat])
        pieces, shapes = ([torch.zeros(size, dtype=torch.long) for size in sizes] for _ in "ps")
        pieces[::2] = [torch.from_numpy(window.pieces) for window in flat]
        shapes[::2] = [torch.from_numpy(window.shapes) for window in flat]
        states = self._upper(self._embed(pieces), torch.cat(shapes), rows)
        return self._readings(cut, states.split(sizes)[::2])

    def _readings(self, cut: list[list[Window]], states: Iterable[Tensor]) -> list[Reading]:
        waiting = iter(states)
        return [[(w, self.decide(next(waiting)[w.firsts])) for w in own] for own in cut]

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        """One window, as the package runs it."""
        states = self._upper(self._embed([pieces]), shapes, [Row(len(pieces))])
        vectors, heads, pointers, _ = self.decide(states[firsts])
        return vectors, heads, pointers[:4]

    def _through(
        self, layers: Iterable[nn.Module], x: Tensor, rows: list[Row], drop: nn.Module
    ) -> Tensor:
        """BERT over rows that are laid end to end."""

        def split(whole: Tensor) -> Sequence[Tensor]:
            return whole.split([row.size for row in rows]) if rows[1:] else [whole]

        for layer in layers:
            own, out = layer.attention.self, layer.attention.output
            parts = (split(project(x)) for project in (own.query, own.key, own.value))
            mixed = torch.cat([self._attend(*each) for each in zip(rows, *parts, strict=True)])
            x = out.LayerNorm(x + drop(out.dense(mixed)))
            inner = functional.gelu(layer.intermediate.dense(x))
            x = layer.output.LayerNorm(x + drop(layer.output.dense(inner)))
        return x

    def _attend(self, row: Row, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        width, size = int(query.shape[1]), self.head_width
        q, k, v = (x.reshape(-1, width // size, size).transpose(0, 1) for x in (query, key, value))
        logits = (q * size**-0.5) @ k.transpose(1, 2)
        attention = (logits if row.apart is None else logits.add_(row.apart)).softmax(-1)
        return (attention @ v).transpose(0, 1).reshape(-1, width)

    def decide(self, words: Tensor) -> Decisions:
        edge = torch.zeros_like(words[:1])
        left, right = torch.cat([edge, words[:-1]]), torch.cat([words[1:], edge])
        local = self.around(torch.cat([left, words, right], 1))
        queries, keys, offsets = (
            layer(local).float().reshape(-1, POINTERS, size).transpose(0, 1)
            for layer, size in (
                (self.queries, POINTER),
                (self.keys, POINTER),
                (self.offsets, 2 * REACH + 1),
            )
        )
        at = torch.ones_like(words[:, 0], dtype=torch.long).cumsum(0)
        apart = (at[None, :] - at[:, None]).clamp(-REACH, REACH) + REACH
        raw = (queries @ keys.transpose(1, 2)).float() / 4
        raw = raw + offsets.gather(2, apart[None].expand(POINTERS, -1, -1))
        # OntoNotes marks few spans, so its boundaries are a correction to GUM's.
        pointers = torch.cat([raw[:2] + raw[2:4], raw[2:]])
        heads, tags = self.is_head(local)[:, 0].float(), self.tag(local).float()
        return Decisions(self.mention(words).float(), heads, pointers, tags)


class Scorer(nn.Module):
    """One hidden ReLU layer, so a distance is exactly a weighted sum of terms plus a remainder."""

    def __init__(self, hidden: int = 256) -> None:
        super().__init__()
        self.earlier, self.later = nn.Linear(MENTION, hidden + 96), nn.Linear(MENTION, hidden + 96)
        self.alike = nn.Linear(96, hidden, bias=False)
        self.terms = nn.Linear(len(TERMS), hidden, bias=False)
        nn.init.normal_(self.terms.weight, std=0.25)
        self.out = nn.Linear(hidden, len(SCHEMES))
        self.direct = nn.Linear(len(TERMS), len(SCHEMES), bias=False)
        nn.init.constant_(self.out.bias, 4)
        self.hidden = hidden

    def score(self, vectors: Tensor, i: Tensor, j: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        a, p = (x.index_select(0, i) for x in self.earlier(vectors).split([self.hidden, 96], 1))
        b, q = (x.index_select(0, j) for x in self.later(vectors).split([self.hidden, 96], 1))
        hidden = (a + b + self.alike(p * q) + self.terms(values)).relu()
        return self.out(hidden).float() + self.direct(values).float(), hidden

    def forward(
        self,
        vectors: Tensor,
        i: Tensor,
        j: Tensor,
        values: Tensor,
        scheme: Tensor,
        explained: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Distances, and the weight that each term has in each of the `explained` pairs."""
        distances, hidden = self.score(vectors, i, j, values)
        through = self.out.weight[scheme][:, None] * self.terms.weight
        return distances[:, scheme], hidden[explained].sign() @ through + self.direct.weight[scheme]


class Network(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self.encoder, self.scorer = Encoder(base), Scorer()
        if base == STUDENT:  # from its vectors it guesses both teachers', in training only
            self.mimic = nn.Linear(MENTION, 2 * MENTION)
            nn.init.eye_(self.mimic.weight)
        if BFLOAT16:  # so that the frozen weights are not converted at every step
            for module in self.encoder.layers[: base.frozen].modules():
                if isinstance(module, nn.Linear):
                    module.bfloat16()

    def learnt(self) -> dict[str, Tensor]:
        """The weights that training changes."""
        return {name: p for name, p in self.named_parameters() if p.requires_grad}

    def adopt(self, weights: dict[str, Tensor]) -> "Network":
        """Take on stored weights, which pruning may have made smaller."""
        for name, parameter in self.learnt().items():
            parameter.data = weights[name]
        return self
