"""Calibrate `learned` and choose its thresholds, on development data. Needs no PyTorch.

cd scripts && python -m training.tune_learned
"""

import json

from corefnb import resources
from corefnb.features.tagged import Tagged
from corefnb.methods import METHODS
from corefnb.resolver import network
from corefnb.resolver.windows import LIKELY
from training.tuning import documents, tune

# Logits above which a word heads a mention. Under OntoNotes, a wrong guess that links to nothing
# is dropped anyway, so the bar is lower.
HEADS = {"ontonotes": LIKELY, "gum": 0.0}


def save(settings: dict[str, dict]) -> None:
    (resources.FOLDER / "learned.json").write_text(json.dumps(settings, indent=1) + "\n")
    network.settings.cache_clear()


def main() -> None:
    settings = {s: {"heads": HEADS[s], "calibration": {}, "threshold": 0.5} for s in HEADS}
    save(settings)
    for scheme in HEADS:
        dev = documents(scheme, "dev")
        measured = [METHODS["learned"](Tagged(doc), None, scheme).distances for doc in dev]
        settings[scheme] |= tune(dev, measured, scheme)
    save(settings)
    print(settings)


if __name__ == "__main__":
    main()
