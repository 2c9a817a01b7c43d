"""The public corpora, fetched from pinned commits, and the sample documents that ship."""

import csv
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.formats import read
from corefnb.study import DATA
from corefnb.text.files import files_in

HOST = "https://raw.githubusercontent.com"
RETRIES = 5  # of each file, after 1, 2, 3, 4 and 5 seconds
COMMITS = {
    "gum": "amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316",
    "litbank": "dbamman/litbank/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
    "gap": "google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80",
    "winobias": "uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895",
    "pdnc": "Priya22/project-dialogism-novel-corpus/6fda0a78bda5e9da0854f7befb5dab268abefb7e",
}


@cache
def registry() -> dict[str, dict[str, str]]:
    """For each corpus, its files and their checksums."""
    corpora: dict[str, dict[str, str]] = {}
    with (DATA / "corpora.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            corpora.setdefault(row["corpus"], {})[row["path"]] = row["sha256"]
    gum = sorted(
        item for split in ("train", "dev", "test") for item in corpora[f"gum-{split}"].items()
    )
    news = [item for item in gum if "_news_" in item[0]]
    # Stand-ins for the papers' licensed corpora. News alternates in name order.
    corpora["news-dryrun"], corpora["news-formal"] = dict(news[::2]), dict(news[1::2])
    corpora["bio"] = dict(item for item in gum if "_bio_" in item[0])
    return corpora


def folder() -> Path:
    import pooch

    return Path(os.environ.get("COREFNB_DATA") or pooch.os_cache("corefnb")).expanduser()


def fetch(corpus: str, download: bool = True) -> list[Path]:
    """The corpus's files, each checked against its checksum, downloading those not yet here."""
    import pooch
    from tqdm import tqdm

    root, files = folder(), registry()[corpus]
    missing = [path for path in files if not (root / path).exists()]
    if missing and not download:
        raise CorefError(f"{root / missing[0]}: missing; `corefnb fetch {corpus}` downloads it")
    pooch.get_logger().setLevel("WARNING")
    urls = {path: f"{HOST}/{COMMITS[path.split('/')[0]]}/{path.split('/', 1)[1]}" for path in files}
    store = pooch.Pooch(root, HOST, dict(files), urls, retry_if_failed=RETRIES)
    for done, path in enumerate(
        tqdm(missing, f"Downloading {corpus}", unit="file", disable=not missing)
    ):
        try:
            store.fetch(path)
        except (OSError, ValueError) as error:
            cause = "wrong checksum" if "hash of downloaded" in str(error) else error
            raise CorefError(
                f"{urls[path]}: download failed: {cause}. Run the command again to resume; "
                f"{len(missing) - done} of the {len(files)} files of {corpus} remain"
            ) from error
    for path, checksum in files.items():
        if pooch.file_hash(str(root / path)) != checksum:
            raise CorefError(f"{root / path}: wrong checksum; delete it to download it again")
    return [root / path for path in files]


def names() -> list[str]:
    return ["samples", *registry()]


def is_name(given: object) -> bool:
    """Whether it is a string that names a corpus. A file or folder of that name comes first."""
    return isinstance(given, str) and given in names() and not os.path.exists(given)


def paths(corpus: str, download: bool = False) -> list[Path]:
    """The files that hold the documents of a corpus in `names`. PDNC's tables are left out."""
    if corpus == "samples":
        return files_in(DATA / "samples")
    return [path for path in fetch(corpus, download) if path.suffix != ".csv"]


def name_of(path: Path) -> Path:
    """A corpus file's name. Each novel of PDNC is named by its folder."""
    return Path(f"{path.parent.name}.txt" if path.name == "novel_text.txt" else path.name)


def load(corpus: str | Path, download: bool = False) -> list[Document]:
    """`samples`, a public corpus such as `ontogum-dev`, or the path of your own files."""
    if corpus in names():
        return [
            replace(doc, id=name_of(path).stem) if doc.id == path.stem else doc
            for path in paths(str(corpus), download)
            for doc in read(path)
        ]
    if not Path(corpus).exists():
        raise CorefError(f"{corpus}: no such file, folder or corpus ({', '.join(names())})")
    return read(corpus, annotated=True)


def sample(name: str) -> Document:
    """One of the model-labelled sample documents, such as `news_merger`."""
    return read(DATA / "samples" / f"{name}.marked")[0]
