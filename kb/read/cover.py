"""Cover pages: the company, the date, the kind of filing and its period."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from kb.read.dates import YEAR, find_date, find_filing_date, year_number
from kb.read.identity import EDINET_CODE, SECURITIES_CODE, Identity
from kb.read.paragraphs import tidy
from kb.text.normalise import search_key

EDINET_KINDS = {"有価証券報告書": "annual", "四半期報告書": "quarterly", "半期報告書": "half-year"}
_LONGEST_COVER = 4_000  # characters
_LAST_COVER_PAGE = 6  # title pages, contents or a letter may come first

_SUMMARY_TITLE = re.compile(rf"({YEAR})年(?:\(.{{2,6}}\))?(\d{{1,2}})月期(.{{0,45}}?)決算短信")
_SUMMARY_LABEL = re.compile("上場会社名|上場取引所|発行者名|ファンド名|コード番号")
_LETTER = re.compile('各位|(?<![「"])お知らせ(?![」をにでのと])')
_CORRECTION = re.compile("訂正|レビューの完了")
_CODE = re.compile(rf"コード(?:番号|NO)?[^0-9]{{0,12}}?({SECURITIES_CODE})")
_HEADER_CODE = re.compile(rf"\(({SECURITIES_CODE})\){YEAR}年\d{{1,2}}月期")


def _spaced(*labels: str) -> str:
    """A pattern for labels that may be letter-spaced."""
    return "|".join(r"\s{0,9}".join(label) for label in labels)


_NAME = re.compile(
    rf"(?:{_spaced('上場会社名', '発行者名', 'ファンド名', '会社名')})[\s:】]{{0,99}}"
    rf"(\S[^\r\n]{{0,99}}?)[^\S\r\n]*(?:[\r\n【]|$|\(?(?:{_spaced('上場取引所', 'コード', '代表者')}))"
)
_BARE_NAME = re.compile(r"^[^\S\n]*(株式会社[^\s、。]{1,40}|[^\s、。]{1,40}株式会社)[^\S\n]*$", re.MULTILINE)


def find_cover(pages: Iterable[str]) -> tuple[Identity, int] | None:
    """What the first pages say of the filing, and the index of the page that says it."""
    letter: Identity | None = None
    letter_text = ""
    for index, page in enumerate(islice(pages, _LAST_COVER_PAGE)):
        text = unicodedata.normalize("NFKC", page[:_LONGEST_COVER])
        key = search_key(text)
        if "【提出書類】" in key:
            return _edinet_cover(text, key), index
        if "決算短信" in key[:400] and _SUMMARY_LABEL.search(key) and not _LETTER.search(key[:300]):
            summary = _summary_cover(text, key)
            if letter is None:
                return summary, index
            if letter.code in ("", summary.code):  # else it encloses a subsidiary's results
                amended = summary.amended or bool(_CORRECTION.search(letter_text))
                return replace(summary, amended=amended, filed=letter.filed or summary.filed), index
        if index == 0 and ("各位" in key[:400] or (_LETTER.search(key[:400]) and _CODE.search(key))):
            letter, letter_text = Identity("notice", _code(key), "", _name(text), find_filing_date(key)), key
            if "決算短信" not in key:
                break
    return (letter, 0) if letter else None


def edinet_identity(title: str, period: str) -> Identity:
    """The kind and period that the 提出書類 and 事業年度 lines of an EDINET cover give."""
    title = search_key(title)
    kind = next((kind for name, kind in EDINET_KINDS.items() if name in title), "notice")
    end = find_date(search_key(period).partition("至")[2] or search_key(period).partition("から")[2])
    if kind == "notice":
        return Identity(kind)
    return Identity(kind, period=str(end or ""), amended="訂正" in title)


def _edinet_cover(text: str, key: str) -> Identity:
    def entry(label: str) -> str:
        found = re.search(rf"【(?:{label})】([^【]*)", key)
        return found[1] if found else ""

    filer = re.search(rf"\(({EDINET_CODE})\)", key)
    return replace(
        edinet_identity(entry("提出書類"), entry("事業年度|四半期会計期間|中間会計期間")),
        edinet_code=filer[1] if filer else "",
        company=_name(text),
        filed=find_date(entry("提出日")),
    )


def _summary_cover(text: str, key: str) -> Identity:
    period = ""
    if title := _SUMMARY_TITLE.search(key):
        quarter = re.search(r"第([1-5])四半期", title[3])
        part = (
            f"Q{quarter[1]}"
            if quarter
            else "Q2"
            if "中間" in title[3]
            else ""
            if "四半期" in title[3]
            else "FY"
        )
        period = part and f"{year_number(title[1])}-{int(title[2]):02}-{part}"
    filed = find_filing_date(key[key.find("決算短信") :][:400]) or find_filing_date(key)
    amended = bool(_CORRECTION.search(key[: key.find("決算短信") + 60]))
    return Identity("summary", _code(key), "", _name(text), filed, period, amended)


def _code(key: str) -> str:
    found = _CODE.search(key) or _HEADER_CODE.search(key)
    return found[1] if found else ""


def _name(text: str) -> str:
    found = _NAME.search(text) or _BARE_NAME.search(text[:400])
    return company_name(found[1]) if found else ""


def company_name(text: str) -> str:
    """A name spelt alike from every form, without letter-spacing."""
    words = unicodedata.normalize("NFKC", text).split()
    return tidy(("" if all(len(word) == 1 for word in words) else " ").join(words))
