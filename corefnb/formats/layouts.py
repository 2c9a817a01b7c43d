"""The JSON records that other resolvers and corpora write, one function each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from math import inf
from typing import Any

from corefnb.document import Chains, Document, Span, tidy
from corefnb.errors import CorefError
from corefnb.formats.inline import annotate
from corefnb.formats.records import Record, bounds, listed
from corefnb.text.tokens import sentences_of

UNKNOWN = "[UNK]"  # a word that a resolver's vocabulary could not spell
CLUSTERS = ("predicted_clusters", "span_clusters", "clusters_token_offsets", "clusters")


def _chains(record: Record, key: str, size: float, inclusive: bool = True) -> Chains:
    clusters = filter(None, listed(record, key, 3, int))
    return tuple(tuple(Span(*bounds(pair, size, inclusive)) for pair in c) for c in clusters)


def _answer(record: Record, size: float, inclusive: bool = True) -> tuple[Chains, Chains | None]:
    """The chains, and the key's too where a resolver wrote its answer beside a copy of them."""
    names = [name for name in CLUSTERS if record.get(name) is not None]
    found = [_chains(record, name, size, inclusive) for name in names]
    return found[0] if found else (), found[-1] if "clusters" in names[1:] else None


def _document(
    id: str, sentences: list[list[str]], speakers: Sequence[str | None], **annotation: Any
) -> Document:
    if speakers and len(speakers) != (size := sum(map(len, sentences))):
        raise CorefError(f"{len(speakers)} speakers for {size} tokens")
    named = tuple("" if speaker in (None, "-", "_") else speaker for speaker in speakers)
    return Document.from_tokens(sentences, id, speakers=named if any(named) else (), **annotation)


def _grouped(words: Sequence[str], sentence_numbers: Sequence[int]) -> list[list[str]]:
    if len(words) != len(sentence_numbers):
        raise CorefError(f"{len(sentence_numbers)} sentence numbers for {len(words)} tokens")
    pairs = groupby(zip(sentence_numbers, words, strict=True), lambda pair: pair[0])
    return [[word for _, word in sentence] for _, sentence in pairs]


def _without_blanks(id: str, sentences: list[list[str]], chains: Chains) -> Document:
    """spaCy makes tokens of line breaks, and PreCo parts its paragraphs with a blank one."""
    before = [0, *accumulate(bool(word.strip()) for words in sentences for word in words)]
    moved = ([Span(before[start], before[end]) for start, end in chain] for chain in chains)
    kept = (tuple(span for span in chain if span.start < span.end) for chain in moved)
    words = [[word for word in sentence if word.strip()] for sentence in sentences]
    return Document.from_tokens(words, id, chains=tuple(filter(None, kept)))


def _in_sentence(mention: list[int], starts: list[int], inclusive: bool) -> Span:
    """From a sentence's number and a span within that sentence."""
    if not mention or not 0 <= mention[0] < len(starts) - 1:
        raise CorefError(f"the mention {mention} is in none of the sentences")
    low, high = starts[mention[0] : mention[0] + 2]
    start, end = bounds(mention[1:], high - low, inclusive)
    return Span(low + start, low + end)


def e2e(record: Record, id: str) -> Document:
    """Sentences, if any, and clusters of inclusive token spans."""
    sentences = listed(record, "sentences", 2, str)
    if sentences and sentences[0][:1] == ["[CLS]"]:
        raise CorefError("'sentences' holds word pieces, but there is no 'subtoken_map'")
    speakers = [s for sentence in listed(record, "speakers", 2, str) for s in sentence]
    chains, key = _answer(record, sum(map(len, sentences)) if "sentences" in record else inf)
    return _document(id, sentences, speakers, chains=chains, key=key)


def spanbert(record: Record, id: str) -> Document:
    """As e2e-coref's, in word pieces. coref-hoi adds the whole words, as `tokens`."""
    pieces = [piece for segment in listed(record, "sentences", 2, str) for piece in segment]
    word_of = listed(record, "subtoken_map", 1, int)
    sentence_of = listed(record, "sentence_map", 1, int) or [0] * len(pieces)
    voices = [s for segment in listed(record, "speakers", 2, str) for s in segment]
    sizes = {len(pieces), len(word_of), len(sentence_of), len(voices or pieces)}
    if len(sizes) > 1 or not all(0 <= word < 2 * len(pieces) for word in word_of):
        raise CorefError("'subtoken_map', 'sentence_map' and 'speakers' must fit the word pieces")
    size = max(word_of, default=-1) + 1
    spelled, places = [""] * size, [-1] * size
    for i, (piece, word) in enumerate(zip(pieces, word_of, strict=True)):
        if piece not in ("[CLS]", "[SEP]"):
            spelled[word] += piece.removeprefix("##")
            places[word] = i
    words = listed(record, "tokens", 1, str) or [word or UNKNOWN for word in spelled]
    places = list(accumulate((max(place, 0) for place in places), max))

    def in_words(chains: Chains) -> Chains:
        return tuple(
            tuple(Span(*bounds([word_of[s], word_of[e - 1]], size, True)) for s, e in chain)
            for chain in chains
        )

    chains, key = _answer(record, len(pieces))
    sentences = _grouped(words, [sentence_of[i] for i in places])
    speakers = [voices[i] for i in places] if voices else []
    return _document(id, sentences, speakers, chains=in_words(chains), key=key and in_words(key))


