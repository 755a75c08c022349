"""Running headers and page numbers."""

import re

from kb.text.normalise import search_key

_PAGE_NUMBER = re.compile(r"[-‐–—―−ー(]?(P\.?)?\d{1,4}(/\d{1,4})?[-‐–—―−ー)]?")
_HEADER = re.compile(
    r"EDINET提出書類|\([EG]\d{5}\)|決算短信[^ぁ-ん]*$|^(訂正)?(有価証券|四半期|半期)報告書$|\(\d\w\d\w\)$"
)
_PROSE = re.compile("[。、「」]|した|して")
_DIGITS = re.compile(r"\d+")
_LONGEST = 120


def running_key(line: str) -> str:
    """What stays the same in a header from page to page; "" for a line that cannot be one."""
    return "" if len(line) > _LONGEST or _PROSE.search(line) else _DIGITS.sub("0", search_key(line))


def looks_running(line: str) -> bool:
    """Whether a line at the edge of a page is a header or a page number by its wording."""
    text = search_key(line) if running_key(line) else ""
    return bool(_PAGE_NUMBER.fullmatch(text) or _HEADER.search(text))
