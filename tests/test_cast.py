"""Names first, speakers, and the pairs that grammar keeps apart.

The distances here are blank or set by hand, so these tests do not depend on any network.
"""

from itertools import product

import numpy as np
import pytest

from corefnb.document import Span
from corefnb.features.tagged import Tagged
from corefnb.resolver import hints, speakers
from corefnb.resolver.cast import conversation, cues, link, reliability
from corefnb.resolver.cast.attribution import PART
from corefnb.resolver.cast.rejoining import rejoin
from corefnb.resolver.linking import Constrained
from corefnb.resolver.names import name_in
from corefnb.resolver.noun_phrases import full_phrases
from corefnb.resolver.pair_distances import SparseDistances
from corefnb.text.tokens import tokenize


class Linked:
    """`near` maps two mentions' texts to their distance. All other pairs are far apart."""

    def __init__(self, text, near=None, threshold=0.35, **given):
        tagged = Tagged(tokenize(text))
        self.mentions = m = hints.describe(tagged, full_phrases(tagged, "gum"), False, **given)

        def weigh(a, b, values, *_):
            pairs = zip(a.index, b.index, strict=True)
            return np.array(
                [(near or {}).get((m[i].text, m[j].text), 9.0) for i, j in pairs]
            ), values

        self.run = link(tagged, SparseDistances(m, weigh), threshold)
        self.labels, self.doc = self.run.clustering.labels, tagged.doc

    def chain(self, text, nth=0):
        """The different texts in the chain of a mention."""
        label = [self.labels[m.index] for m in self.mentions if m.text == text][nth]
        return {m.text for m in self.mentions if self.labels[m.index] == label}

    def speakers(self):
        return [q.speaker and self.doc.quote(q.speaker) for q in self.run.quotes]


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("my dear Mr. Ashby", "Mr. Ashby"),
        ("Poor Lydia", "Lydia"),
        ("London Lydia", "Lydia"),
        ("a Colonel Forsyth", "Colonel Forsyth"),
        ("Anna de Vries", "Anna de Vries"),
    ],
)
def test_a_name_without_what_describes_it(phrase, name):
    text = Tagged(tokenize(f"We met {phrase} there."))
    span = Span(2, len(text.doc.tokens) - 2)
    assert text.doc.quote(name_in(text, span, span.end - 1)) == name


@pytest.mark.parametrize(
    ("text", "one", "other", "same"),
    [
        ("Laura Ashby left. Ashby waved.", "Laura Ashby", "Ashby", True),
        ("Laura Ashby left. Laura waved.", "Laura Ashby", "Laura", True),
        ("Laura Ashby left. Miss Ashby waved.", "Laura Ashby", "Miss Ashby", True),
        ("Robert Ashby left. Bob Ashby waved.", "Robert Ashby", "Bob Ashby", True),
        ("Mary Ashby (born Helen Crane) sings.", "Mary Ashby", "Helen Crane", True),
        ("Laura Ashby left. Alice Ashby waved.", "Laura Ashby", "Alice Ashby", False),
        ("Miss Ashby left. Mrs. Ashby waved.", "Miss Ashby", "Mrs. Ashby", False),
        ("Dr. Ashby left. Mrs. Ashby waved.", "Dr. Ashby", "Mrs. Ashby", False),
        ("John Ashby left. Mrs. John Ashby waved.", "John Ashby", "Mrs. John Ashby", False),
        ("Major Ashby left. Mr. Ashby waved.", "Major Ashby", "Mr. Ashby", False),
        ("Mrs. Ashby sat beside Laura Ashby.", "Mrs. Ashby", "Laura Ashby", False),
    ],
)
def test_who_is_who(text, one, other, same):
    """Two people stay apart even if the distances are sure, and one is joined without them."""
    linked = Linked(text, {} if same else {(one, other): -9})
    assert (other in linked.chain(one)) == same


def test_two_people_never_merge_through_a_third_mention():
    text = "Laura Ashby came in. She sat down. Later Alice Crane spoke."
    linked = Linked(text, {("Laura Ashby", "She"): -9, ("She", "Alice Crane"): -9})
    assert linked.chain("She") == {"Laura Ashby", "She"}


def test_a_shared_surname_is_decided_each_time():
    filler = "The rain fell all day. " * 30
    linked = Linked(f"Peter Crane rose. Crane spoke. {filler} Hugh Crane rose. Crane left.")
    assert linked.chain("Crane", 0) == {"Peter Crane", "Crane"}
    assert linked.chain("Crane", 1) == {"Hugh Crane", "Crane"}


def test_a_name_belongs_to_whoever_answers_to_it():
    exchange = '"Is it far, Miss Ashby?" asked Hugh.\n\n"Not very," said Laura.\n\nIt rained.\n\n'
    assert "Laura" not in Linked(exchange).chain("Miss Ashby")
    assert "Laura" in Linked(exchange * 5).chain("Miss Ashby")


