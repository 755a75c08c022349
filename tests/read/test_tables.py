import csv
import gzip
import io
import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.read import samples as s
from tests.read.samples import outcomes, problem, report, texts

ROW = {
    "id": "r1",
    "code": "130A",
    "company": "架空飲料",
    "filed": "2024-05-10",
    "kind": "annual",
    "section": "risks",
    "text": s.RISK,
}
JAPANESE = ["ID", "証券コード", "会社名", "提出日", "種別", "項目", "本文"]


def table(rows, **dialect):
    csv.writer(buffer := io.StringIO(), **dialect).writerows(rows)
    return buffer.getvalue()


def line(**changes):
    return json.dumps(ROW | changes, ensure_ascii=False) + "\n"


CLEAN = table([ROW, ROW.values()])
SAVED = {
    "clean.csv": CLEAN,
    "excel.csv": CLEAN.encode("cp932"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "unicode.txt": table([ROW, ROW.values()], delimiter="\t").encode("utf-16"),
    "semicolons.csv": "sep=;\r\n" + table([ROW, ROW.values()], delimiter=";"),
    "mac.csv": CLEAN.replace("\r\n", "\r"),
    "titled.csv": "決算の一覧,,\n\n" + CLEAN + ",,,,,,\n\n",
    "twice.csv": CLEAN + CLEAN,
    "upper.csv": table([[f" {name.upper()} " for name in ROW], ROW.values()]),
    "japanese.csv": table(
        [
            JAPANESE,
            ["r1", "１３０ａ０", "架空飲料", "令和6年5月10日", "有価証券報告書", "事業等のリスク", s.RISK],
        ]
    ),
    "columns.csv": table(
        [
            ["id", "code", "company", "date", "kind", "risks"],
            ["r1", "130A", "架空飲料", "2024/5/10", "Annual", s.RISK],
        ]
    ),
    "flat.jsonl": line(name="担当者", date="1999-01-01"),
    "corpus.jsonl.gz": gzip.compress(
        line(section=None, text=None, sections={"risks": s.RISK, "issues": ""}).encode()
    ),
    "windows.jsonl": f"\r\n{line().strip()}\r\n\r\n".encode("utf-16"),
    "array.json": json.dumps([ROW], indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_alike_however_it_was_saved(name):
    found = report(name, SAVED[name])
    assert (found.id, found.code, found.company) == ("r1", "130A", "架空飲料")
    assert (found.filed, found.kind, found.period) == (date(2024, 5, 10), "annual", "")
    assert texts(found) == {"risks": s.RISK}


@given(st.text(max_size=40))
def test_text_stays_exactly_as_given(tail):
    text = f" 猛暑{tail}"
    assert texts(report("a.jsonl", line(text=text))) == {"risks": text}
    assert texts(report("a.csv", table([ROW, (ROW | {"text": text}).values()], quoting=csv.QUOTE_ALL))) == {
        "risks": text
    }


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": "r2", \n', "bad row"),
        ("[" * 100_000 + "\n", "bad row"),
        ("[1]\n", "not a filing"),
        (line(id="r2", code="トヨタ"), "bad code"),
        (line(id="r2", code=None), "no company"),
        (line(id="r2", filed="05/10/2024"), "ambiguous date"),
        (line(id="r2", filed="2024-02-30"), "bad date"),
        (line(id="r2", text=["a"]), "bad row"),
        (line(id="r2", text=" "), "no narrative"),
        (line(text=s.HEAT), "repeated id"),
    ],
    ids=range(10),
)
def test_a_bad_row_is_named_by_its_line_and_the_others_go_on(bad, cause):
    found, *others = outcomes("a.jsonl", line() + bad + line(id="r3"))
    assert (found.source, found.cause) == ("a.jsonl:2", cause)
    assert [one.id for one in others] == ["r1", "r3"]


def test_a_csv_row_that_would_lose_text_is_refused():
    found = outcomes(
        "a.csv", 'id,text\n1,"猛暑で\n増収"\n2,利益は1,200円\n3,円安\n4,"閉じ忘れ\n5,減益\n', anonymous=True
    )
    assert [one.source for one in found] == ["a.csv:4", "a.csv:6", "a.csv:2", "a.csv:5"]
    assert "more cells" in found[0].detail and "lines 6 to 7" in found[1].detail


def test_rows_with_one_id_are_sections_of_one_report():
    found = report("a.jsonl", line() + line(section="results", text=s.HEAT))
    assert texts(found) == {"risks": s.RISK, "results": s.HEAT}


def test_rows_without_an_id_get_one_from_their_contents():
    rows = line(id=None) + line(id=None, text=s.HEAT)
    ids = [[one.id for one in outcomes(name, rows)] for name in ("a.jsonl", "b.jsonl")]
    assert ids[0] == ids[1] and len(set(ids[0])) == 2


def test_options_fill_missing_columns():
    assert problem("a.csv", f"本文\n{s.HEAT}\n", company="7777").cause == "no date"
    found = report("a.csv", f"本文\n{s.HEAT}\n", company="7777", date=date(2024, 1, 2))
    assert (found.code, found.kind, texts(found)) == ("7777", "text", {"results": s.HEAT})


def test_half_a_character_in_json_becomes_storable_without_moving_offsets():
    assert texts(report("a.jsonl", '{"text": "a\\ud800b"}', anonymous=True)) == {"results": "a\ufffdb"}


def test_a_flood_of_bad_rows_is_counted_and_not_listed():
    *listed, rest = outcomes("a.jsonl", "x\n" * 1_500)
    assert len(listed) == 1_000 and rest.detail.startswith("500 more")
