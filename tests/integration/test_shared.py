"""Checks that need the reference scorer's results and the public corpora, in `../shared`."""

import json
import warnings

import pytest
from everyday import SHARED, passes, shared_cases

import corefnb as cn
from corefnb.document import tidy
from corefnb.formats import parse, render
from corefnb.scoring import metrics
from corefnb.scoring.report import Report
from corefnb.study import corpora

if not SHARED.is_dir():
    pytest.skip("needs ../shared", allow_module_level=True)

EXPECTED = json.loads((SHARED / "checks/scorer-expected.json").read_text())
REFUSED = {
    "zero-byte response": "no documents",
    "document missing from response": "e is missing",
    "extra document in response": "not in the key",
    "no end line in first of two response documents": "before the last one ended",
    "unclosed mention": "never closes",
    "response shorter than key": "token 4",
}
# Here the reference is at fault: the response is the key, spelled another way.
PERFECT = {
    "part 0 versus part 000",
    "comment line inside response",
    "eleven repeated matched mentions",
}


def assert_same_counts(counts, case):
    links = {"links": "coreference_links", "non-links": "non_coreference_links"}
    for name, ours in zip(metrics.COUNTED, counts, strict=True):
        if theirs := case["blanc"].get(links[name]) if name in links else case.get(name):
            assert list(ours) == pytest.approx([theirs[f] for f in metrics.Tally._fields]), name


@pytest.mark.parametrize("name", EXPECTED["cases"])
def test_reference_case(name):
    case = EXPECTED["cases"][name]
    sides = ([[*map(tuple, chain)] for chain in case[f"{s}_chains"]] for s in ("key", "response"))
    assert_same_counts(counts := metrics.count(*sides), case)
    blanc = Report(["d"], counts[None])["blanc"]
    assert blanc == pytest.approx({measure: case["blanc"][measure] for measure in blanc})


@pytest.mark.parametrize("name", EXPECTED["edge_cases"])
def test_edge_case(name):
    case = EXPECTED["edge_cases"][name]

    def score():
        return cn.score(*(parse(case[f"{side}_text"], "conll") for side in ("key", "response")))

    if name in REFUSED:
        with pytest.raises(cn.CorefError, match=REFUSED[name]):
            score()
    elif name in PERFECT:
        assert score().conll == 1
    else:
        assert_same_counts(score().counts.sum(0), case)


@pytest.mark.parametrize(
    "corpus", [name for name in corpora.registry() if name[:4] not in ("news", "bio", "pdnc")]
)
def test_every_file_survives_every_format(corpus):
    for doc in corpora.load(corpus):
        for format in ("json", "jsonl", "conll", "conllu"):
            with warnings.catch_warnings(action="ignore", category=cn.CorefWarning):
                (back,) = parse(render(doc.with_chains(doc.chains[::-1]), format))
            assert (back.id, back.tokens, tidy(back.chains)) == (
                doc.id,
                doc.tokens,
                tidy(doc.chains),
            )


@pytest.mark.parametrize("corpus", ["gum-dev", "ontogum-test", "litbank-dev"])
def test_udapi_reads_our_conllu(corpus, tmp_path):
    import udapi

    for doc in corpora.load(corpus)[::3]:
        for written in (
            cn.resolve(doc, "refined").document,
            parse(render(doc.with_chains(doc.chains), "jsonl"))[0],
        ):
            cn.write(written, path := tmp_path / "out.conllu")
            theirs = udapi.Document(str(path))
            index = {node: i for i, node in enumerate(theirs.nodes)}
            chains = [
                [(index[m.words[0]], index[m.words[-1]] + 1) for m in entity.mentions]
                for entity in theirs.coref_entities
            ]
            assert sorted(map(sorted, chains)) == sorted(map(sorted, written.chains))


def test_everyday_cases():
    cases = shared_cases()
    assert sum(passes(case, cn.resolve(case["text"])) for case in cases) >= 0.9 * len(cases)
