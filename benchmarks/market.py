"""Ingesting the whole corpus, adding to it, and loading it into Neo4j."""

import shutil

from benchmarks.bench import gigabytes_in, measured

ADDED = 20
KEYWORDS = (
    "猛暑",
    "暖冬",
    "円安",
    "新型コロナウイルス",
    "半導体不足",
    "インバウンド",
    "原材料高",
    "人手不足",
)


def workers(bench):
    files, seconds = bench.filings("small", slice(250)), {}
    for jobs in (1, 2):
        seconds[jobs] = _fresh(bench, f"jobs{jobs}", files, jobs=jobs)[0].seconds["extract"]
    print(
        f"one worker {seconds[1]:.1f} s, two {seconds[2]:.1f} s: {seconds[1] / seconds[2]:.2f} times as fast"
    )


def ingest(bench):
    sectors = bench.corpus / "reference/data_j.xls"
    _, tenth = _fresh(bench, "tenth", [bench.filings("tenth", slice(0, None, 10)), sectors])
    summary, whole = _fresh(bench, "before", [bench.filings("most", slice(ADDED, None)), sectors])
    stages = ", ".join(f"{name} {seconds:.0f} s" for name, seconds in summary.seconds.items())
    later = (summary.seconds["score"] + summary.seconds["publish"]) / whole.seconds
    print(f"{summary.added:,} filings, {summary.pairs:,} pairs: {whole.seconds:.0f} s ({stages})")
    print(f"  scoring and publishing are {later:.0%} of it; peak memory {whole.gigabytes:.1f} GB")
    print(f"  {gigabytes_in(bench.work / 'before'):.2f} GB on disk")
    print(f"a tenth: {tenth.seconds:.0f} s; the whole takes {whole.seconds / tenth.seconds:.1f} times that")
    _copy(bench, "before", "full")
    _add(bench, "full", None, whole.seconds)
    bench.note("ingest", whole.seconds)


def neo4j(bench):
    whole = bench.noted("ingest", ingest)
    _copy(bench, "before", "served")
    shutil.rmtree(bench.work / "neo4j", ignore_errors=True)
    with bench.neo4j() as settings:
        with bench.open("served", settings) as base, measured() as load:
            base.publish()
        print(f"first load over Bolt: {load.seconds:.0f} s, {load.seconds / whole:.0%} of the ingest")
        _add(bench, "served", settings, whole)
        _compare(bench, "served", settings)
    bench.note("bolt", load.seconds)


def bulk(bench):
    def load(server):
        with measured() as cost, bench.open("full") as base:
            arguments = base.export(bench.work / "bulk-files", format="neo4j")[-1]
            server.admin("database", "import", "full", "neo4j", "--overwrite-destination", f"@{arguments}")
        seconds.append(cost.seconds)

    bolt, seconds = bench.noted("bolt", neo4j), []
    with bench.neo4j("neo4j-bulk", before_start=load) as settings:
        with measured() as constraints, bench.open("full", settings) as base:
            base.publish()
        total = seconds[0] + constraints.seconds
        print(f"export and import {seconds[0]:.0f} s, constraints {constraints.seconds:.0f} s")
        print(f"  {bolt / total:.1f} times as fast as Bolt")
        _compare(bench, "full", settings)


def _fresh(bench, name, files, **options):
    shutil.rmtree(bench.work / name, ignore_errors=True)
    with bench.open(name) as base, measured() as cost:
        summary = base.ingest(files, **options)
    assert not summary.problems, summary.problems
    return summary, cost


def _copy(bench, source, target):
    shutil.rmtree(bench.work / target, ignore_errors=True)
    shutil.copytree(bench.work / source, bench.work / target)


def _add(bench, name, settings, whole):
    files = bench.filings("added", slice(ADDED))
    with bench.open(name, settings) as base, measured() as cost:
        summary = base.ingest(files)
    stages = ", ".join(f"{name} {seconds:.0f} s" for name, seconds in summary.seconds.items())
    print(
        f"adding {summary.added}: {cost.seconds:.0f} s ({stages}), {cost.seconds / whole:.0%} of the ingest"
    )


def _compare(bench, name, settings):
    """The embedded graph is always built afresh from the store, so it is what Neo4j must equal."""
    asked = [("rare", {}), ("rare", {"ranking": "paper"}), ("chain", {}), ("ideas", {})]
    asked += [("chain", {"hops": 5, "rare": True}), ("chain", {"backward": True, "since": "2024"})]
    with bench.open(name, settings) as served, bench.open("full") as embedded:
        differing = [
            (question, keyword, options)
            for keyword in KEYWORDS
            for question, options in asked
            if getattr(served, question)(keyword, **options)
            != getattr(embedded, question)(keyword, **options)
        ]
    print(
        f"  of {len(KEYWORDS) * len(asked)} answers, these differ from a fresh embedded graph's: {differing}"
    )
