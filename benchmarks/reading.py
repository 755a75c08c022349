"""Measure reading on the real filings in the folder that KB_CORPUS names.

python benchmarks/reading.py [identity] [agreement] [printed] [speed] [scale]
"""

import argparse
import csv
import gzip
import html
import io
import json
import os
import random
import shutil
import subprocess
import tempfile
import time
import zipfile
from collections import Counter
from functools import partial
from pathlib import Path

import pypdfium2
from pdfminer.high_level import extract_text

from kb.read import Problem, ReadOptions, Report, read
from kb.text.normalise import search_key
from kb.text.sentences import split_sentences

ANONYMOUS = ReadOptions(anonymous=True)


def read_file(path, options=ANONYMOUS):
    return read(path.name, path.read_bytes(), options)


def sentences(outcomes):
    """The narrative's whole sentences, in NFKC without white space."""
    texts = [section.text for report in outcomes if isinstance(report, Report) for section in report.sections]
    found = (search_key(text[start:end]) for text in texts for start, end in split_sentences(text))
    return Counter(sentence for sentence in found if sentence.endswith("。"))


def report_agreement(label, pairs):
    """Each pair is the sentences of a filing's XBRL or HTML and those of its PDF."""
    same = sum((truth & found).total() for truth, found in pairs)
    wanted, given = (sum(side.total() for side in sides) for sides in zip(*pairs, strict=True))
    print(f"{label}: {same:,} of {wanted:,} sentences identical ({same / wanted:.1%}); {given:,} in the PDF")


def identity(corpus, _):
    with (corpus / "filings.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["file"].startswith("filings/")]
    tally = Counter()
    for row in rows:
        first = read_file(corpus / row["file"], ReadOptions())[0]
        if "/odd/" in row["file"]:
            print(f"odd ({row['what']}): {first.cause if isinstance(first, Problem) else first.id}")
        elif isinstance(first, Report) and first.code == (row["code"] or first.edinet_code or first.code):
            tally["right code and a date"] += 1
        else:
            tally[
                "missed"
                if isinstance(first, Problem) or first.code != first.edinet_code
                else "EDINET code only"
            ] += 1
            got = first.cause if isinstance(first, Problem) else first.code
            print(f"{row['file']}: wanted {row['code']!r}, got {got!r}")
    print(dict(tally))


def agreement(corpus, _):
    instances = [read_file(path) for path in sorted(corpus.glob("filings/annual-xbrl/*"))]
    by_filing = {(found[0].edinet_code, found[0].kind, found[0].period): found for found in instances}
    for reader in ("pdfium", "pdfminer"):
        pairs = []
        for path in sorted(corpus.glob("filings/annual-pdf/*")):
            found = read_file(path, ReadOptions(reader, anonymous=True))
            if twin := by_filing.get((found[0].edinet_code, found[0].kind, found[0].period)):
                pairs.append((sentences(twin), sentences(found)))
        report_agreement(f"{len(pairs)} filings in both XBRL and PDF, {reader}", pairs)


def printed(corpus, arguments):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        raise SystemExit("printing needs chromium or google-chrome")
    zips = random.Random(arguments.seed).sample(
        sorted(corpus.glob("filings/summary-zip/*")), arguments.sample
    )
    pairs = []
    with tempfile.TemporaryDirectory() as scratch:
        for path in zips:
            page = (arguments.keep or Path(scratch)).resolve() / f"{path.stem}.html"
            page.write_bytes(zipfile.ZipFile(path).read("XBRLData/Attachment/qualitative.htm"))
            if not (pdf := page.with_suffix(".pdf")).exists():
                flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--print-to-pdf={pdf}"]
                subprocess.run([browser, *flags, page.as_uri()], check=True, capture_output=True, timeout=120)
            pairs.append((sentences(read_file(path)), sentences(read_file(pdf))))
    report_agreement(f"{len(pairs)} qualitative.htm printed to PDF", pairs)


def seconds(job, files):
    job(files[0])  # imports and fonts are loaded once a process
    start = time.process_time()
    for data in files:
        job(data)
    return time.process_time() - start


def speed(corpus, _):
    for folder in ("summary-pdf", "notice-pdf", "annual-pdf"):
        files = sorted((path.read_bytes() for path in corpus.glob(f"filings/{folder}/*")), key=len)
        ours = seconds(lambda data: read("file.pdf", data, ANONYMOUS), files)
        theirs = seconds(lambda data: extract_text(io.BytesIO(data)), files)
        print(f"{folder}: kb {ours:.2f} s, pdfminer.six {theirs:.1f} s, {theirs / ours:.0f} times as long")


def scale(corpus, _):
    def as_pdf(copies):
        source, longer = (
            pypdfium2.PdfDocument(corpus / "filings/annual-pdf/116.pdf"),
            pypdfium2.PdfDocument.new(),
        )
        longer.import_pages(source, [0, 10, *[11, 12] * 10 * copies])  # the cover, then pages of risks
        longer.save(buffer := io.BytesIO())
        return buffer.getvalue()

    with gzip.open(corpus / "corpus/summaries-00.jsonl.gz") as file:
        rows = file.readlines()
    text = "\n".join(json.loads(row)["sections"]["results"] for row in rows[:30])
    page = "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())
    makers = {
        "a.pdf": as_pdf,
        "a.txt": lambda copies: (text * copies).encode(),
        "a.htm": lambda copies: (page * copies).encode(),
        "a.jsonl": lambda copies: b"".join(rows[:100] * copies),
    }
    for name, make in makers.items():
        small, large = (
            min(seconds(partial(read, name, options=ANONYMOUS), [make(n)]) for _ in range(3)) for n in (1, 10)
        )
        print(f"{name}: ten times the size takes {large / small:.1f} times as long")


def main():
    parts = {part.__name__: part for part in (identity, agreement, printed, speed, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--sample", type=int, default=40, help="how many pages to print")
    parser.add_argument("--seed", type=int, default=0, help="which pages to print")
    parser.add_argument("--keep", type=Path, help="a folder in which the printed PDFs are kept and reused")
    arguments = parser.parse_args()
    if not os.environ.get("KB_CORPUS") or set(arguments.parts) - set(parts):
        parser.error(f"set KB_CORPUS to the folder of real filings, and choose from {', '.join(parts)}")
    for name in arguments.parts or parts:
        parts[name](Path(os.environ["KB_CORPUS"]), arguments)


if __name__ == "__main__":
    main()
