import csv

from benchmarks.reading import read_file, sentences
from kb.read import ReadOptions, Report

ODD = {
    "figures only": "no narrative",
    "slides": "not a filing",
    "no Unicode map": "garbled",
    "garbled": "garbled",
    "no company": "no company",
    "scanned": "scanned",
}


def listed(corpus):
    with (corpus / "filings.tsv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["file"].startswith("filings/")]


def test_every_filing_gets_its_code_or_its_true_cause(corpus):
    rows = listed(corpus)  # the benchmark reads them all; here one zip in eight is enough
    for row in (row for index, row in enumerate(rows) if "-zip/" not in row["file"] or index % 8 == 0):
        [found] = read_file(corpus / row["file"], ReadOptions())
        if cause := next((cause for words, cause in ODD.items() if words in row["what"]), None):
            assert found.cause == cause, row
        elif "annual-pdf" in row["file"]:  # these state no securities code, and one no EDINET code
            assert (
                found.code == found.edinet_code if isinstance(found, Report) else found.cause == "no company"
            )
        else:
            assert found.code == (row["code"] or found.edinet_code), row


def test_pdf_and_xbrl_of_one_filing_agree(corpus):
    [instance] = read_file(next(corpus.glob("filings/annual-xbrl/*_116ki_*")))
    [printed] = read_file(corpus / "filings/annual-pdf/116.pdf")
    assert (printed.edinet_code, printed.kind, printed.period) == (
        instance.edinet_code,
        instance.kind,
        instance.period,
    )
    assert sentences([printed]) == sentences([instance])
    assert sentences([instance]).total() > 100
