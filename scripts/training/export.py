"""Turn a checkpoint into the package's ONNX files, then tune the settings on development data.

cd scripts && python -m training.export CHECKPOINT
"""

import json
import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoTokenizer

from corefnb import resources
from corefnb.features.tagged import Tagged
from corefnb.methods import METHODS
from corefnb.resolver.network import settings as shipped
from corefnb.resolver.schemes import SCHEMES
from corefnb.resolver.terms import TERMS
from training.network import BASE, MENTION, network
from training.tuning import documents, tune

# Logits above which a word heads a mention. Under OntoNotes, a wrong guess that links to nothing
# is dropped anyway, so the bar is lower.
HEADS = {"ontonotes": -2.0, "gum": 0.0}


def to_onnx(module: torch.nn.Module, inputs: dict[str, torch.Tensor], path: Path) -> None:
    axes = {name: {0: name} for name, value in inputs.items() if value.dim()}
    torch.onnx.export(
        module.eval(), tuple(inputs.values()), path,
        input_names=list(inputs), dynamic_axes=axes, opset_version=17, dynamo=False,
    )  # fmt: skip


def export(checkpoint: Path) -> None:
    trained = network(checkpoint)
    few = torch.arange(5)
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch) / "encoder.onnx"
        to_onnx(trained.encoder, {"pieces": few, "shapes": few + 1, "firsts": few[1:4]}, full)
        # Seven-bit weights cannot overflow on processors that lack VNNI instructions.
        quantize_dynamic(
            full, resources.FOLDER / "encoder.onnx", ["MatMul", "Gather"],
            per_channel=True, reduce_range=True, weight_type=QuantType.QInt8,
        )  # fmt: skip
    inputs = {"vectors": torch.zeros(7, MENTION), "i": few, "j": few + 1}
    inputs |= {"values": torch.zeros(5, len(TERMS)), "scheme": torch.tensor(0)}
    to_onnx(trained.scorer, inputs, resources.FOLDER / "scorer.onnx")
    tokenizer = json.loads(AutoTokenizer.from_pretrained(BASE).backend_tokenizer.to_str())
    tokenizer |= {"padding": None, "truncation": None}
    resources.store("wordpieces.json.gz", json.dumps(tokenizer))


def main(checkpoint: Path) -> None:
    export(checkpoint)
    path = resources.FOLDER / "learned.json"
    path.write_text(
        json.dumps(
            {s: {"heads": HEADS[s], "calibration": [1, 0], "threshold": 0.5} for s in SCHEMES}
        )
    )
    settings = shipped()
    for scheme in SCHEMES:
        dev = documents(scheme, "dev")
        settings[scheme] |= tune(
            dev, [METHODS["learned"](Tagged(doc), None, scheme).distances for doc in dev], scheme
        )
    path.write_text(json.dumps(settings, indent=1) + "\n")
    print(settings)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