SCENE = "{} came in. She sat down. {} sighed. " + "The rain fell all day. " * 3


@pytest.mark.parametrize(
    ("one", "other"),
    [("Mrs. Ashby", "Laura"), ("Dorrington", "Dorry"), ("Laura", "Laura-girl")],
)
def test_names_that_are_used_alike_are_one_persons(one, other):
    """But not once the text sets them side by side."""
    near, text = {(one, "She"): -5, ("She", other): 2.5}, SCENE.format(one, other) * 12
    text += f'"Yes," said {other}. It rained. "No," said {other}. '
    assert other in Linked(text, near).chain(one)
    assert other not in Linked(text + f"{one} turned to {other}. " * 5, near).chain(one)


def test_a_writer_may_change_a_name_in_mid_sentence_for_variety():
    near = {("Laura", "She"): -5, ("She", "Miss Ashby"): 0.5}
    text = "Laura Ashby arrived. " + SCENE.format("Laura", "Miss Ashby") * 30
    text += "They asked for Miss Ashby, and Laura came down. " * 3
    assert "Laura" in Linked(text, near).chain("Miss Ashby")


def test_a_father_and_son_stay_two_however_alike_their_names():
    near = {("Thomas Ashby", "He"): -5, ("He", "Tom Ashby"): 2.5}
    text = SCENE.replace("She", "He").format("Thomas Ashby", "Tom Ashby") * 12
    text += "Thomas Ashby turned to Tom Ashby. It rained. " * 5
    assert "Tom Ashby" not in Linked(text, near).chain("Thomas Ashby")


def test_a_mans_surname_is_not_lost_to_a_cousin_who_is_hardly_named():
    text = "Mr. Hugh Crane rose. It rained. " * 4 + "Hugh Crane sat. It rained. " * 100
    text += "Peter Crane waved. It rained. " * 6 + "The rain fell all day. " * 600
    assert "Hugh Crane" in Linked(text + "Mr. Crane left. " * 3).chain("Mr. Crane")


def test_a_title_does_not_turn_a_first_name_into_a_surname():
    text = "Mrs. Laura Ashby left. " + "It rained. Mrs. Laura waved. " * 4 + "Laura sat."
    assert {"Mrs. Laura", "Laura"} < Linked(text).chain("Mrs. Laura Ashby")


def test_a_name_that_is_also_a_noun_may_open_a_sentence():
    text = "They met Hugh Archer. " + "It rained on Archer. " * 4 + "Archer left."
    assert "Hugh Archer" in Linked(text).chain("Archer", -1)


def test_a_narrator_is_named_by_others_and_kept_apart_from_them():
    exchange = '"I am tired, Dobson," said Hugh.\n\n"Rest," I said.\n\nIt rained.\n\n'
    linked = Linked(exchange * 4, {("I", "I"): -9})
    assert linked.chain("I", 0) == {"I", "Hugh"}
    assert linked.chain("I", 1) == {"I", "Dobson"}


TALK = """Laura found Hugh in the barn.

"Have you seen my hat?" asked Laura.

"I sat on it," said Hugh.

"Then you owe me a new one."

"I shall pay."
"""


@pytest.mark.parametrize("text", [TALK, TALK.replace('"', "'"), TALK.replace("\n\n", "\n")])
def test_speakers_take_turns(text):
    linked = Linked(text)
    assert linked.speakers() == ["Laura", "Hugh", "Laura", "Hugh"]
    assert linked.chain("Laura") == {"Laura", "my", "me"}
    assert linked.chain("Hugh") == {"Hugh", "you", "I"}
    assert linked.run.quotes[3].probability < linked.run.quotes[1].probability < 1


def test_a_speaker_is_no_surer_than_the_description_that_speaks():
    linked = Linked('Laura came. The girl said, "It rains."', {("Laura", "The girl"): 0})
    assert linked.run.quotes[0].probability == pytest.approx(0.5)


def test_a_high_threshold_drops_only_the_doubtful_speakers():
    sure = Linked(TALK).run.quotes
    assert sure[1].probability > 0.95
    linked = Linked(TALK, threshold=(sure[1].probability + sure[3].probability) / 2)
    assert "Hugh" in linked.chain("I", 0) and "Hugh" not in linked.chain("I", 1)


