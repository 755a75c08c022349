"""An ingest from end to end: read, decide what is new, extract, store."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kb.ingest.reading import File, read_files
from kb.ingest.tasks import Model
from kb.ingest.workers import Failure, Task, Workers, extraction, in_order
from kb.progress import IngestSummary, Progress
from kb.read.report import Problem, ReadOptions
from kb.store.analysis import ANALYSIS_VERSION, Analysis, analyse
from kb.store.identity import Entry
from kb.store.writer import Writer


@dataclass(frozen=True)
class _Admitted:
    file: File
    entry: Entry
    replaces: tuple[Entry, ...]
    share: float  # of its file's bytes, for the progress bar


@dataclass(frozen=True)
class _Finished:
    file: File
    reports: list[str]
    share: float


class Ingest:
    """Moves files into the store. Results are taken in the files' order, so no race decides anything."""

    def __init__(self, writer: Writer, workers: Workers, model: Model, progress: Progress) -> None:
        self._writer, self._workers, self._progress = writer, workers, progress
        self._model_id = f"{model.id}.{ANALYSIS_VERSION}"
        self._model = workers.share(model)
        self._summary = IngestSummary()

    def run(self, files: Sequence[File], options: ReadOptions) -> IngestSummary:
        self._progress.stage("Reading and extracting", sum(file.size for file in files))
        read = read_files(files, options, self._workers, self._stored)
        for step, result in in_order(self._workers, (job for file in read for job in self._jobs(file))):
            if isinstance(step, _Admitted):
                self._store(step, result)
            else:
                self._finish(step)
            self._progress.advance(step.share)
        for gone in self._writer.failed_files():
            if not os.path.lexists(gone):
                self._writer.finish_file(gone, "", [], [])
        self._writer.commit()
        return self._summary

    def _stored(self, file: File) -> list[str] | None:
        return self._writer.reports_of(file.key, file.fingerprint, self._model_id)

    def _jobs(self, file: File) -> Iterator[tuple[_Admitted | _Finished, Task | None]]:
        kept = list(file.stored or [])
        self._summary.unchanged += len(kept)
        if file.listings:
            self._writer.add_listings(file.listings)
            self._summary.listings += len(file.listings)
        left, key = float(file.size), file.key
        self._writer.catalogue.begin(key, {report.id for report in file.reports})
        for report in file.reports:
            entry = Entry.of(report, key, self._model_id)
            text = "".join(section.text for section in report.sections)
            verdict = self._writer.catalogue.admit(entry, text)
            if verdict.action == "add":
                kept.append(entry.id)
                left -= (share := file.size / len(file.reports))
                yield _Admitted(file, entry, verdict.others, share), extraction(analyse, report, self._model)
            elif verdict.action == "conflict":
                file.problems.append(_id_in_use(entry, verdict.others[0]))
            else:
                kept.append(verdict.others[0].id)
                self._writer.learn_code(verdict.others[0], entry)
                self._summary.unchanged += verdict.action == "unchanged"
                self._summary.duplicates += verdict.action != "unchanged"
        yield _Finished(file, kept, left), None

    def _store(self, step: _Admitted, result: Analysis | Failure) -> None:
        if isinstance(result, Failure):
            self._writer.catalogue.withdraw(step.entry, step.replaces)
            step.file.problems.append(Problem(step.entry.source, result.cause, result.detail))
            return
        self._writer.add(step.entry, result, step.replaces)
        self._summary.added += not step.replaces
        self._summary.replaced += bool(step.replaces)
        self._summary.pairs += len(result.pairs)

    def _finish(self, step: _Finished) -> None:
        file = step.file
        self._summary.files += 1
        self._summary.problems += file.problems
        for problem in file.problems:
            self._progress.problem(problem)
        if os.path.lexists(file.path):
            self._writer.finish_file(file.key, file.fingerprint, step.reports, file.problems)


def _id_in_use(entry: Entry, holder: Entry) -> Problem:
    detail = f"the id {entry.id} already names another report, from {holder.source}; give each its own id"
    return Problem(entry.source, "id in use", detail)
