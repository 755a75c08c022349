"""Storing, scoring and publishing at the first paper's scale, on copies of the corpus's 決算短信.

Each company's summary is filed again and again by three companies. So that the vocabulary grows as real
text's does (about as the square root of its length), copy n respells a share of the terms and
company-specific events that only one summary has, and that share falls as 1/sqrt(n).
"""

import shutil
from dataclasses import fields
from itertools import groupby

import duckdb

from benchmarks import market
from benchmarks.bench import gigabytes_in, measured
from kb.home import Home
from kb.store.analysis import Analysis
from kb.store.database import quoted, writing
from kb.store.identity import Entry
from kb.store.writer import Writer

SUMMARIES = 106_885

ORIGINALS = """
CREATE TABLE reports AS FROM real.reports WHERE kind = 'summary';
CREATE TABLE sections AS FROM real.sections WHERE report IN (SELECT id FROM reports);
CREATE TABLE pairs AS FROM real.pairs WHERE report IN (SELECT id FROM reports);
CREATE TABLE terms AS
    SELECT *, count(*) OVER (PARTITION BY term) = 1 AS once
    FROM real.terms WHERE report IN (SELECT id FROM reports);
SET VARIABLE copy = 0;
CREATE MACRO copied(id) AS id || '-' || getvariable('copy');
CREATE MACRO chosen(term) AS hash(term, getvariable('copy')) % 1000 < 1000 / sqrt(getvariable('copy') + 1);
CREATE MACRO respelled(term, rare) AS if(rare AND chosen(term), getvariable('copy') || term, term);
CREATE MACRO ngrams(list, rare) AS [respelled(each, list_contains(rare, each)) FOR each IN list];
CREATE MACRO events(list, rare) AS [
    if(list_contains(rare, e.subject) AND chosen(e.subject),
       {name: getvariable('copy') || e.name, item: getvariable('copy') || e.item, direction: e.direction,
        role: e.role, subject: getvariable('copy') || e.subject}, e)
    FOR e IN list];
CREATE TABLE rare AS SELECT report, list(term) FILTER (once) AS rare FROM terms GROUP BY report;
"""
COPIES = {
    "sections": "SELECT * REPLACE (copied(report) AS report) FROM sections",
    "pairs": """SELECT p.* REPLACE (
                    left(replace(to_base64(unhex(md5(copied(id)))), '/', 'x'), 11) AS id,
                    copied(report) AS report,
                    ngrams(cause_ngrams, rare) AS cause_ngrams, ngrams(effect_ngrams, rare) AS effect_ngrams,
                    events(cause_events, rare) AS cause_events, events(effect_events, rare) AS effect_events)
                FROM pairs p JOIN rare USING (report)""",
    "terms": "SELECT copied(report) AS report, respelled(term, once) AS term, count FROM terms",
}
ENTRIES = f"""
SELECT {", ".join(field.name for field in fields(Entry))} FROM (
    SELECT * REPLACE (copied(id) AS id, code || getvariable('copy') % 3 AS code,
                      filed - (91 * (getvariable('copy') // 3))::INTEGER AS filed)
    FROM reports ORDER BY id)
"""


def simulation(bench):
    if not (bench.work / "full").exists():
        market.ingest(bench)
    shutil.rmtree(home := bench.work / "simulation", ignore_errors=True)
    with measured() as storing, writing(Home(home)) as store:
        writer = Writer(store)
        for _, (entry, analysis) in zip(range(SUMMARIES), _copies(bench), strict=False):
            writer.add(entry, analysis, ())
        writer.commit()
    print(f"making and storing the copies: {storing.seconds:.0f} s, {storing.gigabytes:.1f} GB of memory")
    print(f"  {storing.cpu_seconds:.0f} s of CPU")
    with bench.open("simulation") as base:
        with measured() as peak:
            seconds = base.publish()
        status = base.status()
        [counts] = base.query("MATCH (n:Ngram) RETURN count(*) AS n")
        print(f"{status['reports']:,} reports, {status['pairs']:,} pairs, {counts['n']:,} n-grams")
        print(f"score {seconds['score']:.0f} s, publish {seconds['publish']:.0f} s, {peak.gigabytes:.1f} GB")
        print(f"  {peak.cpu_seconds:.0f} s of CPU")
        print(f"disk: store {gigabytes_in(Home(home).store):.1f} GB, all {gigabytes_in(home):.1f} GB")
        for question in (base.rare, base.chain, base.ideas) * 2:
            with measured() as answering:
                question("円安")
            print(f"{question.__name__} 円安: {answering.cpu_seconds:.2f} s of CPU")


def _copies(bench):
    source = duckdb.connect()
    source.execute(
        f"ATTACH {quoted(Home(bench.work / 'full').store)} AS real (READ_ONLY); {ORIGINALS} DETACH real"
    )
    for copy in range(SUMMARIES):
        source.execute("SET VARIABLE copy = ?", [copy])
        tables = {
            name: source.sql(f"FROM ({query}) ORDER BY report").to_arrow_table()
            for name, query in COPIES.items()
        }
        places = {name: _places(table["report"].to_pylist()) for name, table in tables.items()}
        for entry in (Entry(*row) for row in source.sql(ENTRIES).fetchall()):
            yield entry, Analysis(**{n: tables[n].slice(*places[n].get(entry.id, (0, 0))) for n in tables})


def _places(reports):
    places, first = {}, 0
    for report, rows in groupby(reports):
        places[report] = first, length = first, len(list(rows))
        first += length
    return places
