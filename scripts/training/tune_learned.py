"""Calibrate `learned` and choose its thresholds, on development data. Needs no PyTorch.

cd scripts && python -m training.tune_learned
"""

import json
from collections.abc import Sequence

from corefnb import resources
from corefnb.document import Document
from corefnb.features.tagged import Tagged
from corefnb.methods import METHODS
from corefnb.resolver import network
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.resolver.windows import LIKELY
from corefnb.study.corpora import load
from training.tuning import documents, tune

# Logits above which a word heads a mention. Under OntoNotes, a wrong guess that links to nothing
# is dropped anyway, so the bar is lower.
HEADS = {"ontonotes": LIKELY, "gum": 0.0}


def save(settings: dict[str, dict]) -> None:
    (resources.FOLDER / "learned.json").write_text(json.dumps(settings, indent=1) + "\n")
    network.settings.cache_clear()


def _measured(docs: Sequence[Document], scheme: str) -> list[SparseDistances]:
    return [METHODS["learned"](Tagged(doc), None, scheme).distances for doc in docs]


def main() -> None:
    settings = {s: {"heads": HEADS[s], "calibration": {}, "threshold": 0.5} for s in HEADS}
    save(settings)
    for scheme in HEADS:
        corpora = [documents(scheme, "dev")] + [load("litbank-dev")] * (scheme == "ontonotes")
        settings[scheme] |= tune(scheme, *((docs, _measured(docs, scheme)) for docs in corpora))
    save(settings)
    print(settings)


if __name__ == "__main__":
    main()
