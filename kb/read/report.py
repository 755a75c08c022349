"""What every file form is read into."""

import datetime
from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

PdfReader = Literal["pdfium", "pdfminer"]


@dataclass(frozen=True, slots=True)
class Section:
    """Narrative text, a paragraph a line."""

    name: str  # results, risks, issues or business; a user's table may bring others
    text: str
    pages: tuple[tuple[int, int], ...] = ()  # (offset at which a page starts, its number from 1), ascending

    def page_at(self, offset: int) -> int | None:
        """The page that holds the character, where the form has pages."""
        index = bisect_right(self.pages, offset, key=lambda page: page[0])
        return self.pages[index - 1][1] if index else None


@dataclass(frozen=True, slots=True)
class Report:
    """One filing."""

    id: str  # a table row's own id; otherwise made from the contents, never from the file's name
    code: str  # the four-character securities code, or the EDINET code of an unlisted filer
    company: str
    filed: datetime.date
    kind: str  # summary, notice, annual, half-year, quarterly or text
    source: str  # the file, with the member or line where it holds several filings
    form: str  # pdf, xbrl, html, edinet-csv, text or table
    sections: tuple[Section, ...]
    period: str = ""  # names the period reported on, alike in every form of the filing; empty if unknown
    amended: bool = False  # it is a refiling that replaces an earlier report
    edinet_code: str = ""
    sector: str = ""  # only a user's table gives one
    partial: bool = False  # some of its text could not be read, as the Problem that comes with it says


@dataclass(frozen=True, slots=True)
class Problem:
    """A file, or a part of one, that could not be read."""

    source: str
    cause: str  # scanned, garbled, no narrative, no company, no date, not a filing, corrupt, too large, …
    detail: str  # what was found and what the user can do

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}: {self.detail}"


class Unreadable(Exception):
    """Raised inside the readers; it leaves them as a Problem."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail

    def problem(self, source: str) -> Problem:
        return Problem(source, self.cause, self.detail)


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user says about the files."""

    pdf_reader: PdfReader = "pdfium"
    company: str | None = None  # "CODE" or "CODE NAME"; supplies the company where a file does not say
    date: datetime.date | None = None  # supplies the filing date where a file does not say
    anonymous: bool = False  # read a file that lacks them all the same, with code "" and date.min
