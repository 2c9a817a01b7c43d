"""Rebuild the noun and first-name tables from NLTK's `wordnet.zip` (3.0) and `names.zip`.

python scripts/build_lexicon.py FOLDER_WITH_THE_ZIPS
"""

import re
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader import WordNetCorpusReader

from corefnb.resources import store

# Tested in this order, because people and animals are objects too.
CLASSES = {
    "HUMAN": {"person.n.01"},
    "ANIMAL": {"animal.n.01"},
    "CITY": {"city.n.01", "town.n.01"},
    "TIME": {"time_period.n.01", "time_unit.n.01"},
    "OBJECT": {"object.n.01"},
}
GENDERS = {
    "FEM": ({"female.n.02", "woman.n.01"}, "woman|female|girl|wife|mother|daughter|sister|lady"),
    "MASC": ({"male.n.02", "man.n.01"}, "man|male|boy|husband|father|son|brother"),
}


class EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the multilingual mapping, which would look for downloaded data."""


def gender(sense: Any, above: set[str]) -> str:
    for name, (roots, words) in GENDERS.items():
        if above & roots or re.match(rf"(\w+ ){{0,2}}({words})\b(?! or |')", sense.definition()):
            return name
    return "EITHER"


def parents(sense: Any) -> list[Any]:
    return sorted(sense.hypernyms() + sense.instance_hypernyms())


def row(senses: list[Any]) -> list[str]:
    """Class, gender, lexicographer's file, two senses, and what lies just above them."""
    first = senses[0]
    above = {first.name(), *(sense.name() for sense in first.closure(parents))}
    parent = (parents(first) or [first])[0].lemma_names()[0].split("_")[-1].upper()
    kind = next((name for name, roots in CLASSES.items() if above & roots), parent)
    general = {s for sense in senses[:2] for s in sense.closure(parents, 4) if s.min_depth() > 3}
    return [
        kind,
        gender(first, above) if kind == "HUMAN" else "",
        first.lexname().removeprefix("noun."),
        " ".join(f"{sense.offset():x}" for sense in senses[:2]),
        " ".join(sorted(f"{sense.offset():x}" for sense in general)),
    ]


def nouns(wordnet: Any, irregular: list[list[str]]) -> Iterator[str]:
    """Common nouns in lower case; names, of one word or more, with a capital."""
    forms = {lemma: lemma for lemma in wordnet.all_lemma_names("n")}
    forms = {plural: lemma for plural, lemma, *_ in irregular if lemma in forms} | forms
    for form, lemma in sorted(forms.items()):
        senses = [
            s for s in wordnet.synsets(lemma, "n") if lemma in map(str.lower, s.lemma_names())
        ]
        common = [sense for sense in senses if lemma in sense.lemma_names()]
        named = [sense for sense in senses if sense not in common]
        if common and "_" not in form:
            yield "\t".join([form, *row(common)])
        body = named and named[0].lexname() in ("noun.location", "noun.group")
        taxon = re.match("genus|family|order|suborder|class|subfamily", form)
        if named and ("_" not in form or (body and not taxon)):
            yield "\t".join([form.replace("_", " ").capitalize(), *row(named)])


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("wordnet.zip", "names.zip"):
            zipfile.ZipFile(folder / name).extractall(scratch)
        nltk.data.path.append(scratch)
        root = Path(scratch)
        wordnet = EnglishWordNet(str(root / "wordnet"), None)
        assert wordnet.get_version() == "3.0"
        irregular = [line.split() for line in (root / "wordnet/noun.exc").read_text().splitlines()]
        store("nouns.tsv.gz", "\n".join(nouns(wordnet, irregular)))
        male, female = (
            {name.strip().lower() for name in (root / f"names/{sex}.txt").read_text().splitlines()}
            for sex in ("male", "female")
        )
    genders = dict.fromkeys(male, "MASC") | dict.fromkeys(female, "FEM")
    genders |= dict.fromkeys(male & female, "EITHER")
    store("names.tsv.gz", "\n".join(f"{name}\t{genders[name]}" for name in sorted(genders)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
