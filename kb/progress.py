"""What an ingest tells its caller, during and after."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.read.report import Problem


class Progress:
    """Hears how long work is going. This one says nothing; subclass it to show something."""

    def stage(self, name: str, total: float | None = None) -> None:
        """A stage begins, with this much work if that is known."""

    def advance(self, amount: float) -> None:
        """That much of the stage is done."""

    def problem(self, problem: Problem) -> None:
        """A file, or a part of one, could not be read."""

    def warn(self, message: str) -> None:
        """Something the user should know, though the job goes on."""


@dataclass
class IngestSummary:
    """Counts of reports, unless the name says otherwise."""

    files: int = 0
    added: int = 0
    replaced: int = 0  # refiled, edited, or extracted again by another model
    unchanged: int = 0
    duplicates: int = 0  # stored already in another form, or in a later version
    pairs: int = 0  # extracted in this run
    listings: int = 0  # companies in the lists of companies that were read
    problems: list[Problem] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)  # by stage
