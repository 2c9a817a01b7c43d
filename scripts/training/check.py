"""Score teachers, or checkpoints of the student, on development data and before export.

cd scripts && python -m training.check FOLDER large base

Each is scored alone, and then their mean is.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from corefnb.document import Document, Span
from corefnb.mention import Side
from corefnb.resolver.attributes import describe
from corefnb.resolver.cast import link
from corefnb.resolver.mention import Phrase
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.windows import LIKELY, distinct, pieces_of, windows
from corefnb.scoring.report import score
from corefnb.study.corpora import load
from training.examples import Example
from training.lessons import Lesson
from training.losses import at_heads
from training.network import STUDENT, Network, Reading, Scorer, fast
from training.teacher import RECIPES, Teacher

THRESHOLD = 0.4
Opinion = tuple[Lesson, Scorer]


def judge(name: str, run: Path) -> Callable[[Example], Opinion]:
    teacher = Teacher(name, run).trained() if name in RECIPES else None
    model = teacher.model if teacher else Network(STUDENT).adopt(load_file(run / name)).eval()

    def read(example: Example) -> list[Reading]:
        if teacher:
            return teacher.read([example])
        return model.encoder.read([list(windows(example.text, pieces_of(example.text)))])

    return lambda example: (Lesson.of(example.text, *fast(read)(example)), model.scorer)


def _phrases(lesson: Lesson) -> list[Phrase]:
    def edge(head: int, side: int) -> int:
        votes = Counter[int]()
        for offset, share in zip(*(x[head, side].tolist() for x in lesson[2:4]), strict=True):
            votes[offset] += share
        return head + max(votes, key=votes.get)

    heads = lesson.heads.argsort(descending=True)[: (lesson.heads > LIKELY).sum()].tolist()
    return distinct(Phrase(Span(edge(head, 0), edge(head, 1) + 1), head) for head in heads)


def resolved(example: Example, opinions: list[Opinion]) -> Document:
    mentions = describe(example.text, _phrases(Lesson.mean([lesson for lesson, _ in opinions])))
    judges = [(scorer, at_heads(lesson.vectors, mentions)) for lesson, scorer in opinions]

    @torch.no_grad()  # which holds for one thread only
    def weigh(a: Side, b: Side, values: np.ndarray, _: bool) -> tuple[np.ndarray, np.ndarray]:
        given = [*map(torch.from_numpy, (a.index, b.index, values))]
        each = [scorer.score(vectors, *given)[0][:, 0] for scorer, vectors in judges]
        return torch.stack(each).mean(0).numpy(), values

    run = link(example.text, SparseDistances(mentions, weigh), THRESHOLD)
    return replace(example.doc, chains=run.clustering.spans(2))


def main(run: Path, names: list[str]) -> None:
    torch.set_grad_enabled(False)
    judges = {name: judge(name, run) for name in names}
    for corpus in ("ontogum-dev", "litbank-dev"):
        key = load(corpus)
        examples = [Example(doc.without_speakers(), "dev", []) for doc in key]
        said = {name: [*map(one, examples)] for name, one in judges.items()}
        for group in [[name] for name in names] + [names] * (len(names) > 1):
            response = [resolved(e, [said[n][k] for n in group]) for k, e in enumerate(examples)]
            conll = 100 * score(key, response, singletons="drop").conll
            print(f"{corpus}, {' and '.join(group)}: {conll:.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, metavar="FOLDER")
    parser.add_argument("names", nargs="+", help="a teacher, or a checkpoint's path in FOLDER")
    main(**vars(parser.parse_args()))
