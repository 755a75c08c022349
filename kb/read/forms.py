"""Telling a file's form from its contents, and handing it to that form's reader."""

import gzip
import io
import zlib
from collections.abc import Iterator

from kb.read import limits
from kb.read.json_lines import read_json_lines
from kb.read.report import Problem, ReadOptions, Report, Unreadable
from kb.text.encoding import decode


def read(source: str, data: bytes, options: ReadOptions) -> list[Report | Problem]:
    """The filings in a file's bytes, and what could not be read. `source` names the file in both."""
    try:
        return list(_read(source, data, options))
    except Unreadable as error:
        return [error.problem(source)]


def _read(source: str, data: bytes, options: ReadOptions) -> Iterator[Report | Problem]:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.LARGEST_FILE + 1)
            limits.check_size(len(data), limits.LARGEST_FILE, "its unzipped size")
        text = decode(data)
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        raise Unreadable("corrupt", str(error)) from error
    if not text.lstrip().startswith(("{", "[")):
        raise Unreadable("unsupported", "it is not JSON Lines")
    return read_json_lines(source, text, options)