def wl_coref(record: Record, id: str) -> Document:
    """Half-open token spans: the answer in `span_clusters`, and any key in `clusters`."""
    words = listed(record, "cased_words", 1, str)
    chains, key = _answer(record, len(words), inclusive=False)
    part = record.get("part_id")
    return _document(
        _part(id, part[0] if part and isinstance(part, list) else part),
        _grouped(words, listed(record, "sent_id", 1, int)),
        listed(record, "speaker", 1, str, type(None)),
        chains=chains,
        key=key,
    )


def _part(id: str, part: object) -> str:
    return f"{id}_{part}" if part else id


def tokens(record: Record, id: str) -> Document:
    """Tokens in no sentences: Maverick's, and fastcoref's when it was given tokens."""
    column = "tokens" if record.get("tokens") is not None else "text"
    words = listed(record, column, 1, str)
    chains, key = _answer(record, len(words), inclusive="clusters_strings" not in record)
    doc = _without_blanks(id, [words], chains)
    doc = replace(doc, key=key and _without_blanks(id, [words], key).chains)
    raw = record.get("clusters_char_offsets") is not None  # Maverick was given running text
    return replace(doc, sentences=sentences_of(doc.text, doc.tokens, doc.offsets), raw=raw)


def fastcoref(record: Record, id: str) -> Document:
    """The text, with clusters of half-open character spans."""
    if not isinstance(text := record.get("text"), str):
        raise CorefError("expected a string under 'text'")
    chains, key = _answer(record, len(text), inclusive=False)
    quoted = [[text[start:end] for start, end in chain] for chain in chains]
    if "clusters_strings" in record:
        fits = quoted == [chain for chain in listed(record, "clusters_strings", 2, str) if chain]
    else:  # spans that count anything but characters will soon cut a word in two
        edges = (edge for chain in chains + (key or ()) for span in chain for edge in span)
        fits = not any(text[i - 1 : i + 1].isalpha() for i in edges if 0 < i < len(text))
    if not fits:
        raise CorefError("the clusters do not give their mentions' character offsets in 'text'")
    doc = annotate(text, id, chains + (key or ()), marks=True)[0]
    ours, gold = doc.chains[: len(chains)], doc.chains[len(chains) :]
    return replace(doc, chains=ours, key=key and gold)


def preco(record: Record, id: str) -> Document:
    """Each mention is a sentence's number and a half-open span within it."""
    sentences = listed(record, "sentences", 2, str)
    starts = [0, *accumulate(map(len, sentences))]
    clusters = listed(record, "mention_clusters", 3, int)
    chains = tuple(tuple(_in_sentence(m, starts, False) for m in cluster) for cluster in clusters)
    return _without_blanks(id, sentences, chains)


def ontonotes(record: Record, id: str) -> list[Document]:
    """Hugging Face's: a record holds all of a file's parts, and each numbers its own chains."""
    docs = []
    for part, group in groupby(listed(record, "sentences", 1, dict), lambda s: s.get("part_id")):
        given = list(group)
        sentences = [listed(sentence, "words", 1, str) for sentence in given]
        starts = [0, *accumulate(map(len, sentences))]
        if not starts[-1]:
            raise CorefError("each of 'sentences' must be a list of tokens, or have 'words'")
        found, speakers = defaultdict(list), []
        for number, sentence in enumerate(given):
            speakers += [str(sentence.get("speaker") or "")] * len(sentences[number])
            for mention in listed(sentence, "coref_spans", 2, int):
                span = _in_sentence([number, *mention[1:]], starts, True)
                found[mention[0]].append(span)
        chains = tuple(tuple(sorted(chain)) for chain in found.values())
        docs.append(_document(_part(id, part), sentences, speakers, chains=chains))
    return docs


def stanza(record: Record, id: str) -> Document:
    """Each word lists the mentions that it is in. What has no whole number as its `id` is a
    multiword token or a dropped pronoun, and no word."""
    given = listed(record, "sentences", 2, dict)
    sentences = [[w for w in sentence if not isinstance(w.get("id"), list)] for sentence in given]
    words = [word for sentence in sentences for word in sentence]
    opened: dict[str, list[int]] = defaultdict(list)
    found: dict[str, list[Span]] = defaultdict(list)
    for number, word in enumerate(words):
        marks = listed(word, "coref_chains", 1, dict)
        for chain in (str(mark.get("index")) for mark in marks if mark.get("is_start")):
            opened[chain].append(number)
        for chain in (str(mark.get("index")) for mark in marks if mark.get("is_end")):
            if not opened[chain]:
                raise CorefError(f"a mention of chain {chain} ends but never started")
            found[chain].append(Span(opened[chain].pop(), number + 1))
    if any(opened.values()):
        raise CorefError("a mention starts but never ends")
    gaps = [" " * (a.get("end_char", -1) != b.get("start_char")) for a, b in pairwise(words)]
    gaps += [""] * bool(words)
    texts = [[word.get("text", "") for word in sentence] for sentence in sentences]
    return Document.from_tokens(texts, id, gaps, raw=True, chains=tidy(found.values()))
