from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from kb.extract.evaluate import evaluate
from kb.extract.labels import LabelledPassage
from kb.extract.metric import match_pairs
from kb.extract.pair import Pair

TEXT = "記録的な夏の猛暑の影響により、飲料が伸びました。\nこの結果、増収でした。\n円安で減益でした。"
HEAT = Pair(((0, 11),), (11, 14), ((15, 23),), "A", "positive", "fact")
RESULT = Pair(((0, 23),), (25, 29), ((30, 35),), "E", "positive", "fact")
YEN = Pair(((37, 39),), (39, 40), ((40, 45),), "A", "negative", "fact")


class Fixed:
    def __init__(self, *pairs):
        self.pairs = list(pairs)

    def extract(self, passage):
        return self.pairs


def judged(*predicted):
    return evaluate(Fixed(*predicted), [LabelledPassage("p", "", "", "results", TEXT, [HEAT, RESULT, YEN])])


def test_an_overlap_of_four_fifths_matches_and_less_does_not():
    truth = replace(HEAT, cause=((0, 6),))
    assert match_pairs(TEXT, [replace(HEAT, cause=((0, 4),))], [truth])
    assert not match_pairs(TEXT, [replace(HEAT, cause=((0, 3),))], [truth])


def test_punctuation_and_white_space_do_not_count():
    assert match_pairs(TEXT, [replace(HEAT, effect=((14, 25),))], [HEAT], least=1.0)


def test_the_closer_of_two_guesses_takes_the_label():
    assert match_pairs(TEXT, [replace(HEAT, cause=((1, 11),)), HEAT], [HEAT]) == [(1, 0)]


spans = st.tuples(st.integers(0, 4), st.integers(7, 12))
pairs = st.lists(st.builds(lambda cause: replace(HEAT, cause=(cause,)), spans), max_size=6)


@given(pairs, pairs)
def test_matching_is_one_to_one_and_pairs_match_themselves(predicted, labelled):
    matches = match_pairs(TEXT, predicted, labelled)
    assert len({guess for guess, _ in matches}) == len({truth for _, truth in matches}) == len(matches)
    assert len(match_pairs(TEXT, labelled, labelled)) == len(labelled)


def test_figures_overall_by_pattern_and_by_confidence():
    nearly = replace(HEAT, cause=((1, 11),), impact="neutral", confidence=0.9)
    wrong = replace(RESULT, cause=((15, 23),), confidence=0.6)
    rows = {row["group"]: row for row in judged(nearly, wrong).rows()}
    expected = {"precision": 0.5, "recall": 0.333, "pair_f1": 0.4, "exact_f1": 0.0, "sentence_f1": 0.8}
    expected |= {"two_sentence_f1": 1.0, "impact_accuracy": 0.0, "kind_accuracy": 1.0}
    assert expected.items() <= rows["all"].items()
    assert expected.items() <= rows["section results"].items()
    assert (rows["pattern A"]["pair_f1"], rows["pattern E"]["pair_f1"]) == (0.667, 0.0)
    assert (rows["confidence 0.85-0.95"]["precision"], rows["confidence 0.50-0.70"]["precision"]) == (1, 0)
    assert len({tuple(row) for row in rows.values()}) == 1


def test_an_extractor_that_finds_nothing_scores_zero():
    assert judged().overall()["pair_f1"] == 0.0


def test_errors_quote_the_missed_and_the_spurious():
    errors = judged(HEAT, replace(RESULT, cause=((15, 23),))).errors()
    assert [(error["error"], error["cause"], error["clue"]) for error in errors] == [
        ("missed", TEXT[:23], "この結果"),
        ("spurious", "飲料が伸びました", "この結果"),
        ("missed", "円安", "で"),
    ]
