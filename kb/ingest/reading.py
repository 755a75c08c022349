"""The first half of an ingest: files become reports."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kb.companies import Listing, read_company_list
from kb.errors import KbError
from kb.ingest.tasks import read_file
from kb.ingest.workers import Failure, Task, Workers, in_order
from kb.read import find_files, load
from kb.read.report import Problem, ReadOptions, Report

# A real filing takes about a second, and with pdfminer.six up to a minute.
SECONDS_A_FILE = 120.0
_SECONDS_A_MEGABYTE = 20.0


@dataclass
class File:
    """One file and what came out of it."""

    path: Path
    size: int = 0
    fingerprint: str = ""
    reports: list[Report] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    stored: list[str] | None = None  # its reports' ids, where it was passed over as unchanged

    @property
    def source(self) -> str:
        """The file as the user named it."""
        return _printable(self.path)

    @property
    def key(self) -> str:
        """The file, whatever the working folder."""
        return _printable(Path(os.path.realpath(self.path)))

    def fail(self, cause: str, detail: str) -> None:
        self.problems.append(Problem(self.source, cause, detail))


def list_files(paths: Sequence[Path], leave_out: Path) -> list[File]:
    """The files under the paths, each once, not yet read. `leave_out` is a folder of kb's own."""
    files: dict[str, File] = {}
    for found in find_files(paths):
        if isinstance(found, Problem):
            file = File(Path(found.source))
            file.fail(found.cause, found.detail)
        elif found.absolute().is_relative_to(leave_out):
            continue
        else:
            file = File(found, found.stat().st_size if os.path.isfile(found) else 0)  # noqa: PTH113
        files.setdefault(file.key, file)
    if not files:
        raise KbError(f"Found no filings in {', '.join(map(str, paths))}.")
    return list(files.values())


def read_files(
    files: Sequence[File],
    options: ReadOptions,
    workers: Workers,
    stored: Callable[[File], list[str] | None] = lambda file: None,
) -> Iterator[File]:
    """Read the files in the workers, and give them back in order. `stored` tells which to pass over."""

    def task_for(file: File) -> Task | None:
        if file.problems:
            return None
        data = load(file.path)
        if isinstance(data, Problem):
            file.fail(data.cause, data.detail)
            return None
        try:
            listings = read_company_list(file.source, data)
        except KbError as error:
            file.fail("corrupt", str(error))
            return None
        if listings is not None:
            file.listings = listings
            return None
        file.fingerprint = hashlib.sha256(data).hexdigest() + repr(options)
        file.stored = stored(file)
        if file.stored is not None:
            return None
        seconds = SECONDS_A_FILE + _SECONDS_A_MEGABYTE * len(data) / 1e6
        return Task(read_file, (file.source, data, options), _weight(file, data), seconds)

    for file, result in in_order(workers, ((file, task_for(file)) for file in files)):
        if isinstance(result, Failure):
            file.fail(result.cause, result.detail)
        elif result:
            file.reports = [each for each in result if isinstance(each, Report)]
            file.problems = [each for each in result if isinstance(each, Problem)]
        yield file
        file.reports = []  # the list of files outlives their text


def _weight(file: File, data: bytes) -> int:
    return len(data) * (8 if file.path.suffix.lower() == ".gz" else 1)


def _printable(path: Path) -> str:
    """A name unzipped from Shift_JIS may not be text at all."""
    return os.fsencode(path).decode(errors="backslashreplace")
