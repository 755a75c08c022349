"""The rules, on parses built by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.extract.paper.clues import find_clues
from kb.extract.paper.patterns import apply_patterns

BEFORE = "桃が売れた。"


def found(parsed, notation, before=BEFORE):
    passage, parse = parsed(notation, before)
    previous = (0, len(before) - 1) if before else None
    results = (apply_patterns(clue, parse, previous) for clue in find_clues(passage, passage.sentences[-1]))
    return [
        " ".join([spans.pattern, *(passage.text[start:end] for start, end in (spans.cause, *spans.effect))])
        for spans in results
        if spans
    ]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("記録的な 猛暑により、>3 氷が 売れた。", "A 記録的な猛暑 氷が売れた"),
        ("猛暑に よって>3 氷が 売れた。", "A 猛暑 氷が売れた"),
        ("長雨による 客足の 減少などに 備える。", "A 長雨 客足の減少"),
        ("雪が 降らない 場合、>4 客が 減り、 赤字となる。", "A 雪が降らない 客が減り、赤字となる"),
        ("氷の 売上は、>3 猛暑により 増えた。", "B 猛暑 氷の売上は 増えた"),
        ("北海道では、>3 猛暑により>3 氷が 売れた。", "A 猛暑 氷が売れた"),
        ("氷が 売れたのは、>3 暑かった ためです。", "C 暑かった 氷が売れたのは"),
        ("増収の>2 主な 要因は、 猛暑です。", "C 猛暑 増収"),
        ("これは>3 主に>3 天候の 回復によるものです。", "D 天候の回復 桃が売れた"),
        ("主な 要因は 好天です。", "D 好天 桃が売れた"),
        ("この 結果、 黒字となった。", "E 桃が売れた 黒字となった"),
        ("梨も 売れ、>4 その 結果、 黒字となった。", "A 梨も売れ 黒字となった"),
    ],
)
def test_patterns(parsed, notation, expected):
    assert found(parsed, notation) == [expected]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("また、 猛暑により 伸びた。", "A 猛暑 伸びた"),
        ("雨は 降ったものの、 猛暑により 伸びた。", "A 猛暑 伸びた"),
        ("値上げに 加え、>3 猛暑により 伸びた。", "A 値上げに加え、猛暑 伸びた"),
        ("猛暑により 伸びたものの、 届かなかった。", "A 猛暑 伸びた"),
        ("猛暑により 伸び、>3 工場を 建てた。", "A 猛暑 伸び"),
        ("猛暑により 伸び、>3 9億円と なった。", "A 猛暑 伸び、9億円となった"),
    ],
)
def test_edges(parsed, notation, expected):
    assert found(parsed, notation) == [expected]


def test_nested_clues_give_a_pair_each(parsed):
    assert found(parsed, "長雨による 不作により 値上がりした。") == [
        "A 長雨 不作",
        "A 長雨による不作 値上がりした",
    ]


@pytest.mark.parametrize(
    "notation", ["この 結果、 黒字となった。", "これは 好天によるものです。", "猛暑により。"]
)
def test_no_pair_without_its_other_half(parsed, notation):
    assert found(parsed, notation, before="") == []


PHRASES = [
    "氷は、",
    "猛暑により",
    "雨による",
    "その結果、",
    "主な要因は",
    "場合、",
    "伸び、",
    "ためです",
    "、",
]


@given(st.lists(st.tuples(st.sampled_from(PHRASES), st.integers(1, 4)), min_size=1, max_size=7))
def test_on_any_tree_cause_and_effect_are_apart_and_inside_the_text(parsed, phrases):
    last = len(phrases) - 1
    notation = " ".join(f"{text}>{min(index + hop, last)}" for index, (text, hop) in enumerate(phrases))
    passage, parse = parsed(notation, BEFORE)
    for clue in find_clues(passage, passage.sentences[-1]):
        if spans := apply_patterns(clue, parse, (0, 5)):
            offsets = [offset for span in sorted([spans.cause, *spans.effect]) for offset in span]
            assert offsets == sorted(offsets)
            assert offsets[0] >= 0
            assert offsets[-1] <= len(passage.text)
