import pytest

from kb.extract.paper.clues import find_clues
from kb.text.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("長雨による不作により値上がりした。", [("による", "adnominal"), ("により", "connective")]),
        ("客足が戻ったことなどから、増収だ。", [("ことなどから", "connective")]),
        ("これは不作によるものです。", [("によるものです", "closing")]),
        ("これは不作によるものであります．", [("によるものであります", "closing")]),
        ("主な要因は不作です。", [("主な要因は", "reason")]),
        ("その結果，黒字となった。", [("その結果", "opening")]),
        ("雪が少ない場合には、客が減る。", [("場合には", "condition")]),
        ("燃料高が利益を押し下げた。", [("が", "connective")]),
        ("からしを作るための工場です。", []),
    ],
)
def test_clues_and_their_roles(text, expected):
    passage = tokenise("前の文。" + text)
    clues = find_clues(passage, passage.sentences[1])
    assert [(passage.text[clue.start : clue.end], clue.role.value) for clue in clues] == expected
