"""Zip and gzip files. Members are only ever held in memory; their names are labels, never paths."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from kb.read import limits
from kb.read.files import is_clutter, is_inline_xbrl, is_narrative_attachment
from kb.read.report import Unreadable


@dataclass(slots=True)
class Allowance:
    """What may still be unzipped from one file, however its archives nest."""

    size: int = limits.LARGEST_UNZIPPED

    def spend(self, size: int) -> None:
        self.size -= size
        limits.check_size(limits.LARGEST_UNZIPPED - self.size, limits.LARGEST_UNZIPPED, "its unzipped size")


@dataclass(frozen=True, slots=True)
class Entry:
    """One filing in a zip: a member, a TDnet cover, or both."""

    name: str
    member: zipfile.ZipInfo | None
    cover: zipfile.ZipInfo | None = None


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        ValueError,
        OverflowError,
        RuntimeError,
    ) as error:
        raise Unreadable("corrupt", f"it cannot be unzipped: {error}") from error


def gunzip(data: bytes, limit: int, allowance: Allowance) -> bytes:
    with _refusing_faults(), gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        size = file.seek(limit + 1)  # measured first, since the stated size may lie
        allowance.spend(size)
        limits.check_size(size, limit, "its unzipped size")
        file.seek(0)
        return file.read()


class Zip:
    def __init__(self, data: bytes, allowance: Allowance) -> None:
        with _refusing_faults():
            self._file = zipfile.ZipFile(io.BytesIO(data))
        self.entries = list(self._entries())
        members = (member for entry in self.entries for member in (entry.member, entry.cover) if member)
        allowance.spend(sum(member.file_size for member in members))

    def read(self, member: zipfile.ZipInfo) -> bytes:
        limits.check_size(member.file_size, limits.largest(member.filename), "its unzipped size")
        if member.flag_bits & 1:
            raise Unreadable("encrypted", "it needs a password; unzip it first")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python puts no bound on what the other methods unpack at a time.
            raise Unreadable("unsupported", "it is compressed by a method other than deflate; unzip it first")
        with _refusing_faults(), self._file.open(member) as file:
            return file.read(member.file_size + 1)  # bounded, since the stated size may lie

    def _entries(self) -> Iterator[Entry]:
        covers: dict[tuple[str, ...], zipfile.ZipInfo] = {}
        members: list[tuple[tuple[str, ...], zipfile.ZipInfo]] = []
        for member in sorted(self._file.infolist(), key=_name):
            parts = tuple(part for part in re.split(r"[/\\]", _name(member)) if part.strip("."))
            if not parts or member.filename.endswith(("/", "\\")) or any(map(is_clutter, parts)):
                continue
            if not is_inline_xbrl(parts[-1]):
                members.append((parts, member))
            elif parts[-1].startswith("tse-"):  # the statements beside it start with a serial number
                covers[parts[:-2] if parts[-2:-1] == ("Summary",) else parts] = member
        for parts, member in members:
            cover = covers.pop(parts[:-2], None) if is_narrative_attachment(parts[-1]) else None
            yield Entry(_name(member), member, cover)
        for cover in covers.values():
            yield Entry(_name(cover), None, cover)


def _name(member: zipfile.ZipInfo) -> str:
    """The member's name, safe to print. Japanese Windows writes it in Shift_JIS without saying so."""
    name = member.filename
    if not member.flag_bits & 0x800 and not name.isascii():
        name = name.encode("cp437", "replace").decode("cp932", "replace")
    return "".join(character if character.isprintable() else " " for character in name)
