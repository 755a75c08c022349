from hypothesis import given
from hypothesis import strategies as st

from kb.text.normalise import fold
from kb.text.tokens import LONGEST_SENTENCE, tokenise

AWKWARD = st.lists(
    st.sampled_from(
        [
            "猛暑",
            "により",
            "ｶﾞｽ",
            "ﾊﾟﾝ",
            "１２",
            "。",
            " ",
            "\u3000",
            "\x00",
            "\n",
            "\t",
            "𠮷",
            "EOS",
            "か\u3099",
        ]
    )
).map("".join)


def spelt(passage):
    return [
        passage.text[start:end]
        for one in passage.sentences
        for start, end in zip(one.starts, one.ends, strict=True)
    ]


def test_words_point_at_the_text_as_given():
    passage = tokenise("　ｶﾞｽ価格が\x00 上がった。猛暑")
    assert spelt(passage) == ["ｶﾞｽ", "価格", "が", "上がっ", "た", "。", "猛暑"]
    verb = passage.sentences[0].words[3]
    assert (verb.pos, verb.base) == ("動詞", "上がる")


def test_a_span_finds_the_sentences_and_words_that_it_overlaps():
    passage = tokenise("猛暑が続く。売上が増える。")
    assert [word.surface for word in passage.words_in((4, 7))] == ["続く", "。", "売上"]
    assert passage.sentences_in((6, 8)) == passage.sentences[1:]


def test_an_endless_sentence_is_cut_and_nothing_is_lost():
    passage = tokenise(text := "売上高" * LONGEST_SENTENCE)
    assert [one.end - one.start for one in passage.sentences] == [LONGEST_SENTENCE] * 3
    assert "".join(spelt(passage)) == text


@given(AWKWARD | st.text())
def test_offsets_hold_for_any_text(text):
    folded, sentences = fold(text), tokenise(text).sentences
    words = [found for one in sentences for found in zip(one.words, one.starts, one.ends, strict=True)]
    assert all(folded[start:end].rstrip() == word.surface for word, start, end in words)
    assert "".join(word.surface for word, _, _ in words) == "".join(folded.split())
    assert all(one.start <= one.starts[0] and one.ends[-1] <= one.end for one in sentences)
