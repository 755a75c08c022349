"""Telling a file's form from its contents, and handing it to that form's reader."""

import re
from collections.abc import Iterable, Iterator

from kb.read import limits
from kb.read.archive import Allowance, Entry, Zip, gunzip
from kb.read.csv_table import find_header, read_csv
from kb.read.edinet import read_edinet_csv, read_xbrl
from kb.read.files import check_supported
from kb.read.html import read_html
from kb.read.json_lines import read_json_lines
from kb.read.pdf import read_pdf
from kb.read.plain import read_plain
from kb.read.report import Problem, ReadOptions, Report, Unreadable
from kb.read.tdnet import read_tdnet
from kb.text.encoding import decode

Outcome = Report | Problem

_XBRL = re.compile(rb"(\xef\xbb\xbf)?<\?xml[^>]{0,99}>\s{0,99}<(\w{1,20}:)?xbrl\s")
_HTML = re.compile(r"<(!doctype html|html|head|body|div|p)[\s>]", re.IGNORECASE)
_JSON = re.compile(r'\[?\s*\{\s*["}]')


def read(source: str, data: bytes, options: ReadOptions) -> list[Outcome]:
    found = _attempt(source, _read(source, source, data, options, Allowance(), depth=0))
    return found or [Problem(source, "no narrative", "it holds no filing and no row of text")]


def _attempt(source: str, outcomes: Iterable[Outcome]) -> list[Outcome]:
    found: list[Outcome] = []
    try:
        found.extend(outcomes)
    except Unreadable as error:
        found.append(error.problem(source))
    except Exception as error:  # a fault of ours, or of a library, must cost one filing only
        found.append(Problem(source, "reader fault", f"{type(error).__name__}: {str(error)[:200]}"))
    return found


def _read(
    source: str, name: str, data: bytes, options: ReadOptions, allowance: Allowance, depth: int
) -> Iterator[Outcome]:
    name = name.lower()
    limits.check_size(len(data), limits.largest(name), "the file")
    is_zip, is_gzip = data.startswith((b"PK\x03\x04", b"PK\x05\x06")), data.startswith(b"\x1f\x8b")
    if (is_zip or is_gzip) and depth == limits.DEEPEST_NESTING:
        raise Unreadable("too large", f"its archives nest deeper than the limit of {limits.DEEPEST_NESTING}")
    if is_zip:
        yield from _read_zip(source, Zip(data, allowance), options, allowance, depth + 1)
    elif is_gzip:
        name = name.removesuffix(".gz")
        data = gunzip(data, limits.largest(name), allowance)
        yield from _read(source, name, data, options, allowance, depth + 1)
    elif data.startswith(b"%PDF-") or (name.endswith(".pdf") and b"%PDF-" in data[:1_024]):
        yield from read_pdf(source, data, options)
    elif not data or data.isspace():
        raise Unreadable("empty", "the file holds nothing")
    elif name.endswith((".pdf", ".zip")):
        raise Unreadable("corrupt", f"it is not a {name[-3:].upper()} file; download it again")
    elif name.endswith(".xbrl") or _XBRL.match(data):
        limits.check_size(len(data), limits.LARGEST_DOCUMENT, "the file")
        yield from read_xbrl(source, data, options)
    else:
        yield from _read_text(source, name, data, options)


def _read_text(source: str, name: str, data: bytes, options: ReadOptions) -> Iterator[Outcome]:
    text = _decoded(data)
    head = text[:4_096].lstrip()
    if _JSON.match(head) or name.endswith((".jsonl", ".ndjson", ".json")):
        return read_json_lines(source, text, options)
    if head.lstrip('"').startswith("要素ID"):
        return read_edinet_csv(source, text, options)
    is_table = name.endswith((".csv", ".tsv", ".tab"))
    if header := find_header(text, fewest_columns=1 if is_table else 2):
        return read_csv(source, text, header, options)
    if is_table:
        raise Unreadable("not a filing", "no header row names a column of text, such as text or 本文")
    limits.check_size(len(data), limits.LARGEST_DOCUMENT, "the file")
    if name.endswith((".htm", ".html", ".xhtml")) or (head.startswith("<") and _HTML.search(head)):
        return read_html(source, text, options)
    return read_plain(source, text, options)


def _decoded(data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeError as error:
        raise Unreadable("garbled", f"{error}; save it as UTF-8") from error


def _read_zip(
    source: str, archive: Zip, options: ReadOptions, allowance: Allowance, depth: int
) -> Iterator[Outcome]:
    for entry in archive.entries:
        place = f"{source}!{entry.name}" if len(archive.entries) > 1 else source
        yield from _attempt(place, _read_entry(place, archive, entry, options, allowance, depth))


def _read_entry(
    source: str, archive: Zip, entry: Entry, options: ReadOptions, allowance: Allowance, depth: int
) -> Iterator[Outcome]:
    if entry.cover:
        narrative = _decoded(archive.read(entry.member)) if entry.member else None
        yield from read_tdnet(source, _decoded(archive.read(entry.cover)), narrative, options)
    elif entry.member:
        check_supported(entry.name)
        yield from _read(source, entry.name, archive.read(entry.member), options, allowance, depth)
