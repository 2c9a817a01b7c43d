import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.tag.perceptron import PerceptronTagger

import corefnb as cn
from corefnb.features.tagger import tagger
from corefnb.text.tokens import plain, tokenize

CLEAN = (
    'Zoë Müller sold her boat to Mr. Ortiz. "I don\'t need it," she told him.\n\n'
    "Ortiz's brother painted the boat, and he sailed it to the coast."
)
AS_PEOPLE_HAVE_IT = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "wrapped": CLEAN.replace("Mr. ", "Mr.\n").replace("Zoë ", "Zoë\n").replace("the b", "the\r\nb"),
    "curly": CLEAN.replace('"I', "“I").replace(',"', ",”").replace("'", "’"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "emoji": "🎉👩‍👩‍👧 " + CLEAN.replace("Ortiz.", "Ortiz. ⛵️"),
    "markdown": "> " + CLEAN.replace("Zoë Müller", "**Zoë Müller**").replace("\nOr", "\n- Or"),
    "link": CLEAN.replace("the coast", "[the coast](https://example.org/a_b)"),
    "colours": CLEAN.replace("Zoë Müller", "\x1b[1;31mZoë Müller\x1b[0m"),
    "spaces": CLEAN.replace(". ", ".\u00a0 ").replace("sold", "so\u00adld"),
}


def sentences(text):
    doc = tokenize(text)
    return [" ".join(doc.tokens[start:end]) for start, end in doc.sentences]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. J. Smith can't pay $1,200.50.", ["Dr. J. Smith ca n't pay $ 1,200.50 ."]),
        (
            "Amazon.com's site uses Node.js. It won.",
            ["Amazon.com 's site uses Node.js .", "It won ."],
        ),
        ("See bbc.co.uk on ASP.NET or .NET.", ["See bbc.co.uk on ASP.NET or .NET ."]),
        ("Ask a.com@b.org at www.c.com/d now.", ["Ask a.com@b.org at www.c.com/d now ."]),
        ("She left.He stayed.it rained.", ["She left .", "He stayed .", "it rained ."]),
        ("She left Acme Inc. He stayed.", ["She left Acme Inc.", "He stayed ."]),
        ('"Why?" she asked. "No." He left.', ['" Why ? " she asked .', '" No . "', "He left ."]),
        ("O'Neill's e-mail to AT&T", ["O'Neill 's e-mail to AT&T"]),
        ("# A title\nText\nwraps", ["A title", "Text wraps"]),
        ("FIRM CUTS JOBS\nThe firm said", ["FIRM CUTS JOBS", "The firm said"]),
        ("[00:01] ADA: hi there\nBo Li: hello", ["ADA : hi there", "Bo Li : hello"]),
    ],
)
def test_sentences_and_tokens(text, expected):
    assert sentences(text) == expected


@given(st.text() | st.text("aA'.\"\n *[](:#-1", max_size=40))
def test_offsets_are_exact_and_sentences_tile(text):
    doc = tokenize(text, markup="plain")
    assert [text[start:end] for start, end in doc.offsets] == list(doc.tokens)
    assert [i for span in doc.sentences for i in range(*span)] == list(range(len(doc.tokens)))


@pytest.mark.parametrize("method", ["cardie-wagstaff", "fc-p", "refined", "learned"])
@pytest.mark.parametrize("form", AS_PEOPLE_HAVE_IT)
def test_layout_does_not_change_the_chains(method, form):
    def words(result):
        doc = result.document
        return [[[plain(t) for t in doc.tokens[s:e]] for s, e in chain] for chain in doc.chains]

    result = cn.resolve(text := AS_PEOPLE_HAVE_IT[form], method)
    assert words(result) == words(cn.resolve(CLEAN, method)) != []
    assert all(text[m.start : m.end] == m.text for chain in result for m in chain)


def test_tagger_agrees_with_nltk_on_the_same_weights():
    ours, theirs = tagger(), PerceptronTagger(load=False)
    weights = {
        feature: {
            ours.classes[k]: int(ours.weights[row, k]) for k in ours.weights[row].nonzero()[0]
        }
        for feature, row in ours.rows.items()
    }
    theirs.decode_json_params((weights, ours.unambiguous, ours.classes))
    doc = cn.sample("news_earnings")
    for start, end in doc.sentences:
        words = doc.tokens[start:end]
        assert ours.tag(words) == [tag for _, tag in theirs.tag(words)]


@pytest.mark.parametrize(
    "text",
    [
        'Ada was very blunt in her last letter to René\nOrtiz: "I want my boat back."',
        "She sent her ré-\nsumé to the Café-\nOwners' Club.",
    ],
)
def test_a_line_may_end_in_a_decomposed_accent(text):
    decomposed = sentences(unicodedata.normalize("NFD", text))
    assert [unicodedata.normalize("NFC", sentence) for sentence in decomposed] == sentences(text)
