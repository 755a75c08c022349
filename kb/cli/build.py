"""Commands that fill the knowledge base and look after it."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from kb.choices import ExportFormat, ExportSubject
from kb.cli import options as o
from kb.cli.output import plain, print_rows, say
from kb.cli.progress import opened
from kb.errors import UsageError
from kb.progress import IngestSummary
from kb.settings import setting


def ingest(
    paths: o.Paths,
    jobs: o.Jobs = None,
    method: o.ExtractionMethod = "learned",
    model: o.Model = None,
    pdf_reader: o.Reader = "pdfium",
    company: o.Company = None,
    date: o.Date = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster.")] = None,
    home: o.Home = None,
) -> None:
    """Read filings into the store and the graph."""
    reading: Any = {"pdf_reader": pdf_reader, "company": company, "date": date}
    with opened(home) as base:
        summary = base.ingest(paths, jobs=jobs, method=method, model=model, scheduler=scheduler, **reading)
        totals = base.status()
        keyword = base.query("starters", limit=1)
    say(_summarised(summary))
    say(f"{totals['reports']:,} reports of {totals['companies']:,} companies are in {totals['engine']}.")
    place = ["--home", str(home)] if home else []
    if summary.problems:
        say(f"To see the failures again: {_command('status', *place)}")
    if totals["reports"]:
        first = ("rare", keyword[0]["keyword"]) if keyword else ("reports",)
        say(f"Try: {_command(*first, *place)}")
    raise Exit(1 if summary.problems else 0)


def reports(limit: o.AnyLimit = None, format: o.Format = "table", home: o.Home = None) -> None:
    """List the stored reports."""
    with opened(home, neo4j=None) as base:
        rows = base.reports()
    print_rows(
        rows[:limit], rows.columns, format, ("code", "company", "filed", "kind", "pairs", "id", "source")
    )


def status(format: o.Format = "table", home: o.Home = None) -> None:
    """Show what is stored, the graph's state and failed files."""
    with opened(home) as base:
        found = base.status()
    if format != "table":
        return print_rows([found], list(found), format)
    lines = {
        "home": found["home"],
        "reports": f"{found['reports']:,}"
        + (f", filed {found['first']} to {found['last']}" if found["first"] else ""),
        "companies": f"{found['companies']:,}",
        "pairs": f"{found['pairs']:,}",
        "models": [f"{model} ({count:,} reports)" for model, count in found["models"].items()],
        "store": f"format {found['format']}",
        "graph": f"{found['graph']} ({found['engine']})",
        "failures": len(found["problems"]),
    }
    for name, value in lines.items():
        print(f"{name:<11}{plain(value)}")
    for problem in found["problems"]:
        print(plain(f"  {problem['source']}: {problem['cause']}: {problem['detail']}"))


def remove(
    names: Annotated[list[str], Argument(metavar="ID_OR_CODE...", help="Reports' ids or companies' codes.")],
    home: o.Home = None,
) -> None:
    """Take out reports or whole companies."""
    with opened(home) as base:
        removed = base.remove(*names)
    pairs = sum(row["pairs"] for row in removed)
    say(f"Removed {_count(len(removed), 'report')} and {_count(pairs, 'pair')}.")


def publish(
    embedded: Annotated[
        bool, Option("--embedded", help="Use the embedded graph though NEO4J_URI is set.")
    ] = False,
    rebuild: Annotated[bool, Option("--rebuild", help="Score and write everything afresh.")] = False,
    home: o.Home = None,
) -> None:
    """Send the store to Neo4j or the embedded graph."""
    with opened(home, neo4j=None if embedded else "environment") as base:
        seconds = base.publish(rebuild=rebuild)
        engine = base.status()["engine"]
    say(f"Published to {engine} in {sum(seconds.values()):.1f} s.")


def export(
    output: Annotated[Path, Argument(help="A file for the pairs or GraphML; otherwise a folder.")],
    what: Annotated[
        ExportSubject | None, Option(help="[default: pairs for CSV and Parquet, else graph]")
    ] = None,
    format: Annotated[ExportFormat | None, Option(help="[default: from the output's name]")] = None,
    home: o.Home = None,
) -> None:
    """Write the pairs or the graph for other programs."""
    with opened(home, neo4j=None) as base:
        files = base.export(output, what=what, format=format)
    say(f"Wrote {files[0]}." if len(files) == 1 else f"Wrote {len(files)} files in {output}.")
    if format == "neo4j":
        load = shlex.join(["neo4j-admin", "database", "import", "full", "neo4j", f"@{files[-1]}"])
        say(f"With Neo4j stopped, run: {load}")
        say("Then start Neo4j and run `kb publish`, which adds the constraints.")


def fetch(
    folder: Annotated[Path, Argument(help="Where to save the filings.")] = Path("filings"),
    since: o.Since = None,
    until: o.Until = None,
    company: Annotated[list[str] | None, Option(metavar="CODE", help="Only this company; repeat it.")] = None,
    kind: Annotated[list[str] | None, Option(metavar="KIND", help="annual, half-year or quarterly.")] = None,
    code_list: Annotated[
        bool, Option("--code-list", help="Fetch the list of companies and sectors.")
    ] = False,
    home: o.Home = None,
) -> None:
    """Download filings from EDINET, with EDINET_API_KEY."""
    from kb import fetch as edinet
    from kb.answers.filters import days_of

    if not since and not code_list:
        raise UsageError("Say what to fetch: --since DATE for filings, or --code-list.")
    if code_list:
        url = setting("EDINET_CODE_LIST_URL") or edinet.CODE_LIST_URL
        say(f"saved: {edinet.fetch_code_list(folder, url)}")
    counts: Counter[str] = Counter()
    if since:
        from datetime import date

        first, last = days_of("since", since)[0], days_of("until", until or date.today())[1]
        service: Any = {
            "api_key": setting("EDINET_API_KEY"),
            "base_url": setting("EDINET_API_URL") or edinet.API_URL,
        }
        wanted: Any = {"companies": company or (), "kinds": kind or ()}
        for done in edinet.fetch_filings(folder, first, last, **service, **wanted):
            counts[done.status] += 1
            if done.status != "present":
                say(f"{done.status}: {done.doc_id} {done.company} {done.detail}".rstrip())
        say(f"{counts['saved']} saved, {counts['present']} there already, {counts['failed']} failed.")
    say(f"Next: {_command('ingest', str(folder), *(['--home', str(home)] if home else []))}")
    raise Exit(1 if counts["failed"] else 0)


def _summarised(summary: IngestSummary) -> str:
    counts = {
        "replaced": summary.replaced,
        "unchanged": summary.unchanged,
        "stored already in another form or version": summary.duplicates,
        "companies listed": summary.listings,
        "failed": len(summary.problems),
    }
    parts = [
        f"{_count(summary.added, 'report')} added",
        *(f"{n:,} {name}" for name, n in counts.items() if n),
    ]
    seconds = sum(summary.seconds.values())
    files, pairs = _count(summary.files, "file"), _count(summary.pairs, "pair")
    return f"{files} in {seconds:.1f} s: {', '.join(parts)}; {pairs} extracted."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _command(*words: str) -> str:
    return " ".join(["kb", *(word if word.isalnum() else shlex.quote(word) for word in words)])
