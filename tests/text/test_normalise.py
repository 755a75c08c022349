import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.text.normalise import fold, search_key


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("ＡＢＣ１２％", "ABC12%"),
        ("⾼⻑⻄⻘尐", "高長西青少"),
        ("ｶﾞｽ代", "ガス\t代"),
        ("a\u3000\x00\nb", "a   b"),
        ("①㈱", "①㈱"),
    ],
)
def test_fold(text, folded):
    assert fold(text) == folded


@given(st.text() | st.text("ｶﾊﾞﾟｰかが\u3099\u309aカー "))
def test_fold_keeps_the_length(text):
    assert len(fold(text)) == len(text)


def test_spellings_of_a_keyword_share_a_key():
    assert search_key("ｌｎｇ　ｶﾞｽ⾼") == search_key("LNGガス高") == "LNGガス高"
