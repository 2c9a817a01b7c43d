"""`nlp.add_pipe("corefnb")`: chains in `doc.spans["coref_clusters_1"]`, `_2` and so on."""

from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc

from corefnb import methods
from corefnb.api import resolve
from corefnb.text.tokens import tokenize


@dataclass
class Resolver:
    method: str
    scheme: str | None
    prefix: str

    def __call__(self, doc: Doc) -> Doc:
        """corefnb reads the text, so the chains are the same whatever the pipeline's tokenizer."""
        for key in [key for key in doc.spans if key.startswith(f"{self.prefix}_")]:
            del doc.spans[key]
        result = resolve(tokenize(doc.text), self.method, scheme=self.scheme)
        for number, chain in enumerate(result, 1):
            spans = [doc.char_span(m.start, m.end, alignment_mode="expand") for m in chain]
            doc.spans[f"{self.prefix}_{number}"] = [span for span in spans if span is not None]
        return doc


@Language.factory(
    "corefnb",
    default_config={"method": "learned", "scheme": None, "prefix": "coref_clusters"},
    assigns=["doc.spans"],
)
def make(nlp: Language, name: str, method: str, scheme: str | None, prefix: str) -> Resolver:
    methods.check(method, scheme, {})
    return Resolver(method, scheme, prefix)
