import json

import pytest

from kb.errors import KbError
from kb.extract.labels import read_labels
from kb.extract.pair import Pair

PAIR = {
    "cause": [[0, 2]],
    "clue": [2, 5],
    "effect": [[5, 7]],
    "pattern": "A",
    "impact": "positive",
    "kind": "fact",
}
ROW = {"id": "p1", "code": 1301, "section": "results", "text": "猛暑により増収。", "pairs": [PAIR]}


def line(row):
    return json.dumps(row, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_labels_are_read_as_any_editor_saves_them(tmp_path, encoding):
    path = tmp_path / "labels.jsonl"
    path.write_bytes(
        f"\r\n{line(ROW)}\r\n\r\n{line({'text': '横ばいでした。', 'pairs': []})}".encode(encoding)
    )
    first, second = read_labels(path)
    assert (first.id, first.code, first.text) == ("p1", "1301", "猛暑により増収。")
    assert first.pairs == [Pair(((0, 2),), (2, 5), ((5, 7),), "A", "positive", "fact")]
    assert (second.id, second.pairs) == ("labels.jsonl:4", [])


def test_a_line_separator_inside_a_text_does_not_end_its_row(tmp_path):
    path = tmp_path / "labels.jsonl"
    path.write_text(line({"text": "増収\u2028増益", "pairs": []}), encoding="utf-8")
    assert read_labels(path)[0].text == "増収\u2028増益"


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("{", "not one JSON object"),
        ("[1]", 'expected an object with "text"'),
        (line({"text": "増収"}), '"pairs" must be given'),
        (line(ROW | {"pairs": [PAIR | {"clue": [2, 99]}]}), r'"clue" has \[2, 99\]'),
        (line(ROW | {"pairs": [PAIR | {"cause": [0, 2]}]}), '"cause" has 0'),
        (line(ROW | {"pairs": [PAIR | {"effect": []}]}), '"effect" holds no span'),
        (line(ROW | {"pairs": [PAIR | {"impact": "good"}]}), "one of positive, negative, neutral"),
    ],
)
def test_a_fault_names_its_line_and_cause(tmp_path, bad, message):
    path = tmp_path / "labels.jsonl"
    path.write_text(f"{line(ROW)}\n{bad}\n", encoding="utf-8")
    with pytest.raises(KbError, match=f"labels.jsonl, line 2: .*{message}"):
        read_labels(path)


def test_a_missing_or_empty_file_is_named(tmp_path):
    path = tmp_path / "labels.jsonl"
    with pytest.raises(KbError, match=r"labels\.jsonl: No such file"):
        read_labels(path)
    path.write_text("\n")
    with pytest.raises(KbError, match="holds no labelled passage"):
        read_labels(path)
