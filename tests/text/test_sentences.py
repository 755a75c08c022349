import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.text.sentences import split_sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["猛暑でした。", "増収でした。"],
        ["架空飲料（以下「当社」という。）は増収でした。", "減益でした。"],
        ["円安で，1.5％減少した．", "増収でした.", "１．概況は次のとおり｡"],
        ["（閉じ忘れです。", "次の文です。"],
        ["1)一つ目です。", "2)二つ目です。"],
        ["（" + "長" * 400 + "。", "次です）。"],
    ],
)
def test_boundaries(expected):
    text = "".join(expected)
    assert [text[start:end] for start, end in split_sentences(text)] == expected


def test_a_line_break_ends_a_sentence_and_white_space_belongs_to_none():
    assert split_sentences("　見出し（\r\n\n 本文）。 ") == [(1, 5), (9, 13)]


@given(st.text("猛すた。．.（）「」 \n\r\u3000") | st.text())
def test_sentences_are_in_order_and_hold_every_character(text):
    spans = split_sentences(text)
    edges = [edge for span in spans for edge in span]
    pieces = [text[start:end] for start, end in spans]
    assert edges == sorted(edges)
    assert all(piece and piece == piece.strip() and "\n" not in piece for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())
