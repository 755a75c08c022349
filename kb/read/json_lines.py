"""A table of texts as JSON Lines, or as one JSON array."""

import io
import json
from collections.abc import Iterator

from kb.read.report import Problem, ReadOptions, Report, Unreadable
from kb.read.rows import Row, is_header, read_rows


def read_json_lines(source: str, text: str, options: ReadOptions) -> Iterator[Report | Problem]:
    return read_rows(source, ((number, _row(value)) for number, value in _values(text)), options)


def _values(text: str) -> Iterator[tuple[int, object]]:
    whole = _parsed(text)
    if not isinstance(whole, Unreadable):
        yield from enumerate(whole if isinstance(whole, list) else [whole], 1)
        return
    # Not `splitlines`, which also breaks at characters that JSON strings may hold.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        line = line.strip().lstrip("\ufeff").rstrip(",\x1a")
        if line and not line.startswith(("#", "//", "```")):
            yield number, _parsed(line)


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return Unreadable("bad row", f"it is not JSON ({getattr(error, 'msg', 'too deep or too long')})")


def _row(value: object) -> Row | Unreadable:
    if isinstance(value, Unreadable):
        return value
    if not isinstance(value, dict) or not is_header(value):
        return Unreadable("not a filing", 'it is not a JSON object with "text" or "sections"')
    return value.items()
