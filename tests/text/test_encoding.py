import pytest

from kb.text.encoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("text", ["猛暑", "①㈱髙島の売上は、ｾﾙﾌ式で増加。\r\n", "code,text\n"])
def test_text_comes_back_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_other_bytes_are_refused():
    with pytest.raises(UnicodeError):
        decode(b"\x81\x00\xd8\x81\xff")
