"""How much input is accepted. Each limit stands far above real filings; see docs/filings.md."""

from kb.read.report import Unreadable

MEGABYTE = 1_000_000
LARGEST_FILE = 500 * MEGABYTE
LARGEST_DOCUMENT = 100 * MEGABYTE  # one XBRL, HTML or text filing, whose parsed form is many times larger
LARGEST_UNZIPPED = 1_000 * MEGABYTE
DEEPEST_NESTING = 3
MOST_PAGES = 2_000
MOST_SECTIONS = 1_000  # rows of a table that share one id
MOST_BAD_ROWS = 1_000  # named one by one; the rest are counted


_DOCUMENT_SUFFIXES = (".xbrl", ".htm", ".html", ".xhtml", ".txt", ".text")


def largest(name: str) -> int:
    """The limit on the size of a file of this name, known before any of it is loaded."""
    return LARGEST_DOCUMENT if name.lower().endswith(_DOCUMENT_SUFFIXES) else LARGEST_FILE


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Unreadable("too large", f"{what} is over the limit of {limit // MEGABYTE:,} MB")


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise Unreadable("too large", f"it has more pages than the limit of {MOST_PAGES:,}")
