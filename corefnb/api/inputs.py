"""From whatever a user passes to documents, or to an error that says what to pass."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from corefnb import formats
from corefnb.document import Document
from corefnb.errors import CorefError
from corefnb.output.result import Result
from corefnb.study import corpora
from corefnb.text.tokens import check_length, sentences_of, tokenize

Place = str | os.PathLike[str]  # a file, a folder, or the name of a corpus
Annotated = Document | Result
Tokens = Sequence[str] | Sequence[Sequence[str]]
Text = str | Tokens | Annotated | os.PathLike[str] | Sequence[Annotated]

is_corpus = corpora.is_name


def unexpected(given: object, wanted: str) -> CorefError:
    return CorefError(f"expected {wanted}, not {type(given).__name__}")


def _names_a_file(text: object) -> bool:
    short = isinstance(text, str) and len(text) < 1000
    return short and bool(os.path.splitext(str(text))[1]) and os.path.isfile(str(text))


def refuse_file_names(texts: Collection[object]) -> None:
    """A text is never opened as a file, so one that only names a file is a mistake."""
    if all(map(_names_a_file, texts)) and (name := next(iter(texts), None)):
        raise CorefError(
            f"{name!r} names a file: give pathlib.Path({name!r}) for its contents. "
            f"If it is the text itself, give [{name!r}]"
        )


def stream(
    place: Place,
    format: str | None = None,
    annotated: bool = False,
    encoding: str | None = None,
    column: str | None = None,
) -> Iterator[Document]:
    """The documents of a corpus, a file or a folder, one at a time."""
    if is_corpus(place):
        return iter(corpora.load(str(place)))
    if not isinstance(place, str | os.PathLike):
        raise unexpected(place, "a path or the name of a corpus")
    for name, value in {"format": format, "encoding": encoding, "column": column}.items():
        if not isinstance(value, str | None):
            raise unexpected(value, f"the {name}'s name")
    if isinstance(place, str) and place != "-" and not os.path.exists(place):
        hint = f" ({', '.join(corpora.names())})" if re.fullmatch(r"[\w-]+", place) else ""
        raise CorefError(f"{place[:200]}: no such file, folder or corpus{hint}")
    return formats.stream(
        Path(place), format, encoding=encoding, column=column, annotated=annotated
    )


def sample(name: str) -> Document:
    names = [path.stem for path in corpora.paths("samples")]
    if name not in names:
        raise CorefError(f"there is no sample {name!r}; the samples are {', '.join(names)}")
    return corpora.sample(name)


def as_document(text: Text) -> Document:
    """From a string, tokens, sentences of tokens, a document, a result, or a file of one."""
    if isinstance(text, os.PathLike):
        text = list(stream(text))
    if isinstance(text, Result):
        text = text.document
    if isinstance(text, str):
        return tokenize(text)
    if isinstance(text, Document):  # `Document(id, text)` has yet to be split
        return text if text.tokens or text.raw or not text.text else tokenize(text.text, text.id)
    if not isinstance(text, list | tuple):
        raise unexpected(text, "a string, tokens or a Document")
    if all(isinstance(item, list | tuple) for item in text):
        return _from_tokens(text)
    if all(isinstance(item, str) for item in text):
        doc = _from_tokens([text])
        return replace(doc, sentences=sentences_of(doc.text, doc.tokens, doc.offsets))
    if not all(isinstance(item, Annotated) for item in text):
        raise CorefError("a list must hold only tokens, only sentences of tokens, or one document")
    if len(text) > 1:
        raise CorefError(f"expected one document, not {len(text)}; resolve_many takes several")
    return as_document(text[0])


def _from_tokens(sentences: Sequence[Sequence[str]]) -> Document:
    check_length(sum(len(str(token)) for sentence in sentences for token in sentence))
    doc = Document.from_tokens(sentences)
    _refuse_texts(doc.tokens)
    return doc


def _refuse_texts(tokens: Sequence[str]) -> None:
    """Texts or sentences are no tokens, though a token such as `New York` may have a space."""
    spaced = [token for token in tokens if len(token.split()) > 1]
    if 2 * len(spaced) >= len(tokens):
        suspect = next(iter(spaced), None)
    elif all(map(_is_sentence, tokens)):
        suspect = tokens[0]
    else:
        suspect = next((t for t in spaced if len(t.split()) > 3 or _is_sentence(t)), None)
    if suspect:
        raise CorefError(
            f"a list of strings is read as tokens, but {suspect[:40]!r} looks like a text; use "
            'resolve_many for texts, " ".join for sentences, or Document.from_tokens to insist'
        )


def _is_sentence(token: str) -> bool:
    """It has a word, and then a mark that ends a sentence. The stop of `Inc.` is not one."""
    return any(piece[0] in ".!?…" for piece in tokenize(token).tokens[1:])


def several(given: object, wanted: str) -> Iterable[Any]:
    """The items of a collection. A document or a result is a collection of one."""
    if isinstance(given, Annotated):
        return [given]
    if hasattr(given, "columns"):
        raise CorefError(f'expected {wanted}, not a table; give one column, as in table["text"]')
    if isinstance(given, Mapping):
        raise CorefError(f"expected {wanted}, not a dictionary; give its .values()")
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise unexpected(given, wanted)
    return given


def annotated(given: object) -> Iterator[Annotated]:
    """Documents and results: one, any number of them, or lists of them as `read` gives."""
    for item in several(given, "documents or results"):
        if isinstance(item, Annotated):
            yield item
        elif isinstance(item, list):
            yield from annotated(item)
        else:
            raise unexpected(item, "documents or results")
