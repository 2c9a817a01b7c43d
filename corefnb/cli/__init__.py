"""The `corefnb` command. Each subcommand imports what it needs, so that `--help` is quick."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from corefnb import __version__
from corefnb.errors import CorefError, CorefWarning
from corefnb.resolver.schemes import SCHEMES

METHODS = (
    "singletons one-class any-word head-match cardie-wagstaff hc-c fc-b fc-p hc-v refined learned"
)
FORMATS = "text json jsonl conll conllu csv html resolved characters quotes".split()
READABLE = (
    "text plain html markdown email csv tsv marked conll conllu json jsonl muc gap gap-answers"
).split()


def probability(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return value


def encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise argparse.ArgumentTypeError(f"there is no text encoding called {name}") from error
    return name


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("corefnb", description="Noun phrase coreference as clustering.")
    top.add_argument("--version", action="version", version=f"corefnb {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> Any:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(command=(module, name))
        return sub.add_argument

    def decoding(add: Any) -> None:
        add("--encoding", type=encoding, help="default: UTF-8, UTF-16 or Windows-1252")

    def files(add: Any) -> None:
        add(
            "inputs",
            nargs="+",
            metavar="INPUT",
            help="a file, folder or corpus; - is standard input",
        )
        add("--format", choices=FORMATS, help="default: from the ending of -o, or else text")
        add("--from", dest="source", choices=READABLE, help="the input's format (default: detect)")
        add("-o", "--output", metavar="PATH", help="a file, or a folder/ for one file an input")
        add("--text-column", dest="column", metavar="NAME", help="a table's texts (default: text)")
        decoding(add)

    files(add := command("resolve", "texts", "find the coreference chains of texts"))
    add(
        "--method",
        choices=METHODS.split(),
        default="learned",
        metavar="M",
        help=f"one of: {METHODS} (default)",
    )
    add("--scheme", choices=SCHEMES, help="gum keeps chains of one mention")
    add("--radius", type=float, help="for cardie-wagstaff and hc-c")
    add("--threshold", type=float, help="for learned, refined and fc-b; from 0 to 1")
    add("--gold-mentions", action="store_true", help="cluster the input's own mentions")
    add("--hints", type=Path, metavar="JSON", help='a file of {"aliases": ..., "genders": ...}')
    add("--jobs", type=int, metavar="N", help="cores to use; -1 for all")
    add("--confidence", type=probability, metavar="P", help="how sure a replacement must be")
    add("--dialogue", action="store_true", help="in resolved text, also replace I and you")
    add("--nouns", action="store_true", help="in resolved text, also replace `the company`")

    files(command("convert", "texts", "write annotated files in another format"))

    add = command("score", "scores", "score a response against a key")
    add("key")
    add("response", nargs="?", help="leave out if the key's file also holds the prediction")
    decoding(add)
    add("--singletons", choices=("keep", "drop"), default="keep")
    add("--match", choices=("exact", "head", "min"), default="exact")
    add("--average", choices=("pooled", "document"), default="pooled")
    add("--format", choices=("table", "json"), default="table")
    add("--intervals", action="store_true", help="add 95%% bootstrap intervals over documents")
    add("--against", metavar="RESPONSE", help="add a paired comparison with another response")

    add = command("study", "studies", "run the notebooks and write the HTML edition")
    add("--out", type=Path, default=Path("study"), metavar="DIR", help="default: study")
    add(
        "-p",
        nargs=2,
        action="append",
        default=[],
        dest="parameters",
        metavar=("NAME", "VALUE"),
        help="set a notebook parameter, such as corpus or radius",
    )
    add("--update", action="store_true", help="in a checkout, also refresh the committed notebooks")

    add = command("reproduce", "studies", "recompute every committed count from the public corpora")
    add("experiments", nargs="*", metavar="EXPERIMENT", help="such as 1999; default: all")
    add("--update", action="store_true", help="in a checkout, replace the committed counts")
    add("--jobs", type=int, default=-1, metavar="N")

    add = command("fetch", "studies", "download public corpora into COREFNB_DATA")
    add("corpora", nargs="+", metavar="CORPUS", help="such as ontogum-dev")

    add = command("assign", "studies", "write the assignment notebooks")
    add("out", type=Path, metavar="DIR")
    add("--solutions", action="store_true", help="the instructor's versions")

    add = command("grade", "studies", "mark a folder of submitted notebooks (this runs their code)")
    add("folder", type=Path)
    add("-o", "--output", type=Path, default=Path("grades.csv"), metavar="CSV")
    add("--timeout", type=int, default=60, metavar="SECONDS", help="for each cell (default: 60)")
    add("--held-back", metavar="CORPUS", help="annotated files for the bake-off")
    add("--seed", help="from earlier marks, to set the same examples (default: a new secret)")
    return top


def say(message: object, *_: object, **__: object) -> None:
    print(f"corefnb: {' '.join(str(message).splitlines())}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = vars(parser().parse_args(argv))
    module, name = arguments.pop("command")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", CorefWarning)
            warnings.showwarning = say
            return int(getattr(import_module(f"corefnb.cli.{module}"), name)(**arguments) or 0)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (CorefError, OSError) as error:
        say(error)
        return 1
    except KeyboardInterrupt:
        return 130
