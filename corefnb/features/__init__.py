"""From tokens to mentions with the papers' features. In reading order:

- `tagged`: a document's words and their parts of speech, which every other step reads
- `chunker`: base noun phrases, from a grammar over tags
- `cardie`: the eleven features of 1999
- `angheluta`: what 2004 changes
- `heads`: the head word of a longer phrase
- `lexicon`: pronouns, titles, first names and WordNet's nouns
- `tagger`: the part-of-speech tagger
"""

__all__ = ["tagged", "chunker", "cardie", "angheluta", "heads", "lexicon", "tagger"]
