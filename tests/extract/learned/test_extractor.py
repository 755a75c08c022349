from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.extract import load_extractor
from kb.extract.evaluate import evaluate
from kb.extract.labels import read_labels
from kb.text.tokens import tokenise


@pytest.fixture(scope="module")
def extractor():
    return load_extractor()


def quoted(extractor, text):
    def quote(spans):
        return "|".join(text[start:end] for start, end in spans)

    return [
        (pair.pattern, quote(pair.cause), quote(pair.effect)) for pair in extractor.extract(tokenise(text))
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("長雨の影響により、来園者数が減少しました。", [("A", "長雨の影響", "来園者数が減少しました")]),
        (
            "灯油の販売量は、記録的な暖冬により、減少しました。",
            [("B", "記録的な暖冬", "灯油の販売量は|減少しました")],
        ),
        (
            "不漁による魚価の高騰により、減益となりました。",
            [("A", "不漁", "魚価の高騰"), ("A", "不漁による魚価の高騰", "減益となりました")],
        ),
        (
            "売上高は1,234百万円となりました。これは主に、傘の販売が伸びたことによるものです。",
            [("D", "傘の販売が伸びた", "売上高は1,234百万円となりました")],
        ),
        (
            "傘の販売が好調に推移しました。\nこの結果、売上高は５億円となりました。",
            [("E", "傘の販売が好調に推移しました", "売上高は５億円となりました")],
        ),
        (
            "（３）天候について冷夏となった場合、当社の業績に影響を及ぼす可能性があります。",
            [("A", "冷夏となった", "当社の業績に影響を及ぼす可能性があります")],
        ),
        ("知名度を高めるため、駅前に看板を設置しました。", []),
        ("営業活動によるキャッシュ・フローは５億円の収入でした。", []),
        ("", []),
    ],
)
def test_pairs(extractor, text, expected):
    assert quoted(extractor, text) == expected


@pytest.mark.parametrize(
    ("text", "impact", "kind"),
    [
        ("猛暑により、氷菓の売上高が増加しました。", "positive", "fact"),
        ("小麦の価格が高騰した場合、当社の利益が減少する可能性があります。", "negative", "risk"),
        ("次期は、新工場の稼働により増収となる見込みです。", "positive", "outlook"),
        ("負債合計は、買掛金の増加等により、前期末に比べ12百万円増加しました。", "neutral", "bookkeeping"),
    ],
)
def test_impact_and_kind(extractor, text, impact, kind):
    assert [(pair.impact, pair.kind) for pair in extractor.extract(tokenise(text))] == [(impact, kind)]


def test_a_long_section_gives_each_sentences_pairs(extractor):
    text = "長雨の影響により、来園者数が減少しました。本社は港区にあります。"
    assert quoted(extractor, text * 1_500) == quoted(extractor, text) * 1_500


PIECES = [
    "円安",
    "により",
    "による",
    "この結果、",
    "売上高は",
    "増加しました",
    "ためです",
    "場合",
    "1,0",
    "円",
]
PIECES += ["。", "、", "\n", " ", "（", "）", "ｶﾞ", "\0", "😀"]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_gives_ordered_sound_pairs_and_the_same_again(extractor, text):
    pairs = extractor.extract(tokenise(text))
    assert pairs == extractor.extract(tokenise(text)) == sorted(pairs, key=lambda pair: pair.clue)
    for pair in pairs:
        spans = sorted([*pair.cause, pair.clue, *pair.effect])
        assert all(0 <= start < end <= len(text) for start, end in spans)
        assert all(one[1] <= other[0] for one, other in pairwise(spans))
        assert 0 < pair.confidence <= 1


@pytest.fixture(scope="module")
def dev(corpus):
    return read_labels(corpus / "labels/dev.jsonl")


def test_accuracy_and_calibration_on_the_dev_labels(extractor, dev):
    figures = evaluate(extractor, dev).overall()
    assert figures["pair_f1"] >= 0.85
    assert min(figures["sentence_f1"], figures["two_sentence_f1"], figures["kind_accuracy"]) >= 0.95
    assert figures["impact_accuracy"] >= 0.88
    assert figures["confidence"] == pytest.approx(figures["precision"], abs=0.03)


def test_accuracy_holds_without_line_breaks(extractor, dev):
    flattened = [replace(passage, text=passage.text.replace("。\n", "。 ")) for passage in dev]
    assert evaluate(extractor, flattened).overall()["pair_f1"] >= 0.84


@pytest.mark.parametrize(
    ("text", "impact"),
    [
        ("店舗の集約により、販売費及び一般管理費は前期に比べ80百万円減少しました。", "positive"),
        ("支払利息の増加により、営業外費用は45百万円（前期比12.0％増）となりました。", "negative"),
        ("店舗の集約により、売上高は前期に比べ80百万円減少しました。", "negative"),
        ("返済により、長期借入金は80百万円減少しました。", "neutral"),
    ],
)
def test_impact_goes_by_which_line_moves_and_which_way(extractor, text, impact):
    assert [pair.impact for pair in extractor.extract(tokenise(text))] == [impact]