def test_a_speaker_who_quotes_another():
    linked = Linked("\"I met Hugh. 'Help me,' said Hugh. So I did,\" said Laura.")
    assert linked.chain("I") == {"I", "Laura"} and linked.chain("me") == {"me", "Hugh"}


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ('Hugh said, "He is late."', "Hugh", "He"),
        ("Hugh blamed him.", "Hugh", "him"),
        ("Hugh left. He soon came to resent Peter.", "He", "Peter"),
        ("We met Zorab and Quill there.", "Zorab", "Quill"),
        ("Laura and Hugh left. They waved.", "Hugh", "They"),
        ("Laura married Hugh. They waved.", "Laura", "They"),
        ("Laura wrote the report. I checked it.", "Laura", "I"),
        ("The boy and he were friends.", "The boy", "he"),
        ('Hugh came. "Sit down, Hugh," he said.', "Hugh", "he"),
    ],
)
def test_pairs_that_no_distance_can_join(text, one, other):
    assert other not in Linked(text, {(one, other): -9}).chain(one)


@pytest.mark.parametrize(
    ("text", "other"),
    [("Hugh blamed himself.", "himself"), ("Hugh asked Ann to help him.", "him")],
)
def test_grammar_leaves_other_pairs_to_the_distances(text, other):
    assert other in Linked(text, {("Hugh", other): -9}).chain("Hugh")


def test_no_one_is_their_own_relative():
    near = {("Hugh", "his"): -9, ("Hugh", "his young friend"): -9}
    assert Linked("Hugh waved to his young friend.", near).chain("Hugh") == {"Hugh", "his"}


def test_a_far_relative_is_whose_she_is():
    near = {("Laura", "her"): -9, ("Alice", "her"): -12, ("her sister", "her sister"): -9}
    text = "Laura saw her sister. " + "The rain fell all day. " * 60 + "{} saw her sister."
    for owner, together in (("Laura", True), ("Alice", False)):
        linked = Linked(text.format(owner), near)
        first, second = (linked.labels[m.index] for m in linked.mentions if m.head == "sister")
        assert (first == second) == together


RAIN = "The rain fell all day. "


def reasons(linked):
    return {merge.reason for merge in linked.run.clustering.merges}


def rejoined(text, second_choices, facts=None, threshold=0.35):
    """Is Hugh's chain joined to the sailor's? That many of the sailor's *he*s leant to Hugh."""
    mentions = Linked(text).mentions
    classes = Constrained(mentions, [(facts or {}).get(m.index, {}) for m in mentions])
    hughs = [m.index for m in mentions if m.text == "Hugh"]
    others = [m.index for m in mentions if m.text != "Hugh"]
    for chain in (hughs, others):
        for i in chain[1:]:
            classes.merge(chain[0], i, 0, "")
    rejoin(classes, {j: [(0.4, hughs[0], 1.0)] for j in others[1:][:second_choices]}, threshold)
    return len(classes.members) == 1


SAILOR = "Hugh sat. " * 3 + "A sailor rose. " + "He sang. " * 20


def test_second_choices_add_up():
    assert not rejoined(SAILOR, 1)
    assert rejoined(SAILOR, 20)
    assert not rejoined(SAILOR, 20, threshold=0.95)


def test_two_who_are_always_side_by_side_are_not_rejoined():
    assert not rejoined(SAILOR + "He saw Hugh. " * 20, 20)


@pytest.mark.parametrize(
    ("facts", "joined"),
    [(["gender"], False), ([f"{PART} 1"], True), ([f"{PART} 1", f"{PART} 2"], False)],
)
def test_long_chains_outvote_only_a_few_guesses_at_who_speaks(facts, joined):
    stated = {0: dict.fromkeys(facts, "one"), 3: dict.fromkeys(facts, "another")}
    assert rejoined(SAILOR, 20, stated) == joined


def test_a_quoted_he_may_be_the_guessed_addressee():
    text = TALK + '\n"He is a rogue," said Laura.\n\n"Not so," said Hugh.'
    assert "He" in Linked(text, {("Hugh", "He"): -9}).chain("Hugh")


def test_adverbs_may_come_between_a_speaker_and_the_verb():
    assert Linked('Hugh wept; and Laura very kindly replied, "I know."').speakers() == ["Laura"]


def test_the_girl_of_one_scene_is_not_the_girl_of_another():
    near = {("Laura", "The girl"): -3, ("Alice", "The girl"): -1, ("The girl", "The girl"): -5}
    linked = Linked(
        f"Laura came. The girl was tired. {RAIN * 150} Alice came. The girl was glad.", near
    )
    assert linked.chain("The girl", 0) == {"Laura", "The girl"}
    assert linked.chain("The girl", 1) == {"Alice", "The girl"}


def test_a_description_that_a_tale_keeps_to_is_a_name():
    text = "The badger was tired. " * 4
    assert len(set(Linked(text).labels)) == 1
    assert "same description" not in reasons(Linked(text + RAIN * 900))


def test_two_descriptions_that_meet_are_two_characters():
    near = {("The badger", "The farmer"): -9}
    apart = "The badger was tired. The farmer was glad. " * 4
    assert "The farmer" in Linked(apart, near).chain("The badger")
    met = apart + "The badger looked at the farmer. " * 2
    assert Linked(met, near).chain("The badger") == {"The badger"}


