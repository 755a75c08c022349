"""Commands that try, train and measure the extractor and the rankings."""

from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from kb.cli import options as o
from kb.cli.output import print_rows, say
from kb.cli.progress import TerminalProgress, opened

_PAIR_COLUMNS = (
    *("report", "section", "page", "cause", "clue", "effect", "sentence", "sentence_start"),
    *("cause_spans", "clue_span", "effect_spans", "pattern", "impact", "kind", "confidence"),
)


def extract(
    paths: o.Paths,
    jobs: o.Jobs = None,
    method: o.ExtractionMethod = "learned",
    model: o.Model = None,
    pdf_reader: o.Reader = "pdfium",
    company: o.Company = None,
    date: o.Date = None,
    limit: o.AnyLimit = None,
    format: o.Format = "table",
    home: o.Home = None,
) -> None:
    """Print the pairs in filings, storing nothing."""
    reading: Any = {"pdf_reader": pdf_reader, "company": company, "date": date}
    with opened(home, progress := TerminalProgress(), neo4j=None) as base:
        rows = base.extract(paths, jobs=jobs, method=method, model=model, **reading)
        shown = ("cause", "clue", "effect", "impact", "kind", "confidence")
        try:
            print_rows(islice(rows, limit), _PAIR_COLUMNS, format, shown)
        finally:
            rows.close()
    raise Exit(1 if progress.failed else 0)


def train(
    labels: Annotated[list[Path], Argument(metavar="LABELS...", help="Labelled passages, as JSON Lines.")],
    output: Annotated[Path, Option("--output", "--model", metavar="DIR", help="The folder to write.")] = Path(
        "kb-model"
    ),
    method: o.ExtractionMethod = "learned",
    corpus: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Unlabelled filings to learn from as well.")
    ] = None,
    unseen: Annotated[
        list[Path] | None, Option(metavar="LABELS", help="Keep these labels' companies out of --corpus.")
    ] = None,
    home: o.Home = None,
) -> None:
    """Train an extractor on labelled passages."""
    from kb.extract import train

    train(labels, output, method, corpus or (), unseen or ())
    say(f"Wrote {output}. Use it with: --model {output}")


def evaluate(
    labels: Annotated[Path, Argument(help="Labelled passages, or judged answers from `kb pool`.")],
    method: o.ExtractionMethod = "learned",
    model: o.Model = None,
    errors: Annotated[bool, Option("--errors", help="List the missed and the spurious pairs.")] = False,
    limit: o.AnyLimit = None,
    format: o.Format = "table",
    home: o.Home = None,
) -> None:
    """Measure an extractor, or the rankings, against labels."""
    from kb import judging

    if judging.holds_judgements(labels):
        with opened(home) as base:
            rows = judging.score(base, judging.read_judgements(labels))
    else:
        from kb.extract import load_extractor
        from kb.extract.evaluate import evaluate
        from kb.extract.labels import read_labels

        passages = read_labels(labels)
        evaluation = evaluate(load_extractor(method, model), passages)
        rows = evaluation.errors() if errors else evaluation.rows()
    print_rows(rows[:limit], list(rows[0]) if rows else [], format)


def pool(
    keywords: Annotated[list[str], Argument(metavar="KEYWORD...", help="The keywords to judge.")],
    home: o.Home = None,
) -> None:
    """Print all rankings' answers, shuffled, for blind judging."""
    from kb import judging

    with opened(home) as base:
        rows = judging.pool(base, keywords)
    print_rows(rows, [], "jsonl")
