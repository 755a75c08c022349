import json
import logging
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from kb.errors import KbError, UsageError
from kb.fetch import fetch_code_list, fetch_filings
from kb.fetch.client import Client
from kb.fetch.download import JAPAN

DAY = date.today() - timedelta(30)
NEXT_DAY = DAY + timedelta(1)
FOLDER = Path("filings")
ONE, TWO = "S1000001", "S1000002"
NOT_FOUND = {"metadata": {"status": "404", "message": "Not Found"}}
PASSING_FAULTS = {
    "500 inside 200": {"metadata": {"status": "500", "message": "Internal Server Error"}},
    "429 inside 200": {"StatusCode": 429, "message": "Too Many Requests"},
    "maintenance page": "\n<html>メンテナンス中</html>".encode("cp932"),
    "empty": b"",
    "half a zip": b"PK\x03\x04 and no more",
    "half a list": b'{"metadata": {"status": "200"}, "results": [{',
    "503 quoting the URL": lambda path: f"HTTP/1.0 503 {path}\r\n\r\n{path}",
    "cut short": lambda path: "HTTP/1.0 200 OK\r\nContent-Length: 999\r\n\r\nPK",
    "hung up": lambda path: "",
    "not HTTP": lambda path: f"{path}\r\n",
}


@pytest.fixture
def fetch(edinet):
    def fetch(since=DAY, until=NEXT_DAY, **options):
        options = {"api_key": edinet.key, "base_url": edinet.url} | options
        return list(fetch_filings(FOLDER, since, until, **options))

    return fetch


def outcomes(results):
    return [(result.doc_id, result.status) for result in results]


def files():
    return sorted(path.name for path in FOLDER.glob("*"))


def test_saves_xbrl_or_else_pdf_for_each_day(edinet, fetch):
    edinet.add(DAY, ONE)
    edinet.add(NEXT_DAY, TWO, xbrlFlag="0")
    edinet.add(NEXT_DAY + timedelta(1), "S1000003")
    first, second = fetch()
    assert (first.company, first.status) == ("架空飲料株式会社", "saved")
    assert first.path.read_bytes() == edinet.document(ONE)
    assert second.path.read_bytes().startswith(b"%PDF")
    assert files() == [f"{ONE}.zip", f"{TWO}.pdf"]


@pytest.mark.parametrize(
    "fields",
    [
        {"withdrawalStatus": "2"},
        {"disclosureStatus": "2"},
        {"legalStatus": "0"},
        {"fundCode": "G90001"},
        {"ordinanceCode": "030"},
        {"ordinanceCode": "020"},
        {"docTypeCode": "180"},
        {"docTypeCode": None, "filerName": None, "secCode": None},
    ],
)
def test_skips_what_is_no_public_report_of_a_company(edinet, fetch, fields):
    edinet.add(DAY, ONE, **fields)
    assert fetch() == []


def test_skips_a_filing_withdrawn_on_its_own_day(edinet, fetch):
    edinet.add(DAY, ONE)
    edinet.add(DAY, TWO, withdrawalStatus="1", parentDocID=ONE)
    assert fetch() == []


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"companies": ["9901"]}, "12"),
        ({"companies": ["１３０ａ", "e90003"]}, "34"),
        ({"kinds": ["annual"]}, "12"),
        ({"kinds": ["half-year", "quarterly"], "companies": ["E90003"]}, "4"),
    ],
)
def test_selects_by_company_and_kind(edinet, fetch, options, wanted):
    edinet.add(DAY, "S1000001")
    edinet.add(DAY, "S1000002", docTypeCode="130")
    edinet.add(DAY, "S1000003", docTypeCode="140", secCode="130A0", edinetCode="E90002")
    edinet.add(DAY, "S1000004", docTypeCode="160", secCode=None, edinetCode="E90003")
    assert "".join(result.doc_id[-1] for result in fetch(**options)) == wanted


def test_resumes_and_downloads_nothing_twice(edinet, fetch):
    edinet.add(DAY, ONE)
    edinet.add(NEXT_DAY, ONE, docInfoEditStatus="1")
    edinet.add(NEXT_DAY, TWO)
    next(fetch_filings(FOLDER, DAY, NEXT_DAY, api_key=edinet.key, base_url=edinet.url))
    assert outcomes(fetch()) == [(ONE, "present"), (TWO, "saved")]
    assert edinet.requests.count(ONE) == 1


@pytest.mark.parametrize("request_name", ["documents.json", ONE])
@pytest.mark.parametrize("fault", PASSING_FAULTS)
def test_retries_with_longer_waits(edinet, fetch, waits, fault, request_name):
    edinet.add(DAY, ONE)
    edinet.faults[request_name] = [PASSING_FAULTS[fault]] * 2
    [result] = fetch(until=DAY)
    assert result.path.read_bytes() == edinet.document(ONE)
    assert waits == ([0, 1, 2, 4] if request_name == ONE else [0, 2, 4, 1])


def test_waits_as_long_as_it_is_told(edinet, fetch, waits):
    edinet.faults["documents.json"] = [lambda path: "HTTP/1.0 429 Slow\r\nRetry-After: 45\r\n\r\n"]
    fetch()
    assert waits == [0, 45, 1]


