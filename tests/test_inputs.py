"""What each public function accepts, and what it refuses in place of misreading."""

import pandas as pd
import pytest

import corefnb as cn

ADA, TOM = "Ada sold her boat.", "Tom lost his hat."
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    "t-1\tAda met Tom. She left.\tShe\t13\tAda\t0\tTRUE\tTom\t8\tFALSE\tx\n"
)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rules(text, **options):
    return cn.resolve(text, "refined", **options)


def many(texts, **options):
    return cn.resolve_many(texts, "refined", **options)


@pytest.mark.parametrize("ending", ["json", "jsonl", "conll", "conllu"])
def test_results_are_written_read_scored_and_compared(ending, tmp_path):
    result = rules(ADA)
    cn.write(result, path := f"one.{ending}")
    assert cn.score(path, result).conll == cn.score([result], cn.read(path)).conll == 1
    assert ' wrong"' not in cn.compare(result, cn.read(path)) + cn.compare(path, result)
    for again in (rules(cn.read(path)), rules(tmp_path / path), *many(path), *many(result)):
        assert repr(again) == "1. Ada | her"
    cn.write(many([ADA, TOM]), path)
    assert list(map(repr, many(cn.read(path)))) == ["1. Ada | her", "1. Tom | his"]
    assert cn.score(path, many([ADA, TOM])).conll == 1


def test_json_keeps_a_results_probabilities(tmp_path):
    cn.write(result := rules(ADA), "ada.json")
    assert cn.Result.from_json((tmp_path / "ada.json").read_text()).chains == result.chains
    assert result.chains[0][1].probability


def test_corpus_names():
    docs = cn.read("samples")
    assert cn.sample("news_merger") in docs
    assert cn.score("samples", docs).conll == 1
    assert [r.text for r in cn.resolve_many("samples", "singletons")] == [d.text for d in docs]
    found = cn.resolve(docs[3], "head-match")
    assert cn.resolve("samples", "head-match")[3] == found
    assert cn.compare(found, "samples") == cn.compare(found, docs[3])


def test_a_users_own_file_wins_over_a_corpus_of_its_name(tmp_path):
    (tmp_path / "samples").write_text(ADA)
    assert [doc.text for doc in cn.read("samples")] == [ADA]


def test_a_word_is_never_taken_for_a_corpus_or_a_file_nor_the_reverse(tmp_path):
    (tmp_path / "ada.txt").write_text(ADA)
    for call in (lambda: rules("ada.txt"), lambda: many(["ada.txt", "ada.txt"])):
        with pytest.raises(cn.CorefError, match="names a file.* the text itself"):
            call()
    for word in ("bio", "ada.txt"):
        assert rules([word]).text == next(many([word, ADA])).text == word


def test_a_document_made_of_text_alone_is_split_and_resolved():
    result = rules(cn.Document("note", ADA))
    assert (result.document.id, repr(result)) == ("note", "1. Ada | her")


@pytest.mark.parametrize(
    "texts",
    [
        [ADA, TOM],
        ["Ada left.", "She ran."],
        ["ada left", "she ran"],
        ["Ada left"],
        ["Hello.", "Goodbye!"],
        ["Yes", "No", "She ran."],
        [["Ada left.", "She ran."], ["Tom won."]],
    ],
)
def test_texts_are_not_taken_for_tokens(texts):
    with pytest.raises(cn.CorefError, match="read as tokens.*resolve_many"):
        rules(texts)


@pytest.mark.parametrize(
    "tokens", [["New York", "lost", "its", "mayor"], ["Acme Inc.", "grew", "."], ADA.split(), []]
)
def test_unusual_tokens_are_kept(tokens):
    assert list(rules(tokens).document.tokens) == tokens


def test_a_column_of_a_table():
    column = pd.Series([ADA, TOM], index=[7, 3])
    assert list(map(repr, many(column))) == ["1. Ada | her", "1. Tom | his"]


def test_a_gap_key_gets_gaps_measure(tmp_path):
    (tmp_path / "gap.tsv").write_text(GAP)
    right, wrong = (
        cn.resolve_many("gap.tsv", method, **options)
        for method, options in (("refined", {}), ("one-class", {}))
    )
    assert cn.score("gap.tsv", right)["overall"] == {"recall": 1, "precision": 1, "f1": 1}
    assert cn.score("gap.tsv", wrong)["overall"]["precision"] == 0.5


@pytest.mark.parametrize(
    ("answers", "precision", "recall"),
    [
        ("t-1\tTRUE\tFALSE\n", 1, 1),
        ("t-1\tTrue\tTrue\r\r", 0.5, 1),
        ("ID,A-coref,B-coref\nt-1,false,true", 0, 0),
    ],
)
def test_answers_for_gaps_own_scorer(tmp_path, answers, precision, recall):
    (tmp_path / "gap.tsv").write_text(GAP)
    (tmp_path / "answers.tsv").write_text(answers)
    scores = cn.score("gap.tsv", "answers.tsv")["feminine"]
    assert (scores["precision"], scores["recall"]) == (precision, recall)
    with pytest.raises(cn.CorefError, match="the key is GAP's own table"):
        cn.score("answers.tsv", "gap.tsv")


