"""Pair the key's documents with the response's, holding only those that come out of order."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from corefnb.document import Document
from corefnb.errors import CorefError


def _distinct(docs: Iterable[Document], side: str) -> Iterator[Document]:
    seen = set()
    for doc in docs:
        if doc.id in seen:
            raise CorefError(f"document {doc.id} is in the {side} more than once")
        seen.add(doc.id)
        yield doc
    if not seen:
        raise CorefError(f"the {side} has no documents")


def _letters(doc: Document) -> str:
    """What stays of a text however it is tokenized and quoted."""
    words = (token for token in doc.tokens if token not in ("-LRB-", "-RRB-", "-LSB-", "-RSB-"))
    return "".join(filter(str.isalnum, "".join(words)))


class _Waiting:
    """The response's documents, read no further than is needed to find each partner."""

    def __init__(self, docs: Iterator[Document]) -> None:
        self.unread = docs
        self.by_id: dict[str, Document] = {}
        self.by_text: dict[str, deque[str]] = defaultdict(deque)

    def take(self, key: Document) -> Document | None:
        ids, letters = (key.id, f"{key.id}_0", key.id.removesuffix("_0")), ""
        while True:
            if (id := next((id for id in ids if id in self.by_id), None)) is not None:
                return self.by_id.pop(id)
            letters = letters or (_letters(key) if self.by_text else "")
            if found := self._with_text(letters):
                return found
            if (doc := next(self.unread, None)) is None:
                return None
            if doc.id in ids:
                return doc
            self.by_id[doc.id] = doc
            if doc.tokens and (doc.anonymous or key.anonymous):
                self.by_text[_letters(doc)].append(doc.id)

    def _with_text(self, letters: str) -> Document | None:
        if letters not in self.by_text:
            return None
        id = self.by_text[letters].popleft()
        if not self.by_text[letters]:
            del self.by_text[letters]
        return self.by_id.pop(id, None)


def paired(
    key: Iterable[Document], response: Iterable[Document]
) -> Iterator[tuple[Document, Document]]:
    """Documents pair by id, with `name` equal to e2e-coref's `name_0`. Records without an id pair
    by their text, and so do two lone documents."""
    keys, waiting = _distinct(key, "key"), _Waiting(_distinct(response, "response"))
    for number, doc in enumerate(keys):
        if (partner := waiting.take(doc)) is None:
            if number or len(waiting.by_id) > 1 or next(keys, None):
                how = ", which has no record with its text" if waiting.by_text else ""
                raise CorefError(f"document {doc.id} is missing from the response{how}")
            _, partner = waiting.by_id.popitem()
            if not (doc.tokens and partner.tokens):
                raise CorefError(f"the key is document {doc.id}, but the response is {partner.id}")
        yield doc.as_key(), partner
    if extra := next(iter(waiting.by_id.values()), None) or next(waiting.unread, None):
        raise CorefError(f"document {extra.id} is in the response but not in the key")


def within(docs: Iterable[Document]) -> Iterator[tuple[Document, Document]]:
    """The key and the prediction of documents that hold both."""
    doc = None
    for doc in docs:
        if doc.key is None:
            raise CorefError(
                f"document {doc.id} does not hold both a key and a prediction; give a response"
            )
        yield doc.as_key(), doc
    if doc is None:
        raise CorefError("the key has no documents")
