"""Short everyday texts from the patterns in `patterns.txt`, which explains their notation."""

import random
import re
from functools import cache
from pathlib import Path

from corefnb import resources
from corefnb.document import Document
from corefnb.formats import parse

_TITLES = {"MASC": ["Mr.", "Mr.", "Mr"], "FEM": ["Ms.", "Mrs.", "Ms", "Miss", "Mrs"]}
_FORMS = {"MASC": "he him his himself", "FEM": "she her her herself"}
_ACCENTS = str.maketrans(dict(zip("aeiouscnlz", "áéíøüšçñłž", strict=True)))


@cache
def _file() -> tuple[dict[str, list[str]], list[str]]:
    lines = Path(__file__).with_name("patterns.txt").read_text(encoding="utf-8").splitlines()
    lists = dict(line[1:].split(" = ") for line in lines if re.match(r"\$\w+ = ", line))
    patterns = [line for line in lines if line and not re.match(r"#|\$\w+ = ", line)]
    return {name: words.split(", ") for name, words in lists.items()}, patterns


@cache
def first_names(gender: str) -> list[str]:
    return [
        n.title() for n, g in resources.table("names.tsv.gz").items() if g == gender and n.isalpha()
    ]


def surname(rng: random.Random) -> str:
    lists = _file()[0]
    return (rng.choice(lists["onset"]) + rng.choice(lists["coda"])).title()


def _name(rng: random.Random) -> str:
    name = surname(rng) if rng.random() < 0.6 else rng.choice(_file()[0]["surname"])
    at = rng.randrange(len(name))
    return (
        name
        if rng.random() < 0.9
        else (name[:at] + name[at].lower().translate(_ACCENTS) + name[at + 1 :]).title()
    )


def _person(label: str, gender: str, rng: random.Random) -> dict[str, str]:
    """Every way to mention one person, with the head word marked."""
    lists, last = _file()[0], _name(rng)
    first, title = rng.choice(first_names(gender)), rng.choice(_TITLES[gender])
    first = surname(rng) if rng.random() < 0.15 else first  # a first name that no list has
    short, long = rng.choice(lists["rank"]).split("=")
    word, vague = rng.choice(lists[f"word{gender}"]), _name(rng)
    plain = {
        "first": first, "last": last, "full": f"{first} {last}", "mr": f"{title} {last}",
        "dr": f"{short} {last}", "doctor": f"{long} {last}", "drfull": f"{short} {first} {last}",
        "rank": f"the {long.lower()}", "word": word, "loose": rng.choice([vague, vague, first]),
        "role": f"the {rng.choice(lists['job'])}", "kin": f"the {rng.choice(lists[gender])}",
        "label": rng.choice([first, last, rng.choice(lists["job"]).title()]),
        **dict(zip(("he", "him", "his", "self"), _FORMS[gender].split(), strict=True)),
    }  # fmt: skip
    plain[""] = plain[rng.choice(["first", "first", "full", "full", "mr", "mr"])]
    plain["any"] = plain[rng.choice(["", "", "", "role", "loose", "dr", "kin"])]
    marked = {form: re.sub(r"(\S+)$", rf"[\1|{label}]", words) for form, words in plain.items()}
    return marked | {"surname": last, "title": title, "given": first}


def generate(rng: random.Random) -> Document:
    lists, patterns = _file()
    one, other = rng.sample(["MASC", "FEM"], 2)
    cast = {"A": _person("A", one, rng), "B": _person("B", other, rng), "C": _person("C", one, rng)}
    if rng.random() < 0.6:
        for person in cast.values():
            person["label"] = person["label"].upper()
    body = [rng.choice(lists[part]) for part in ("adjective", "field", "body")]
    chosen = {
        "long": " ".join(body[:2]),
        "bodyword": body[2],
        "short": "".join(w[0] for w in " ".join(body).split()),
    }
    chosen |= {
        "firm": _name(rng),
        "word": cast["A"]["word"][1:-3].lower(),
        "brand": rng.choice(lists["thing"]),
    }
    opposites = rng.sample(rng.choice(lists["opposites"]).split("="), 2)
    chosen |= dict(zip(("one", "other"), opposites, strict=True))
    chosen |= {f"alias{n}": _name(rng) for n in (1, 2, 3)} | {"he": _FORMS[one].split()[0]}
    chosen |= {"Brand": chosen["brand"].title(), "FIRM": chosen["firm"].upper()}

    def draw(match: re.Match[str]) -> str:
        if match[0][1:] not in chosen:
            options = lists[match[1]]
            chosen[match[0][1:]] = rng.choice(
                [word for word in options if word not in chosen.values()]
            )
        return chosen[match[0][1:]]

    text = rng.choice(patterns)
    if "\\n" not in text:
        text = rng.choice(["", "", "", "$filler1 "]) + text + rng.choice(["", "", "", " $filler2"])
    while "{" in text or "$" in text:
        text = re.sub(r"\{([^{}]*)\}", lambda m: rng.choice(m[1].split("/")), text)
        text = re.sub(r"\$([A-Za-z]+)\d?", draw, text)
    text = re.sub(r"<([ABC])\.?(\w*)>", lambda m: cast[m[1]][m[2]], text).replace("\\n", "\n")
    text = re.sub(r"\b([Aa]) (?=\[?[aeiou])", r"\1n ", text)
    text = re.sub(
        r'(^"?|(?<![A-Z][a-z])(?<!Mrs)[.!?] "?|\." |: |\n"?)(\[?)([a-z])',
        lambda m: m[1] + m[2] + m[3].upper(),
        text,
    )
    return parse(text, "marked")[0]