@pytest.mark.parametrize("collect", [list, iter])
def test_a_hint_must_occur_in_some_text(collect):
    hints = {"genders": {"Ada": "she", "Tom": "he"}}
    assert len(list(many(collect([ADA, TOM]), **hints))) == 2
    with pytest.raises(cn.CorefError, match="'Tom', which occurs nowhere"):
        list(many(collect([ADA, ADA]), **hints))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rules(None), "not NoneType"),
        (lambda: rules(ADA.encode()), "not bytes"),
        (lambda: rules(["Ada", 3]), "only tokens"),
        (lambda: rules(cn.read("samples")), "not 10; resolve_many"),
        (lambda: rules("a" * 5_000_001), "limit of 5,000,000"),
        (lambda: rules([["a" * 5_000_001]]), "limit of 5,000,000"),
        (lambda: rules(cn.Document("long", "a" * 5_000_001)), "limit of 5,000,000"),
        (lambda: rules("Der Hund ist nicht in dem Haus, und sie hat ihn. " * 5), "not in English"),
        (lambda: rules(ADA, aliases={"Ada": ["Addy"]}), "'Addy', which occurs nowhere"),
        (lambda: rules(ADA, speakers={0: "Bo"}), "not a dictionary"),
        (lambda: rules(ADA, speakers=3), "not int"),
        (lambda: rules(ADA, threshold="high"), "from 0 to 1"),
        (lambda: cn.resolve(ADA, ["hc-c"]), "no method"),
        (lambda: cn.resolve(ADA, "hc-c", radius="4"), "radius must be"),
        (lambda: cn.resolve(ADA, "hc-c", metric=[1]), "dictionary of Terms"),
        (lambda: many(pd.DataFrame({"text": [ADA]})), "one column"),
        (lambda: many({"note": ADA}), "values"),
        (lambda: many(ADA), "use resolve for one"),
        (lambda: many(3), "not int"),
        (lambda: many([ADA], jobs="2"), "jobs must be"),
        (lambda: many([ADA], raduis=2), "no option"),
        (lambda: list(many(pd.Series([ADA, None]))), "text 2: expected a string"),
        (lambda: cn.read(3), "not int"),
        (lambda: cn.read(".", column=1), "the column's name, not int"),
        (lambda: cn.read(".", encoding=8), "the encoding's name, not int"),
        (lambda: cn.Document.from_tokens(["Ada", "left"]), "tokens for each sentence"),
        (lambda: cn.Document.from_tokens(3), "tokens for each sentence"),
        (lambda: cn.Result("x"), "wraps a Document, not str"),
        (lambda: cn.Result.from_json(3), "not int"),
        (lambda: rules(ADA).explain(None, 2.5), "not NoneType"),
        (lambda: rules(ADA).save_html(None), "a path, not NoneType"),
        (lambda: cn.score(rules(ADA), rules(ADA)).gain_over(rules(ADA)), "not Result"),
        (lambda: cn.read("ontogum-dve"), "no such file, folder or corpus.*ontogum-dev"),
        (lambda: cn.sample("news"), "the samples are bio_composer"),
        (lambda: cn.write("out.json", rules(ADA)), "a path after the documents"),
        (lambda: cn.write([ADA], "out.json"), "documents or results, not str"),
        (lambda: cn.score([[(0, 1)]], rules(ADA)), "documents or results, not tuple"),
        (lambda: cn.score(rules(ADA), 3), "not int"),
        (lambda: cn.score([], []), "no documents"),
        (lambda: cn.compare(rules(ADA), None), "not NoneType"),
        (lambda: cn.compare(rules(ADA), rules(TOM)), "."),
        (lambda: cn.compare(rules(ADA), "samples"), "one of the 10"),
        (lambda: cn.compare(rules(ADA), rules(ADA), "ab"), "titles"),
        (lambda: cn.extract_mentions(3), "not int"),
        (lambda: cn.distances(ADA), "extract_mentions"),
        (lambda: cn.fuzzy_chains(cn.distances([]), 2), "from 0 to 1"),
        (lambda: cn.hard_variant(cn.distances([]), "some"), "people or all"),
        *[
            (lambda algorithm=algorithm: algorithm(cn.extract_mentions(ADA)), "result of distances")
            for algorithm in (cn.greedy, cn.fuzzy_chains, cn.progressive, cn.hard_variant)
        ],
    ],
)
def test_a_wrong_argument_is_named(call, message, tmp_path):
    with pytest.raises(cn.CorefError, match=message):
        call()
    assert not list(tmp_path.iterdir())
