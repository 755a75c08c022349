import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.text.ngrams import LONGEST_NGRAM, noun_ngrams
from kb.text.normalise import fold, search_key
from kb.text.tokens import tokenise


def ngrams(text):
    return noun_ngrams(tokenise(text).words_in((0, len(text))))


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("車載用の半導体不足が続く", "半導体"),
        ("車載用の半導体不足が続く", "半導体不足"),
        ("新型コロナウイルス感染症が広がった", "新型コロナウイルス感染症"),
        ("急な円安が進んだ", "円安"),
        ("高病原性鳥インフルエンザの発生", "鳥インフルエンザ"),
        ("インバウンド需要が戻った", "インバウンド"),
        ("猛暑日が続いた", "猛暑"),
        ("記録的猛暑となった", "猛暑"),
        ("原材料高が響いた", "原材料"),
        ("卵が足りない", "卵"),
        ("スマートフォン向けが減った", "スマートフォン"),
        ("再生可能エネルギーの普及", "再生可能エネルギー"),
        ("地球温暖化が進む", "温暖化"),
        ("働き方改革が進む", "働き方改革"),
        ("５Ｇ基地局が増えた", "5G"),
        ("５類移行で人が戻った", "5類移行"),
        ("ゼロコロナ政策が終わった", "ゼロコロナ"),
        ("ｅｖ向けが伸びた", "EV"),
        ("ﾋﾞｰﾙ販売が伸びた", "ビール販売"),
    ],
)
def test_terms_come_out(text, term):
    assert term in ngrams(text)


def test_a_run_gives_every_whole_ngram_and_no_fragment():
    assert ngrams("半導体製造装置") == ["半導体", "半導体製造", "半導体製造装置", "製造", "製造装置", "装置"]


@pytest.mark.parametrize(
    "text", ["2024年3月期", "1,200百万円", "12.5％", "これらのこと等のため", "前年同期", ""]
)
def test_numbers_dates_and_formal_nouns_give_nothing(text):
    assert ngrams(text) == []


def test_an_adjective_or_a_verb_is_no_term_alone():
    assert ngrams("新たな需要が急速に伸び販売が増えた") == ["需要", "販売"]


@pytest.mark.parametrize("text", ["M&A市場", "Ｍ＆Ａ市場", "M&amp;A市場"])
def test_an_ampersand_between_letters_joins_one_word(text):
    assert ngrams(text) == ["M&A", "M&A市場", "市場"]


def test_a_hyphen_or_an_ampersand_elsewhere_parts_words():
    assert ngrams("Wi-Fi") == ["WI-FI"]
    assert ngrams("食品&amp;飲料-容器") == ["食品", "飲料", "容器"]


def test_repeats_are_kept():
    assert ngrams("飲料と飲料") == ["飲料", "飲料"]


@given(
    st.text(st.sampled_from("半導体不足のが等高円安3ＡｶﾞアイスC、 \0\1\5\6\7") | st.characters(), max_size=60)
)
def test_an_ngram_is_a_short_search_key_from_the_text(text):
    for ngram in ngrams(text):
        assert 0 < len(ngram) <= LONGEST_NGRAM
        assert ngram == search_key(ngram)
        assert ngram in search_key(fold(text))
