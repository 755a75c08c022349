"""Finding filings on the disk. No other module of the package touches it."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from kb.read import limits
from kb.read.report import Problem, Unreadable

_SUFFIXES = re.compile(r"\.(pdf|zip|gz|xbrl|x?html?|txt|text|csv|tsv|tab|jsonl?|ndjson)$", re.IGNORECASE)
_NO_FILING = re.compile(
    r"""^(\.|~\$|__MACOSX$|__pycache__$|(README|LICENSE)(\.|$)|index\.txt$|Thumbs\.db$|AuditDoc$|jpaud-|ifrs-.*xbrl$)
    | ^XbrlSearchDlInfo
    | \.(png|jpe?g|gif|bmp|svg|webp|ico|css|js|xsd|xml|xslt?|md|ini|log|lnk|url)$""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_LIST_COMPANIES = re.compile(r"\.xlsx?$", re.IGNORECASE)  # as JPX's data_j.xls does
_INLINE_XBRL = re.compile(r"[-_]ixbrl\.html?$", re.IGNORECASE)


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name, met in a folder or a zip, is plainly no filing."""
    return bool(_NO_FILING.search(name))


def is_inline_xbrl(name: str) -> bool:
    return bool(_INLINE_XBRL.search(name))


def is_narrative_attachment(name: str) -> bool:
    return name.lower() in ("qualitative.htm", "qualitative.html")


def check_supported(name: str) -> None:
    if not _SUFFIXES.search(name):
        raise Unreadable("unsupported", "kb reads PDF, zip, XBRL, HTML, text, CSV and JSON Lines files")


def find_files(paths: Iterable[Path]) -> Iterator[Path | Problem]:
    """The files to read, each once: those named, and those in the named folders in sorted order."""
    seen: set[Path] = set()
    for path in paths:
        yield from _walk(path, seen)


def _walk(path: Path, seen: set[Path]) -> Iterator[Path | Problem]:
    try:
        if not path.exists():
            yield Problem(str(path), "not found", "there is no such file or folder")
        elif (real := path.resolve()) not in seen:  # which also ends a loop of links
            seen.add(real)
            if path.is_dir():
                for child in sorted(path.iterdir()):
                    # Inline XBRL repeats the instance beside it, or is the cover that `load` adds.
                    if not is_clutter(child.name) and not is_inline_xbrl(child.name):
                        yield from _walk(child, seen)
            else:
                if not (path.is_file() and _MAY_LIST_COMPANIES.search(path.name)):
                    check_supported(path.name if path.is_file() else "")
                yield path
    except Unreadable as error:
        yield error.problem(str(path))
    except OSError as error:
        yield _refused(path, error)


def load(path: Path) -> bytes | Problem:
    """A file's bytes. An unpacked TDnet attachment comes back zipped with the cover that belongs to it."""
    try:
        data = _bytes(path)
        if is_narrative_attachment(path.name) and path.absolute().parent.name == "Attachment":
            covers = sorted(path.absolute().parent.parent.glob("Summary/*-ixbrl.htm"))
            if covers:
                return _zipped(
                    {f"Summary/{covers[0].name}": _bytes(covers[0]), "Attachment/qualitative.htm": data}
                )
        return data
    except Unreadable as error:
        return error.problem(str(path))
    except OSError as error:
        return _refused(path, error)


def _bytes(path: Path) -> bytes:
    limits.check_size(path.stat().st_size, limits.largest(path.name), "the file")
    return path.read_bytes()


def _zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)  # undated, so equal files give equal bytes
    return buffer.getvalue()


def _refused(path: Path, error: OSError) -> Problem:
    return Problem(str(path), "cannot open", error.strerror or str(error))
