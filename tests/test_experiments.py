"""The experiments' protocols and bookkeeping, on cases small enough to work by hand."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pandas as pd
import pytest

from corefnb import CorefError, Document, resolve
from corefnb.document import Label, Span
from corefnb.features import angheluta, cardie
from corefnb.features.tagged import Tagged
from corefnb.formats import parse
from corefnb.resolver.noun_phrases import RULES
from corefnb.resolver.terms import TERMS
from corefnb.study import DATA, corpora, counts, ladder, paper_1999, paper_2004, reproduce, subsets
from corefnb.study import paper_tables as tables
from corefnb.study.experiments import NUMBERS, compute
from corefnb.study.protocols import as_in_duc, as_in_muc, complex_phrases

NESTED = "[Ada|1] sold [[her|1] boat|2] to [the mayor of [Hull|3]|4]. [He|4] paid."
MUC_6 = """<DOC><DOCNO> 1 </DOCNO><TXT><p><COREF ID="1">Ada</COREF> sold <COREF ID="3" MIN="boat">
<COREF ID="2" REF="1">her</COREF> boat</COREF> in <COREF ID="5">Hull</COREF>.
<COREF ID="4" REF="3">The boat</COREF> sank.</p></TXT></DOC>"""


def marked(text):
    return parse(text, "marked")[0]


def quoted(doc):
    return [[doc.quote(span) for span in chain] for chain in doc.chains]


def test_each_protocol_keeps_its_corpus_s_mentions():
    assert quoted(as_in_muc(marked(NESTED))) == [["Ada", "her"], ["the mayor of Hull", "He"]]
    assert quoted(as_in_duc(marked(NESTED))) == [["Ada", "her"], ["Hull"], ["He"]]


def test_complex_phrases_are_those_that_cover_another():
    rng, doc = Random(0), Document.from_tokens([list("abcdefgh")])
    for _ in range(200):
        spans = {Span(*sorted(rng.sample(range(9), 2))) for _ in range(5)}
        outer = {a for a in spans for b in spans if a != b and a.covers(b)}
        assert complex_phrases(doc.with_chains([spans])) == outer


@pytest.mark.parametrize("role", subsets.ROLES)
def test_a_user_s_muc_files_keep_every_mention(tmp_path, role):
    (tmp_path / "one.sgml").write_text(MUC_6)
    found = tables.counts_2004(str(tmp_path), role)
    assert found.total("all", "BL1", "bcub").tolist() == [3, 5, 5, 5]  # three chains, five mentions
    assert "as annotated" in tables.table_2004("all", str(tmp_path), role).caption


@pytest.mark.parametrize(("experiment", "mentions"), [("muc", 4), ("duc", 4), ("every", 6)])
def test_a_public_corpus_is_trimmed(experiment, mentions):
    first = compute(f"2004-{experiment}", "bio", [marked(NESTED)]).iloc[0]
    assert first.recall_den == mentions


def test_no_tagger_reads_what_it_was_trained_on():
    unseen = subsets.subsets()
    assert set(subsets.folds()) == unseen["gum-train"].difference(
        *(unseen[name] for name in subsets.STAND_INS)
    )
    words = corpora.sample("news_merger").tokens
    ids = [*list(subsets.folds())[: subsets.FOLDS], "GUM_news_afghan"]
    tags = [subsets.tagged(Document.from_tokens([words], id)).tags for id in ids]
    assert len(set(map(tuple, tags))) == len(ids)
    assert tags[-1] == Tagged(Document.from_tokens([words])).tags


def test_a_phrase_contains_its_article():
    phrases = ("all the men", "such a boat", "the head of a firm", "theatre seats")
    assert [cardie.article(p.split()) for p in phrases] == ["DEF", "INDEF", "DEF", "NONE"]


@pytest.mark.parametrize(("rule", "names"), [("head", [1, 1, 0]), ("two capitals", [1, 0, 1])])
def test_each_corpus_has_its_own_rule_for_names(rule, names):
    doc = marked("[Ada Lee|1] left [Hull|2] on [the New York ferry|3].")
    described = angheluta.describe(Tagged(doc), doc.mentions, names=rule)
    assert [m.proper_name for m in described] == names


def test_pronoun_tables_on_a_tiny_document():
    doc = marked("[Ada Lee|1] met [Robert Smith|2]. [She|1] thanked [him|2] for [the boat|3].")
    rows = {row[:3]: row[3] for row in paper_2004.results(doc)}
    assert rows["all", "BL1", "bcub"] == (3, 5, 5, 5)  # recall is chains over mentions
    assert rows["pronouns", "BL1", "bcub"] == (2, 4, 4, 4)  # the boat is left out
    right = [rows["pronouns", system, "accuracy"][:2] for system in ("BL1", "BL2", "FC-P")]
    assert right == [(0, 2), (1, 2), (2, 2)]


def test_corrected_classes_come_from_the_key():
    doc = marked("[Smith|1] has [a dog|2]. [The star|1] is rich.")
    kinds = zip(doc.mentions, ("person", "animal", "person"), strict=True)
    doc = replace(doc, labels={span: Label(type=kind) for span, kind in kinds})
    rows = {row[:3]: row[3] for row in paper_2004.results(doc)}
    assert rows["diagnostics", "corpus", "wrong class"][:2] == (1, 3)  # a star is an object
    assert rows["all", "HC-V", "bcub"] == (2, 3, 3, 3)
    assert rows["corrected", "HC-V", "bcub"] == (3, 3, 3, 3)


def test_each_rung_of_the_ladder_changes_one_thing():
    for below, above in pairwise(ladder.RUNGS.values()):
        changed = {name for name in below._fields if getattr(below, name) != getattr(above, name)}
        to_richer_features = below.rules is None and changed == {"rules", "terms"}
        assert len(changed) == 1 or to_richer_features
    assert set(above.terms) == set(TERMS) and above.rules == RULES
    trained = {step: set(fit["weights"]) for step, fit in ladder.fitted().items()}
    assert trained == {step: set(rung.terms) for step, rung in ladder.RUNGS.items()}


@pytest.mark.parametrize("text", ["Go away.", "She left.", "Ada sold her boat."])
def test_the_ladder_ends_at_refined(text):
    result = resolve(text, "refined")
    *_, (_, top) = ladder.climb(Tagged(result.document))
    assert result.document.with_chains(top.spans(2)).chains == result.document.chains


def test_diagnostics_on_a_tiny_document():
    doc = marked(
        "[The World Health Organization|1] hired [Ada|2]. [WHO|1] paid [her|2]. "
        '"[She|2] likes [it|3]," [Bo|4] said.'
    )
    found = {row[2]: row[3][:2] for row in paper_2004.results(doc) if row[0] == "diagnostics"}
    assert found == {"pronouns": (2, 1), "acronyms": (1, 7), "quoted speech": (1, 3)}


def test_adjusted_recall_forgives_what_base_phrases_cannot_reach():
    doc = marked("[Ada|1] [fell|2]. [The fall|2] hurt [her|1] knee and the dog, and the vet came.")
    rows = {row[:2]: row[3][:2] for row in paper_1999.results(doc)}
    assert rows["official", "cardie-wagstaff"] == (1, 2)
    assert rows["adjusted", "cardie-wagstaff"] == (1, 1)


def test_complex_phrases_reach_what_base_phrases_cannot():
    doc = marked("The rain fell on the town. [[Ada|1] and [Robert|2]|3] were wet. [They|3] left.")
    rows = {row[:2]: row[3][:2] for row in paper_1999.results(doc)}
    assert rows["official", "cardie-wagstaff"] == (0, 1)
    assert rows["official", "complex phrases"] == (1, 1)


def test_the_counts_were_made_with_these_resources():
    assert json.loads((counts.FOLDER / "provenance.json").read_text()) == reproduce.provenance()


def test_every_published_figure_has_a_counterpart():
    stand_in = dict(zip(subsets.ROLES, subsets.STAND_INS, strict=True))
    for row in pd.read_csv(DATA / "published.csv").itertuples():
        if row.condition != "published systems":
            corpus = stand_in[row.corpus]
            old = row.paper == 1999
            found = counts.counts("1999", corpus) if old else tables.counts_2004(corpus, row.corpus)
            assert found.total(row.condition, row.system, row.metric)[1] > 0


def test_a_subset_s_stored_counts_are_its_own_documents():
    for name in (*subsets.STAND_INS, "gum-wide"):
        assert set(counts.counts("1999", name).table.document) == subsets.subsets()[name]


@pytest.mark.parametrize(
    ("system", "change", "reported"),
    [("refined", 1, True), ("learned", 1, False), ("learned", 200, True)],
)
def test_only_learned_may_differ_and_only_slightly(system, change, reported):
    old = counts.committed("methods")
    new = old.copy()
    new.loc[new.index[new.system == system][0], "recall_num"] += change
    assert bool(list(reproduce.differences("methods", old, new))) == reported


def test_reproduce_runs_only_what_is_named(monkeypatch):
    stored, ran = counts.committed("sensitivity-1999"), []

    def recomputed(name, corpus, docs):
        ran.append(name)
        return stored.assign(**{NUMBERS[0]: stored.recall_num + (np.arange(len(stored)) == 0)})

    monkeypatch.setattr(reproduce, "compute", recomputed)
    for name in ("fetch", "load"):
        monkeypatch.setattr(corpora, name, lambda corpus: [])
    rows, differences = reproduce.reproduce(jobs=1, only=["sensitivity-1999"])
    assert (ran, rows, len(differences)) == (["sensitivity-1999"], len(stored), 1)
    with pytest.raises(CorefError, match="no experiment '2005'; they are 1999"):
        reproduce.reproduce(only=["2005"])
