"""Printing. Results go to standard output and all else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from kb.cli.options import OutputFormat
from kb.rows import Row

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PIPED_WIDTH = 10_000  # so that a pipe gets each row on one line
IMPACT_STYLES = {"positive": "green", "negative": "red"}


def plain(value: Any) -> str:
    """A value as one line of text that cannot steer the terminal."""
    if isinstance(value, list):
        return ", ".join(map(plain, value))
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}"
    return "" if value is None else _CONTROL.sub(" ", str(value))


def say(message: str) -> None:
    """Tell the user something that is not a result."""
    print(plain(message), file=sys.stderr)


@cache
def console() -> "Console":
    """Standard output, on which text is never read as markup."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    return Console(markup=False, emoji=False, highlight=False, width=width)


def print_rows(
    rows: Iterable[Row], columns: Sequence[str], format: OutputFormat, shown: Sequence[str] = ()
) -> None:
    """Print every column or, as a table, those that are `shown`."""
    if format == "jsonl":
        for row in rows:
            print(json.dumps(row, ensure_ascii=False, default=str))
    elif format == "csv":
        from kb.export.spreadsheet import write_csv

        write_csv(sys.stdout, columns, ([row.get(column) for column in columns] for row in rows))
    elif listed := list(rows):
        _print_table(listed, shown or columns)


def _print_table(rows: Sequence[Row], columns: Sequence[str]) -> None:
    """A table that folds long cells to the terminal's width and cuts nothing."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        numeric = all(isinstance(row[column], int | float | None) for row in rows)
        short = all(len(plain(row[column])) <= len("2024-05-10") for row in rows)
        table.add_column(
            plain(column), justify="right" if numeric else "left", no_wrap=short, overflow="fold"
        )
    for row in rows:
        cells = [plain(row[column]) for column in columns]
        table.add_row(*(Text(cell, style=IMPACT_STYLES.get(cell, "")) for cell in cells))
    console().print(table)
