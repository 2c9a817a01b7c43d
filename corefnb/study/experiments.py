"""The list of experiments. Each turns one annotated document into rows of counts."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from corefnb.document import Document
from corefnb.study import beyond, cast, corpora, paper_1999, paper_2004, replacements
from corefnb.study.protocols import as_in_duc, as_in_muc
from corefnb.study.rows import CountRow
from corefnb.study.subsets import GUM, STAND_INS, subsets

KEYS = ["corpus", "condition", "system", "document", "metric"]
NUMBERS = ["recall_num", "recall_den", "precision_num", "precision_den"]
LITBANK = ("litbank-train", "litbank-dev", "litbank-test")
TESTS = ("gum-test", "ontogum-test", "litbank-test")


class Experiment(NamedTuple):
    rows: Callable[..., Iterable[CountRow]]
    corpora: tuple[str, ...]  # those for which its counts are committed
    protocol: Callable[[Document], Document] | None = None  # trims a public corpus's mentions
    options: Callable[[str], dict[str, Any]] | None = None  # for `rows`, from the corpus's name
    summed: bool = False  # over documents, where there are thousands
    approximate: bool = False  # every row rests on the network, whatever its system is called


def _scheme(corpus: str) -> dict[str, Any]:
    return {"scheme": "ontonotes" if corpus.startswith(("ontogum", "litbank")) else "gum"}


_duc_results = partial(paper_2004.results, names="two capitals")
_duc_readings = partial(paper_2004.readings, names="two capitals")
EXPERIMENTS = {
    "1999": Experiment(paper_1999.results, GUM),
    "2004-muc": Experiment(paper_2004.results, GUM + LITBANK, as_in_muc),
    "2004-duc": Experiment(_duc_results, GUM + LITBANK, as_in_duc),
    "2004-every": Experiment(paper_2004.results, STAND_INS),
    "readings-muc": Experiment(paper_2004.readings, ("gum-dev", *STAND_INS[:2]), as_in_muc),
    "readings-duc": Experiment(_duc_readings, ("gum-dev", "bio"), as_in_duc),
    "sensitivity-1999": Experiment(paper_1999.ablation, ("gum-dev",)),
    "sensitivity-2004": Experiment(paper_2004.sensitivity, ("gum-dev",), as_in_muc),
    "errors-muc": Experiment(beyond.errors, STAND_INS[:2], as_in_muc),
    "errors-duc": Experiment(beyond.errors, ("bio",), as_in_duc),
    "methods": Experiment(beyond.every_method, TESTS, options=_scheme),
    "ladder": Experiment(beyond.ladder, ("ontogum-test",)),
    "confidence": Experiment(beyond.confidence, ("ontogum-test",)),
    "gap": Experiment(beyond.gap, ("gap-test",), summed=True),
    "winobias": Experiment(beyond.winobias, ("winobias-test",), summed=True),
    "cast": Experiment(cast.rows, ("pdnc-test",), approximate=True),
    "replacements": Experiment(replacements.rows, ("ontogum-test",), approximate=True),
}


def is_public(corpus: str) -> bool:
    return corpus in subsets() or corpus in corpora.registry()


def compute(name: str, corpus: str, docs: Iterable[Document], **options: Any) -> pd.DataFrame:
    """No system is told the speakers. A user's own files are scored as they are annotated."""
    experiment = EXPERIMENTS[name]
    if experiment.protocol and is_public(corpus):
        docs = map(experiment.protocol, docs)
    if experiment.options:
        options |= experiment.options(corpus)
    rows = [
        (corpus, condition, system, "all" if experiment.summed else doc.id, metric, *four)
        for doc in docs
        for condition, system, metric, four in experiment.rows(doc.without_speakers(), **options)
    ]
    table = pd.DataFrame(rows, columns=KEYS + NUMBERS).astype(dict.fromkeys(NUMBERS, float))
    return table.groupby(KEYS, sort=False).sum().round(4).reset_index()
