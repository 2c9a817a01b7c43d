"""Rebuild `data/corpora.csv` (split, path and checksum of each corpus file) from a full copy.

python scripts/build_registry.py CORPUS_FOLDER
"""

import csv
import hashlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from corefnb.study import DATA

PDNC_TEST = ("Persuasion", "TheMysteriousAffairAtStyles", "ARoomWithAView", "TheAwakening")
PDNC_UNUSED = "AlicesAdventuresInWonderland"


def files(root: Path) -> Iterator[tuple[str, str]]:
    for section in (root / "gum/splits.md").read_text().split("\n## ")[1:]:
        split = section.split()[0]
        for name in re.findall(r"GUM_(?!reddit)\w+", section):
            yield f"gum-{split}", f"gum/dep/{name}.conllu"
            yield f"ontogum-{split}", f"gum/coref/ontogum/conllu/{name}.conllu"
    for ids in (root / "litbank-splits/data/litbank_tenfold_splits/0").glob("*.ids"):
        for name in ids.read_text().split():
            yield f"litbank-{ids.stem}", f"litbank/coref/conll/{Path(name).stem}.conll"
    for split, name in {"train": "development", "dev": "validation", "test": "test"}.items():
        yield f"gap-{split}", f"gap/gap-{name}.tsv"
    for path in root.glob("winobias/**/*_conll"):
        yield f"winobias-{path.name.split('_')[0]}", path.relative_to(root).as_posix()
    for path in root.glob("pdnc/data/*/*"):
        if (novel := path.parent.name) != PDNC_UNUSED:
            yield (
                f"pdnc-{'test' if novel in PDNC_TEST else 'dev'}",
                path.relative_to(root).as_posix(),
            )


def main(root: Path) -> None:
    with (DATA / "corpora.csv").open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["corpus", "path", "sha256"])
        for corpus, path in sorted(files(root)):
            writer.writerow([corpus, path, hashlib.sha256((root / path).read_bytes()).hexdigest()])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
