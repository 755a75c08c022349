"""What a worker does. It needs nothing but its arguments, so it may be on another machine."""

import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from kb.errors import KbError
from kb.extract import load_extractor, model_id
from kb.extract.pair import Extractor, Method
from kb.read import read
from kb.read.report import Problem, ReadOptions, Report

T = TypeVar("T")

# PDFium and MeCab must not be shared by threads, and a cluster's worker may run several.
_ONE_AT_A_TIME = threading.Lock()
_extractors: dict[str, Extractor] = {}


@dataclass(frozen=True)
class Model:
    """Names an extractor. A user's own model reaches other machines in `files`."""

    method: Method
    folder: Path | None
    id: str
    files: dict[str, bytes] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, method: Method, folder: Path | None) -> "Model":
        return cls(method, folder, model_id(method, folder))

    def packed(self) -> "Model":
        """The model with its files in it."""
        paths = [path for path in self.folder.iterdir() if path.is_file()] if self.folder else []
        return replace(self, files={path.name: path.read_bytes() for path in paths})

    def extractor(self) -> Extractor:
        """The extractor, loaded once a process."""
        if self.id not in _extractors:
            with tempfile.TemporaryDirectory() as unpacked:
                for name, contents in self.files.items():
                    Path(unpacked, name).write_bytes(contents)
                folder = Path(unpacked) if self.files else self.folder
                if model_id(self.method, folder) != self.id:
                    raise KbError("A worker has another model than this machine; install the same kb on all.")
                _extractors[self.id] = load_extractor(self.method, folder)
        return _extractors[self.id]


def read_file(source: str, data: bytes, options: ReadOptions) -> list[Report | Problem]:
    """The reports in a file."""
    with _ONE_AT_A_TIME:
        return read(source, data, options)


def examine(how: Callable[[Report, Extractor], T], report: Report, model: Model) -> T:
    """Apply an extractor to a report."""
    with _ONE_AT_A_TIME:
        return how(report, model.extractor())


def statements(report: Report, extractor: Extractor) -> list[dict[str, Any]]:
    """A report's pairs as rows."""
    from kb.extract.statements import statement
    from kb.text.tokens import tokenise

    rows = []
    for section in report.sections:
        passage = tokenise(section.text)
        rows += [statement(report, section, passage, pair) for pair in extractor.extract(passage)]
    return rows
