from math import sqrt

import pytest

from kb.extract.paper.clues import find_clues
from kb.extract.paper.features import clue_features


@pytest.fixture
def features(parsed):
    passage, parse = parsed("夏の 気温により>3 氷が 売れた。", before="氷を作る。")
    previous, sentence = passage.sentences
    [clue] = find_clues(passage, sentence)
    return clue_features(clue, parse, sentence, previous, concepts=[10, 11, 12, 13])


def family(features, name):
    return {feature.partition(":")[2] for feature in features if feature.startswith(f"{name}:")}


def test_features_of_the_first_paper(features):
    assert family(features, "clue") == {"により"}
    assert family(features, "before") == {"名詞-普通名詞"}
    assert family(features, "particles") == {"の が", "に が"}
    assert family(features, "concepts") == {"10 12", "10 13", "11 12", "11 13"}
    assert family(features, "left") == {"夏", "の", "気温", "夏 の", "の 気温"}


def test_features_of_the_second_paper(features):
    # {氷, 作る} and {夏, 気温, よる, 氷, 売れる}
    assert family(features, "shared") == {"氷"}
    assert features["similarity:"] == pytest.approx(1 / sqrt(2 * 5))
