"""The progress bar, and the knowledge base that reports to it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.cli.driver import import_driver_alone
from kb.cli.output import say
from kb.knowledge_base import KnowledgeBase
from kb.progress import Progress
from kb.settings import setting

if TYPE_CHECKING:
    from kb.read.report import Problem


class TerminalProgress(Progress):
    """A bar on a terminal; a line a stage in a log."""

    def __init__(self) -> None:
        self.failed = False
        self._bar: Any = None

    def stage(self, name: str, total: float | None = None) -> None:
        self.stop()
        if not sys.stderr.isatty():
            return say(f"{name}...")
        from rich.console import Console
        from rich.progress import Progress as Bar

        self._bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=False)
        self._task = self._bar.add_task(name, total=total)
        self._bar.start()

    def advance(self, amount: float) -> None:
        if self._bar:
            self._bar.advance(self._task, amount)

    def problem(self, problem: "Problem") -> None:
        self.failed = True
        say(f"failed: {problem}")

    def warn(self, message: str) -> None:
        say(f"warning: {message}")

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None


@contextmanager
def opened(
    home: Path | None, progress: TerminalProgress | None = None, **options: Any
) -> Iterator[KnowledgeBase]:
    """The knowledge base, with any bar gone by the time that results are printed."""
    progress = progress or TerminalProgress()
    if options.get("neo4j", "environment") and setting("NEO4J_URI"):
        import_driver_alone()
    try:
        with KnowledgeBase(home, progress=progress, **options) as base:
            yield base
    finally:
        progress.stop()
