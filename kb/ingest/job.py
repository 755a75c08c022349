"""The options of an ingest or an extraction, checked before any work starts."""

import datetime
import time
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from kb.choices import require_choice, require_range
from kb.errors import KbError, UsageError
from kb.extract.pair import Method
from kb.ingest.reading import list_files, read_files
from kb.ingest.tasks import Model, statements
from kb.ingest.workers import Failure, LocalWorkers, Task, Workers, extraction, in_order
from kb.progress import IngestSummary, Progress
from kb.read.dates import parse_date
from kb.read.report import PdfReader, Problem, ReadOptions, Report, Unreadable
from kb.rows import Row

if TYPE_CHECKING:
    from kb.store.database import Connection

_MOST_JOBS = 256


class Options(TypedDict, total=False):
    """`company` ("CODE" or "CODE NAME") and `date` supply what a file does not say."""

    jobs: int | None
    method: Method
    model: str | Path | None
    pdf_reader: PdfReader
    company: str | None
    date: datetime.date | str | None


class Job:
    """Files, and how to read and extract them."""

    def __init__(self, paths: list[Path], options: Options, leave_out: Path) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise UsageError(f"There is no option named {min(unknown)}.")
        require_choice("method", method := options.get("method", "learned"), Method)
        require_choice("pdf_reader", pdf_reader := options.get("pdf_reader", "pdfium"), PdfReader)
        self._jobs = options.get("jobs")
        if self._jobs is not None:
            require_range("jobs", self._jobs, _MOST_JOBS)
        try:
            filed = parse_date(str(options["date"])) if options.get("date") else None
        except Unreadable as error:
            raise UsageError(f"date: {error.detail}.") from None
        self._reading = ReadOptions(pdf_reader, options.get("company"), filed)
        folder = options.get("model")
        self._model = Model.of(method, Path(folder).absolute() if folder else None)
        self._files = list_files(paths, leave_out)

    def workers(self, scheduler: str | None = None) -> AbstractContextManager[Workers]:
        if scheduler:
            from kb.ingest.cluster import ClusterWorkers

            return closing(ClusterWorkers(scheduler))
        return closing(LocalWorkers(self._jobs))

    def ingest(self, store: "Connection", workers: Workers, progress: Progress) -> IngestSummary:
        from kb.ingest.run import Ingest
        from kb.store.writer import Writer

        started = time.perf_counter()
        summary = Ingest(Writer(store), workers, self._model, progress).run(self._files, self._reading)
        summary.seconds["extract"] = time.perf_counter() - started
        return summary

    def extract(self, progress: Progress) -> Generator[Row, None, None]:
        problems = []
        with self.workers() as workers:
            for found, result in in_order(workers, self._extractions(workers)):
                if isinstance(result, Failure):
                    found = Problem(found.source, result.cause, result.detail)
                if isinstance(found, Problem):
                    problems.append(found)
                    progress.problem(found)
                else:
                    yield from result
        if problems and type(progress).problem is Progress.problem:  # nobody has heard of them
            raise KbError("Could not read " + "; ".join(map(str, problems)))

    def _extractions(self, workers: Workers) -> Iterator[tuple[Report | Problem, Task | None]]:
        for file in read_files(self._files, replace(self._reading, anonymous=True), workers):
            yield from ((report, extraction(statements, report, self._model)) for report in file.reports)
            yield from ((problem, None) for problem in file.problems)
