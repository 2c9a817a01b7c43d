"""Chains' names, the cast and the quotations, wherever the result has been."""

import json
from dataclasses import replace

import pytest

import corefnb as cn
from corefnb.document import Span
from corefnb.formats import parse
from corefnb.resolver.run import Quote

STORY = (
    'Ada Marsh met Mr. Hale at the quay. "I sold my boat," she said.\n\n'
    '"Why did you sell it?" asked Bobby.\n\n"It leaked," said Ada. He gave her his own.'
)
HINTS = {"aliases": {"Robert Hale": ["Mr. Hale", "Bobby"]}}


def annotated(marked):
    return cn.Result(parse(marked, "marked")[0])


def everything(result):
    edits = result.edits(confidence=0, nouns=True, dialogue=True)
    return (
        result.resolved(),
        [(*edit, edit.confidence) for edit in edits],
        result.names,
        result.characters().to_csv(),
        result.quotes().to_csv(),
    )


@pytest.mark.parametrize(
    ("mentions", "name"),
    [
        ("Holmes/the Scotland Yard Jack-in-office/Holmes/Sherlock Holmes", "Sherlock Holmes"),
        ("Lydia/London Lydia/Lydia", "Lydia"),
        ("My dear Mr. Bennet", "Mr. Bennet"),
        ("a Colonel Fitzwilliam/he", "Colonel Fitzwilliam"),
        ("Julia and her sister/they", "Julia and her sister"),
        ("Julia and I/we", "Julia and I"),
        ("Ada's/she", "Ada"),
        ("ADA LEE/Ada Lee", "Ada Lee"),
        ("Mr. Collins/" * 25 + "William Collins", "Mr. Collins"),
        ("Mr. Ortiz/Luis Ortiz/Mr. Ortiz", "Luis Ortiz"),
        ("Corvane/Corvane Systems/the firm/Corvane", "Corvane Systems"),
        ("the Bank of England, which met today/it", "the Bank of England"),
        ("its founder, Jane Doe/she", "Jane Doe"),
        ("a stranger/the pilot who came/the pilot", "the pilot"),
        ("www.example.org/the site", "the site"),
        ("his/he", "he"),
        ("Poor Quillon/he", "Quillon"),
        ("the Doctor/the Doctor/the Doctor/Dr. Vane", "Dr. Vane"),
        ("the crab/" * 20 + "Mr. Mortar", "the crab"),
        ("the lad/" * 8 + "Jack", "Jack"),
    ],
)
def test_a_chain_has_its_usual_name_clean_and_full(mentions, name):
    marked = " ".join(f"We saw [{mention}|1] there." for mention in mentions.split("/"))
    assert annotated(marked).names == [name]


def test_an_alias_key_names_its_chain():
    assert "Robert Hale" in cn.resolve(STORY, **HINTS).names


def test_the_tables_of_a_case_worked_by_hand():
    result = annotated(
        '[Ada Marsh|1] sold [a boat|2] to [Tom|3]. "Keep [it|2]," [she|1] told [him|3]. '
        '"Thanks, [Ada|1]." "Go," said Eve. "Now."'
    )
    _, _, tom, _, she, him, ada = result.document.mentions
    marks = [i for i, token in enumerate(result.document.tokens) if token == '"']
    spans = [Span(a, b + 1) for a, b in zip(marks[::2], marks[1::2], strict=True)]
    eve = Span(marks[5] + 2, marks[5] + 3)
    parties = [(she, him, 0.9), (tom, ada, 0.7), (eve, None, 0.8), (None, None, 0)]
    quotes = tuple(Quote(span, *rest) for span, rest in zip(spans, parties, strict=True))
    result = replace(result, quotations=quotes)
    assert result.characters().to_csv(index=False).splitlines()[1:] == [
        "Ada Marsh,Ada,3,1,1",
        "Tom,,2,1,3",
        "Eve,,1,1,",
    ]
    assert result.quotes()[["speaker", "addressee", "probability"]].to_csv().splitlines()[1:] == [
        "0,Ada Marsh,Tom,0.9",
        "1,Tom,Ada Marsh,0.7",
        "2,Eve,,0.8",
        "3,,,",
    ]
    assert all(result.text[q.start : q.end] == q.text for q in result.quotes().itertuples())


def test_a_result_gives_the_same_from_json_from_workers_and_from_the_command(cli, tmp_path):
    direct = cn.resolve(STORY, **HINTS)
    assert list(direct.quotes().speaker) == ["Ada Marsh", "Robert Hale", "Ada Marsh"]
    (tmp_path / "hints.json").write_text(json.dumps(HINTS))
    (tmp_path / "story.txt").write_text(STORY)
    _, line, _ = cli("resolve", "story.txt", "--hints", "hints.json", "--format", "json")
    (worked,) = cn.resolve_many([STORY], jobs=2, **HINTS)
    for other in (cn.Result.from_json(direct.to_json()), cn.Result.from_json(line), worked):
        assert everything(other) == everything(direct)


def saved_without_links(probability):
    text = 'Ada ran. She fell. "Ow," she said.'
    places = [(0, 3, {}), (9, 12, {"probability": probability}), (25, 28, {"probability": 0.99})]
    chain = [{"start": start, "end": end} | more for start, end, more in places]
    record = {"id": "a", "version": 1, "text": text, "chains": [chain], "names": ["Ada L."]}
    return cn.Result.from_json(json.dumps(record))


def test_a_file_without_links_or_quotations_uses_what_it_has():
    sure, unsure = saved_without_links(0.9), saved_without_links(0.4)
    assert sure.resolved() == 'Ada ran. Ada fell. "Ow," Ada said.'
    assert unsure.resolved() == unsure.text
    assert list(sure.characters().name) == ["Ada L."]
    assert list(sure.quotes().text) == ['"Ow,"'] and sure.quotes().speaker.isna().all()


@pytest.mark.parametrize(
    "damage",
    [
        {"links": [[0, 3, 9, 12]]},
        {"links": [[0, 2, 9, 12, 0.5]]},
        {"links": [[0, 3, 9, 12, "high"]]},
        {"heads": [[0, 3, 4]]},
        {"quotes": [{"start": 0}]},
        {"names": [3]},
    ],
)
def test_damaged_json_is_refused(damage):
    record = json.loads(annotated("[Ada|1] sold [her|1] boat.").to_json())
    with pytest.raises(cn.CorefError):
        cn.Result.from_json(json.dumps(record | damage))


@pytest.mark.parametrize("text", ["", "It rained."])
def test_tables_of_nobody_are_empty(text):
    result = cn.resolve(text)
    assert result.characters().empty and result.quotes().empty
    assert {"name", "mentions"} < set(result.characters())


def test_explain_says_where_each_mention_is():
    reason = cn.resolve("Ada ran.\nAda sold her boat.").explain(9, "her").reason
    assert "“Ada” at 9, line 2" in reason and "“her” at 18, line 2" in reason


@pytest.mark.parametrize(
    ("marked", "listed"),
    [
        ("We live in [Chelsea|1]. We met at [Chelsea|1]. [Chelsea|1] is dear.", False),
        ("It rains in [England|1] and snows in [England|1], but [she|1] endures.", False),
        ("We left [Russell Square|1]. [Russell Square|1] was dark.", False),
        ("We looked at [Chelsea|1]. We smiled at [Chelsea|1].", True),
        ("We sat in [Chelsea|1]'s car, and ate at [Chelsea|1]'s house.", True),
        ("[Mrs. Street|1] came. [Mrs. Street|1] left.", True),
    ],
)
def test_a_place_is_no_character(marked, listed):
    assert len(annotated(marked).characters()) == listed
