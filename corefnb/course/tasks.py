"""What each assignment asks for: each function's points, its examples and a hint."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from corefnb.course import examples as e

EDITION = 2  # of the handouts; the first had no task that the chapters do not work through


class Task(NamedTuple):
    points: int
    example: Callable[[Random], e.Example]
    hint: str
    unordered: bool = False  # the answer is a partition
    edition: int = 1  # the first that sets it


ASSIGNMENTS = {
    "1_features": {
        "article": Task(2, e.article, "There are three, and each is a whole word, in either case."),
        "number": Task(2, e.number, "Follow the paper even where it is wrong, and remember sums."),
        "is_proper_name": Task(
            3, e.is_proper_name, "The capitals must be adjacent, and an article is not one."
        ),
        "is_appositive": Task(
            3, e.is_appositive, "All four conditions must hold, and only commas do."
        ),
        "noun_phrases": Task(
            6, e.noun_phrases, "A start that leads to no noun may hide one that does.", edition=2
        ),
        "is_acronym": Task(
            4, e.is_acronym, "Drop the full stops and the skipped words; then compare.", edition=2
        ),
    },
    "2_distance": {
        "words_term": Task(
            2, e.words_term, "Ignore case, count repeats, and divide by the longer phrase."
        ),
        "total_distance": Task(
            2, e.total_distance, "Skip terms whose value is 0, and let inf beat -inf."
        ),
        "compatible": Task(
            2, e.compatible, "Check every pair across the classes. -inf is no obstacle."
        ),
        "cluster": Task(
            4, e.cluster, "Both loops run backwards, and the test is strictly d < r.", True
        ),
        "nearest_only": Task(
            4, e.nearest_only, "Stop at the first merge, but not at the first refusal.", True, 2
        ),
        "best_pairs_first": Task(
            6, e.best_pairs_first, "Mind the ties. Only the later mention is used up.", True, 2
        ),
    },
    "3_scorers": {
        "muc_recall": Task(
            3, e.muc_recall, "A mention that the response lacks is a piece of its own."
        ),
        "bcubed_recall": Task(
            3, e.bcubed_recall, "Average over the key's mentions; a missing one scores 0."
        ),
        "ceaf_recall": Task(
            4, e.ceaf_recall, "Each chain has at most one partner. Try every pairing."
        ),
        "pronoun_accuracy": Task(
            5, e.pronoun_accuracy, "One mention speaks for each response chain.", edition=2
        ),
        "min_span_precision": Task(
            5, e.min_span_precision, "Ends are exclusive, and a key mention pays once.", edition=2
        ),
    },
    "4_fuzzy": {
        "fuzziness": Task(2, e.fuzziness, "Leave inf out of the total, but keep it in the answer."),
        "similar": Task(2, e.similar, "Use absolute differences, over pronouns finite in both."),
        "chains": Task(3, e.chains, "Links are transitive, strict, and never vetoed.", True),
        "joining_level": Task(
            5, e.joining_level, "A path may be long, and costs only its worst step.", edition=2
        ),
        "complete_link": Task(
            5, e.complete_link, "After each merge, look again for the closest two.", True, 2
        ),
    },
}
TASKS = {name: task for tasks in ASSIGNMENTS.values() for name, task in tasks.items()}