def test_a_narrator_is_never_he():
    exchange = '"I am tired, Dobson," said Hugh.\n\n"Rest," I said.\n\nIt rained.\n\n'
    linked = Linked(exchange * 4 + "I sat down. It was late. He left.", {("I", "He"): -9})
    assert "Dobson" not in linked.chain("He")


@pytest.mark.parametrize("use", ["They met in Monte Carlo. ", '"Well, by Jove, it rains." '])
def test_a_place_or_an_oath_is_no_ones_name(use):
    name = "Jove" if "Jove" in use else "Monte Carlo"
    linked = Linked("Mr. Crane left. " + use * 3, {("Mr. Crane", name): -9})
    assert linked.chain("Mr. Crane") == {"Mr. Crane"}


@pytest.mark.parametrize(
    ("text", "you", "me"),
    [
        ("ADA: Did you ring me?\nBO: No.", "BO", "ADA"),
        ("[09:01] <bo> hi\n[09:02] <cy> hello\n[09:03] <ada> bo: did you ring me?\n", "bo", "ada"),
        ("Dear Laura,\n\nDid you ring me?\n\nYours,\n\nHugh", "Laura", "Hugh"),
        (
            "From: Ada Lee <a@example.org>\nTo: Bo Ash <b@example.org>\nSubject: x\n\n"
            "Hi Bo,\n\nDid you ring me?\n\nAda",
            "Bo",
            "Ada",
        ),
    ],
)
def test_stated_speakers(text, you, me):
    linked = Linked(text)
    assert any(found.endswith(you) for found in linked.chain("you"))
    assert linked.chain("me") == {"me", me}


def test_a_novel_is_no_transcript():
    text = "Price: he knew it. " + "The rain fell all day. " * 600 + "Hugh: that was the name."
    assert speakers.labels(Tagged(tokenize(text))) == []


def test_alias_keys_are_kept_as_typed():
    linked = Linked("Bobby left. Mr. Hale stayed.", aliases={"R. HALE": ["Bobby", "Mr. Hale"]})
    assert list(linked.run.names.values()) == ["R. HALE"] * 2


def test_hints_that_occur_nowhere():
    doc = tokenize("Bob met Sam.")
    assert hints.absent(doc, {"Robert": ["Bob", "Bobby"]}, {"Sam": "she"}) == []
    assert hints.absent(doc, {"Bob": ["Bobb"]}, {"Sa": "she"}) == ["Bobb", "Sa"]


def test_forward_backward_agrees_with_counting_every_conversation():
    rng = np.random.default_rng(0)
    who = np.array([[-1, 5, 7], [-1, 7, 9], [-1, 5, 7]])
    exchange = conversation.Exchange(who, rng.normal(size=(3, 3, 2)), rng.normal(size=(3, 2)))
    scored = conversation.scores(exchange, rng.normal(size=(2, 2)))
    weights = rng.normal(size=(2, 9))
    states, moves = np.zeros((3, 3, 3)), np.zeros((3, 9))
    for path in product(product(range(3), repeat=2), repeat=3):
        people = [who[t, list(state)].tolist() for t, state in enumerate(path)]
        was = [[(people[t - 1] + [p]).index(p) for p in people[t]] for t in (1, 2)]
        made = [3 * ((s + 1) % 3) + (a + 1) % 3 for s, a in was]
        total = sum(scored[t][state] for t, state in enumerate(path))
        total += sum(exchange.gaps[t] @ weights[:, move] for t, move in enumerate(made, 1))
        for t, state in enumerate(path):
            states[t][state] += np.exp(total)
        moves[[1, 2], made] += np.exp(total)
    found = conversation.beliefs(exchange, scored, weights, moves=True)
    assert np.allclose(found.states, states / states[0].sum())
    assert np.allclose(found.moves, moves / states[0].sum())


def test_the_weights_are_those_of_todays_cues():
    fitted = reliability.fitted()
    assert (list(fitted["cues"]), list(fitted["turn-taking"])) == (cues.CUES, cues.GAPS)


def test_the_cast_measure():
    from corefnb.study import cast

    words = [cast.Word(at, "names", who) for at, who in enumerate("AAABBC")]
    words += [cast.Word(6, "I", "A"), cast.Word(7, "I", "B")]
    key = cast.Key({"A": "major", "B": "major", "C": "minor"}, {}, words, [])
    counts = cast.measure(key, np.array([0, 0, 1, 0, -1, 2, 0, 1]))
    # A takes chain 0, with three words, which leaves B chain 1, with one.
    assert (counts["names"], counts["I"], counts["all"]) == ((2, 5), (2, 2), (4, 7))
    assert counts["mixed"] == (1, 2)
