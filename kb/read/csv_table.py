"""A table of texts as CSV, however a spreadsheet saved it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from kb.read import limits
from kb.read.report import Problem, ReadOptions, Report, Unreadable
from kb.read.rows import Row, column, is_header, read_rows

_SEPARATORS = ",\t;|"
_HEAD = 20_000  # characters searched for the header, since titles and notes may stand above it


def csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str] | Unreadable]]:
    """Each row with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LARGEST_FILE))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, strict=True, skipinitialspace=True
    )
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error:
            where = f", so lines {line} to {reader.line_num} were not read" if reader.line_num > line else ""
            yield line, Unreadable("bad row", f"a quotation mark is not closed or not doubled{where}")


def find_header(text: str, fewest_columns: int) -> tuple[str, int] | None:
    """The separator and the line of the header: the row that names the most known columns."""
    best, found = fewest_columns - 1, None
    for separator in _SEPARATORS:
        for line, cells in islice(csv_rows(text[:_HEAD], separator), 50):
            if (
                isinstance(cells, list)
                and is_header(cells)
                and (known := len(set(map(column, cells)) - {None})) > best
            ):
                best, found = known, (separator, line)
    return found


def read_csv(
    source: str, text: str, header: tuple[str, int], options: ReadOptions
) -> Iterator[Report | Problem]:
    return read_rows(source, _rows(text, *header), options)


def _rows(text: str, separator: str, header_line: int) -> Iterator[tuple[int, Row | Unreadable]]:
    header: list[str] = []
    for line, cells in csv_rows(text, separator):
        if line < header_line:
            continue
        if isinstance(cells, Unreadable):
            yield line, cells
        elif line == header_line:
            header = cells
        elif any(cell.strip() for cell in cells[len(header) :]):
            yield (
                line,
                Unreadable(
                    "bad row", f"it has more cells than the header; quote any text that holds {separator!r}"
                ),
            )
        elif any(cell.strip(" \t\u3000\xa0\x1a`") for cell in cells) and cells != header:
            yield line, zip(header, cells, strict=False)
