"""How much input is accepted. Each limit stands far above real filings; see docs/filings.md."""

from kb.read.report import Unreadable

MEGABYTE = 1_000_000
LARGEST_FILE = 500 * MEGABYTE
LARGEST_DOCUMENT = 100 * MEGABYTE  # one XBRL, HTML or text filing, whose parsed form is many times larger
LARGEST_UNZIPPED = 1_000 * MEGABYTE
DEEPEST_NESTING = 3
MOST_PAGES = 2_000


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Unreadable("too large", f"{what} is over the limit of {limit // MEGABYTE:,} MB")
