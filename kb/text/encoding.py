"""Bytes to text."""

from charset_normalizer import from_bytes


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Shift_JIS. Raises UnicodeError for any other bytes."""
    # At its default threshold the library gives up on some sound Shift_JIS files.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1.0).best()
    if best is None:
        raise UnicodeError("it is not text in UTF-8, UTF-16 or Shift_JIS")
    return str(best)
