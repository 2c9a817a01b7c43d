"""The network: an encoder that finds mentions, and a small scorer of pairs."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from corefnb.resolver.schemes import SCHEMES
from corefnb.resolver.terms import TERMS

BASE = "sentence-transformers/all-MiniLM-L12-v2"
WIDTH, HEAD_WIDTH, MENTION, POINTER, REACH, TAGS = 384, 32, 256, 64, 24, 64
FROZEN = 3  # the lowest layers keep their pretrained weights
POINTERS = 5  # start and end in each scheme, and the syntactic parent as a side task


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
    def __init__(self) -> None:
        super().__init__()
        base = AutoModel.from_pretrained(BASE)
        self.embeddings, self.layers = base.embeddings, base.encoder.layer
        self.embeddings.requires_grad_(False)
        self.layers[:FROZEN].requires_grad_(False)
        self.shapes = nn.Embedding(7, WIDTH)
        nn.init.normal_(self.shapes.weight, std=0.02)
        self.drop = Dropout(0.1)
        self.mention = nn.Sequential(
            nn.Linear(WIDTH, 2 * MENTION), nn.GELU(), Dropout(0.2),
            nn.Linear(2 * MENTION, MENTION), nn.LayerNorm(MENTION),
        )  # fmt: skip
        self.around = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.GELU(), Dropout(0.1))
        self.is_head, self.tag = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, TAGS)
        self.queries = nn.Linear(WIDTH, POINTERS * POINTER)
        self.keys = nn.Linear(WIDTH, POINTERS * POINTER)
        self.offsets = nn.Linear(WIDTH, POINTERS * (2 * REACH + 1))

    def read(self, pieces: list[Tensor], shapes: list[Tensor]) -> list[Tensor]:
        """BERT over several windows laid end to end, which wastes nothing on padding."""
        e = self.embeddings
        places = torch.cat([torch.ones_like(p).cumsum(0) - 1 for p in pieces])
        x = e.word_embeddings(torch.cat(pieces)) + e.position_embeddings(places)
        x = self.drop(e.LayerNorm(x + e.token_type_embeddings.weight[0]))

        def split(rows: Tensor) -> list[Tensor]:
            return list(rows.split([len(p) for p in pieces])) if pieces[1:] else [rows]

        for depth, layer in enumerate(self.layers):
            if depth == FROZEN:
                x = x + self.shapes(torch.cat(shapes))
            own, out = layer.attention.self, layer.attention.output
            parts = (split(project(x)) for project in (own.query, own.key, own.value))
            mixed = torch.cat([_attend(*qkv) for qkv in zip(*parts, strict=True)])
            x = out.LayerNorm(x + self.drop(out.dense(mixed)))
            inner = functional.gelu(layer.intermediate.dense(x))
            x = layer.output.LayerNorm(x + self.drop(layer.output.dense(inner)))
        return split(x)

    def decide(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """For each word: its vector, whether it is a head, where it points, and its tag."""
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
        return self.mention(words), self.is_head(local)[:, 0], pointers, self.tag(local)

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        vectors, heads, pointers, _ = self.decide(self.read([pieces], [shapes])[0][firsts])
        return vectors, heads, pointers[:4]


def _attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    width = int(query.shape[1])
    q, k, v = (
        x.float().reshape(1, -1, width // HEAD_WIDTH, HEAD_WIDTH).transpose(1, 2)
        for x in (query, key, value)
    )
    with torch.autocast("cpu", enabled=False):  # for heads this narrow, float32 is the faster
        return functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).reshape(-1, width)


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
        self, vectors: Tensor, i: Tensor, j: Tensor, values: Tensor, scheme: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Distances, and the weight that each term has in each pair."""
        distances, hidden = self.score(vectors, i, j, values)
        through = self.out.weight[scheme][:, None] * self.terms.weight
        return distances[:, scheme], hidden.sign() @ through + self.direct.weight[scheme]


def network(*checkpoints: Path) -> nn.ModuleDict:
    """The untrained network, or the mean of some checkpoints, pruned or not."""
    whole = nn.ModuleDict({"encoder": Encoder(), "scorer": Scorer()})
    if states := [load_file(path) for path in checkpoints]:
        for name, parameter in whole.named_parameters():
            parameter.data = sum(state[name] for state in states) / len(states)
    return whole
