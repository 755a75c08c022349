"""CSV in which no cell runs as a formula."""

import csv
import json
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

EXCEL_ENCODING = "utf-8-sig"  # without the mark, Excel reads UTF-8 as the system's code page
EXCEL_ROWS = 1_048_576
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    """Write a header and the rows to a stream that leaves line ends alone."""
    writer = csv.writer(stream)
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return (
            "'" + value if value.lstrip().startswith(_FORMULA_STARTS) or value[:1] in ("\t", "\r") else value
        )
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else value