@pytest.mark.parametrize(
    ("replies", "detail"),
    [([NOT_FOUND], "404"), ([b"%PDF-1.4 %%EOF"], "withheld"), ([b"PK\x03\x04"] * 6, "no whole zip")],
)
def test_one_failure_leaves_no_file_and_the_rest_go_on(edinet, fetch, replies, detail):
    edinet.add(DAY, ONE)
    edinet.add(DAY, TWO)
    edinet.faults[ONE] = list(replies)
    results = fetch()
    assert outcomes(results) == [(ONE, "failed"), (TWO, "saved")]
    assert detail in results[0].detail
    assert files() == [f"{TWO}.zip"]
    assert outcomes(fetch()) == [(ONE, "saved"), (TWO, "present")]


def test_a_refused_day_is_named_and_the_rest_go_on(edinet, fetch):
    edinet.faults["documents.json"] = [NOT_FOUND]
    edinet.add(NEXT_DAY, ONE)
    results = fetch()
    assert outcomes(results) == [("", "failed"), (ONE, "saved")]
    assert str(DAY) in results[0].detail


def test_stops_when_every_download_fails(edinet, fetch):
    for number in range(5):
        edinet.add(DAY, f"S100000{number}")
        edinet.faults[f"S100000{number}"] = [PASSING_FAULTS["maintenance page"]] * 6
    with pytest.raises(KbError, match="maintenance"):
        fetch()
    assert "S1000003" not in edinet.requests


@pytest.mark.parametrize("fault", PASSING_FAULTS)
def test_an_outage_never_shows_the_key(edinet, fetch, fault, caplog):
    caplog.set_level(logging.DEBUG)
    edinet.faults["documents.json"] = [PASSING_FAULTS[fault]] * 6
    with pytest.raises(KbError, match=f"Stopped at {DAY}") as raised:
        fetch()
    error = raised.value
    while error:
        assert "5ecret" not in f"{error!r} {vars(error)} {caplog.text}"
        error = error.__cause__ or error.__context__


def test_a_wrong_key_stops_at_once(edinet, fetch):
    with pytest.raises(KbError, match="EDINET_API_KEY") as raised:
        fetch(api_key="mistyped")
    assert "mistyped" not in str(raised.value)
    assert len(edinet.requests) == 1


@pytest.mark.parametrize("doc_id", ["../S1000", "S1000001\n", "S100/001", "", None])
def test_a_strange_id_becomes_no_path(edinet, fetch, doc_id):
    edinet.add(DAY, doc_id)
    assert outcomes(fetch()) == [("", "failed")]
    assert list(Path().rglob("*")) == []


def test_days_to_come_are_not_asked_for(edinet, fetch):
    fetch(datetime.now(JAPAN).date() - timedelta(1), date.max)
    assert len(edinet.requests) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"api_key": " "}, "EDINET_API_KEY"),
        ({"companies": ["架空飲料"]}, "securities code"),
        ({"kinds": ["summary"]}, "annual, half-year, quarterly"),
        ({"since": NEXT_DAY, "until": DAY}, "after the last"),
        ({"since": date.max, "until": date.max}, "after today"),
        ({"since": date(2001, 1, 1)}, "ten years"),
    ],
)
def test_wrong_usage_asks_for_nothing(edinet, fetch, options, message):
    with pytest.raises(UsageError, match=message):
        fetch(**options)
    assert edinet.requests == []


@pytest.mark.parametrize("url", ["http://edinet.invalid", "edinet.invalid", "file:///x", "https://["])
def test_no_client_is_made_for_an_address_that_would_expose_the_key(url):
    with pytest.raises(UsageError, match="https://"):
        Client(url, "key")


def test_a_folder_that_cannot_be_written_is_named(edinet, fetch):
    edinet.add(DAY, ONE)
    FOLDER.touch()
    with pytest.raises(KbError, match="cannot write filings"):
        fetch()


def test_code_list_is_replaced_only_by_a_code_list(edinet):
    rows = "ＥＤＩＮＥＴコード,提出者名,提出者業種,証券コード\nE90001,架空飲料,食料品,99010\n"
    good = edinet.zipped("EdinetcodeDlInfo.csv", rows.encode("cp932"))
    edinet.faults["list.zip"] = [b"<html>", good, edinet.zipped("other.txt", "x")]
    path = fetch_code_list(FOLDER, f"{edinet.url}/list.zip")
    with pytest.raises(KbError, match="something else"):
        fetch_code_list(FOLDER, f"{edinet.url}/list.zip")
    assert path.read_bytes() == good


def test_a_real_list_gives_the_annual_reports_of_companies(edinet, fetch, corpus):
    entries = json.loads((corpus / "reference/doclist.json").read_bytes())["results"]
    edinet.lists[str(DAY)] = entries
    annual = {
        e["docID"] for e in entries if e["docTypeCode"] in ("120", "130") and e["ordinanceCode"] == "010"
    }
    assert len(annual) == 370
    assert sorted(outcomes(fetch(kinds=["annual"]))) == [(doc_id, "saved") for doc_id in sorted(annual)]
