import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kb.extract.learned import folder
from kb.extract.learned.candidates import Candidate, reconcile
from kb.extract.learned.decode import CAUSE, CHOICES, NO_SUBJECT, POINTERS, SUBJECT, decode
from kb.extract.learned.phrases import Phrases, common_joins
from kb.extract.learned.units import Units, Vocabulary
from kb.extract.learned.windows import open_windows, similar_lengths
from kb.extract.pair import Pair
from kb.text.tokens import tokenise


def test_a_figure_and_a_set_phrase_are_one_unit_each():
    text = "傘 1,724億85百万円となりました。"
    units = Vocabulary.load(folder.MODEL_DIR / folder.VOCABULARY).units(tokenise(text))
    assert len(units.starts) <= 5 < len(tokenise(text).sentences[0].words)
    assert "".join(
        text[start:end] for start, end in zip(units.starts, units.ends, strict=True)
    ) == text.replace(" ", "")


@given(st.lists(st.integers(1, 3), max_size=30))
def test_joining_phrases_loses_nothing(ids):
    joins = [(1, 2), (2, 3), (3, 3)]
    joined, firsts, lasts = Phrases(joins, first_id=10).join(np.array(ids, int))
    parts = [list(joins[number - 10]) if number >= 10 else [number] for number in joined]
    assert parts == [ids[first : last + 1] for first, last in zip(firsts, lasts, strict=True)]
    assert [number for part in parts for number in part] == ids


def test_words_that_a_labels_edge_parts_are_not_joined():
    ids = np.array([1, 2, 3] * 50)
    assert common_joins(ids, split=ids != 2) == [(1, 2)]


def row_of_units(*sentences):
    """Units one character wide, in sentences of these lengths."""
    place = np.arange(sum(sentences))
    openings = np.cumsum([0, *sentences])
    return Units(place[:, None], place, place + 1, openings, np.repeat(range(len(sentences)), sentences))


def test_only_a_clue_that_refers_back_takes_the_sentence_before():
    gate = np.zeros((12, 2))
    gate[[1, 7]] = 1, 1
    gate[10] = 1, 0
    windows = open_windows(row_of_units(3, 3, 3, 3), gate)
    assert np.transpose(windows).tolist() == [[0, 0, 3], [3, 6, 9], [9, 9, 12]]


@given(st.lists(st.integers(1, 200)))
def test_batches_hold_every_window_once_within_the_limit(lengths):
    batches = [batch.tolist() for batch in similar_lengths(np.array(lengths, int), 300, 40)]
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len(batch) * lengths[batch[-1]] <= 300 for batch in batches)


def decoded(units, cause_starts, subject=(NO_SUBJECT, NO_SUBJECT)):
    sure = [0, 49, 52, 58, *subject, 50, 51]
    places, chances = np.repeat(sure, CHOICES).reshape(1, POINTERS, CHOICES), np.zeros((1, POINTERS, CHOICES))
    chances[..., 0] = 1
    places[0, 0, : len(cause_starts)], chances[0, 0, : len(cause_starts)] = zip(
        *cause_starts.items(), strict=True
    )
    parts, chance = decode(units, places, chances)
    return parts[0].tolist(), round(chance[0], 3)


def test_two_readings_that_agree_beat_a_likelier_one_that_stands_alone():
    parts, chance = decoded(row_of_units(60), {45: 0.4, 10: 0.32, 11: 0.28})
    assert (parts[CAUSE], parts[SUBJECT][0], chance) == ([10, 49], NO_SUBJECT, 0.6)


def test_a_cause_may_not_swallow_the_subject_or_cross_a_sentence():
    assert decoded(row_of_units(60), {2: 0.7, 20: 0.3}, subject=(1, 5))[0][CAUSE] == [20, 49]
    assert decoded(row_of_units(10, 50), {2: 0.7, 20: 0.3})[0][CAUSE] == [20, 49]


def test_a_subject_in_another_sentence_than_its_effect_is_no_reading():
    assert decoded(row_of_units(10, 50), {20: 1.0}, subject=(1, 5))[1] == 0


def surviving(*spans_and_confidences):
    candidates = [
        Candidate(Pair((cause,), clue, (effect,), "A", "neutral", "fact", confidence), 1.0, [])
        for cause, clue, effect, confidence in spans_and_confidences
    ]
    return [candidate.pair.confidence for candidate in reconcile(candidates)]


def test_nested_pairs_stay_and_of_two_that_clash_the_surer_does():
    outer = (0, 8), (8, 10), (10, 20), 0.7
    assert surviving(outer, ((0, 2), (2, 4), (4, 8), 0.5)) == [0.5, 0.7]
    assert surviving(outer, ((10, 12), (12, 14), (14, 20), 0.5)) == [0.7, 0.5]
    assert surviving(outer, ((0, 2), (2, 4), (4, 20), 0.9)) == [0.9]
    assert surviving(outer, ((0, 9), (9, 10), (10, 20), 0.5)) == [0.7]
