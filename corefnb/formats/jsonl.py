"""e2e-coref's jsonlines: tokens, and clusters of inclusive token spans."""

import json
from math import inf

from corefnb.document import Document, Span
from corefnb.errors import CorefError
from corefnb.formats.records import Record, bounds, listed


def document(record: Record, name: str) -> Document:
    sentences = listed(record, "sentences", 2, str)
    size = sum(map(len, sentences))
    speakers = [s * (s != "-") for sentence in listed(record, "speakers", 2, str) for s in sentence]
    if speakers and len(speakers) != size:
        raise CorefError(f"{len(speakers)} speakers for {size} tokens")
    # e2e-coref writes its answer beside a copy of the key.
    key = "predicted_clusters" if "predicted_clusters" in record else "clusters"
    limit = size if "sentences" in record else inf
    chains = tuple(
        tuple(Span(*bounds(pair, limit, inclusive=True)) for pair in cluster)
        for cluster in listed(record, key, 3, int)
        if cluster
    )
    id = str(record.get("doc_key", record.get("id", name)))
    return Document.from_tokens(
        sentences, id, chains=chains, speakers=tuple(speakers) if any(speakers) else ()
    )


def render(doc: Document, index: int) -> str:
    speakers = [speaker or "-" for speaker in doc.speakers or [""] * len(doc.tokens)]
    record = {
        "doc_key": doc.id,
        "sentences": [doc.tokens[start:end] for start, end in doc.sentences],
        "speakers": [speakers[start:end] for start, end in doc.sentences],
        "clusters": [[[start, end - 1] for start, end in chain] for chain in doc.chains],
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
