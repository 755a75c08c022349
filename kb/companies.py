"""Companies and their sectors, from EDINET's code list or JPX's list of listed issues."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from kb.errors import KbError
from kb.read.identity import parse_code
from kb.read.limits import MEGABYTE
from kb.read.rows import is_header
from kb.text.encoding import decode
from kb.text.normalise import search_key

LARGEST_LIST = 50 * MEGABYTE  # the real ones take 1 to 3
_GLANCE = 2_000  # bytes, within which a CSV has its header
_HEADER_ROWS = 5
_XLS, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_XLSX_TEXTS = "xl/sharedStrings.xml"
_LIST_MEMBER = re.compile(r"(^|/)EdinetcodeDlInfo[^/]*\.csv$", re.IGNORECASE)
_EDINET_SECTOR, _JPX_SECTOR = "提出者業種", "33業種区分"
_COLUMNS = {
    "証券コード": "code",
    "コード": "code",
    "EDINETコード": "edinet_code",
    "提出者名": "name",
    "銘柄名": "name",
    _EDINET_SECTOR: "sector",
    _JPX_SECTOR: "sector",
}

SECTORS = (
    *("水産・農林業", "鉱業", "建設業", "食料品", "繊維製品", "パルプ・紙", "化学", "医薬品"),
    *("石油・石炭製品", "ゴム製品", "ガラス・土石製品", "鉄鋼", "非鉄金属", "金属製品", "機械"),
    *("電気機器", "輸送用機器", "精密機器", "その他製品", "電気・ガス業", "陸運業", "海運業", "空運業"),
    *("倉庫・運輸関連業", "情報・通信業", "卸売業", "小売業", "銀行業", "証券、商品先物取引業"),
    *("保険業", "その他金融業", "不動産業", "サービス業"),
)
"""The Tokyo Stock Exchange's 33 sectors, in its spelling."""
_SECTOR_SPELLINGS = {sector: sector for sector in SECTORS} | {"倉庫・運輸関連": "倉庫・運輸関連業"}


@dataclass(frozen=True, slots=True)
class Listing:
    """One company of a list."""

    code: str  # the four-character securities code, else the EDINET code
    edinet_code: str  # empty in JPX's list
    name: str
    sector: str  # one of SECTORS


def read_company_list(name: str, data: bytes) -> list[Listing] | None:
    """The companies that have a sector, or None, at a glance, where the file is no such list."""
    try:
        rows = iter(_rows(data))
        header = next(filter(_is_list_header, islice(rows, _HEADER_ROWS)), None)
        return list(_listings(header, rows)) if header else None
    except (ValueError, csv.Error) as error:
        raise KbError(f"{name}: this list of companies cannot be read: {error}") from None


def _rows(data: bytes) -> Iterable[Sequence[str]]:
    """The file's rows, if it shows a list's heading for sectors."""
    if len(data) > LARGEST_LIST:
        return []
    if data.startswith(_ZIP):
        return _zipped_rows(data)
    if data.startswith(_XLS):
        return _sheet_rows(data) if _JPX_SECTOR.encode("utf-16-le") in data else []
    for heading in (_EDINET_SECTOR, _JPX_SECTOR):
        if any(heading.encode(codec) in data[:_GLANCE] for codec in ("cp932", "utf-8", "utf-16-le")):
            text = decode(data)
            return csv.reader(io.StringIO(text, newline=""), delimiter=max(",\t;", key=text[:_GLANCE].count))
    return []


def _zipped_rows(data: bytes) -> Iterable[Sequence[str]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {info.filename: info for info in archive.infolist() if not info.is_dir()}
            if sum(info.file_size for info in members.values()) > LARGEST_LIST:
                return []
            if _XLSX_TEXTS in members and _JPX_SECTOR.encode() in archive.read(_XLSX_TEXTS):
                return _sheet_rows(data)
            # An archive that holds anything else is left to the readers of filings.
            if len(members) == 1 and _LIST_MEMBER.search(only := next(iter(members))):
                return _rows(archive.read(only))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        pass  # those readers name what is wrong with it
    return []


def _sheet_rows(data: bytes) -> Iterable[Sequence[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = workbook.get_sheet_by_index(0, load_merged_cells=False)
    except CalamineError as error:
        raise ValueError(str(error)) from None
    return ([str(cell) for cell in row] for row in sheet.iter_rows())


def _is_list_header(row: Sequence[str]) -> bool:
    # With a column of text it is a user's table of filings that happens to give sectors.
    return {"code", "name", "sector"} <= set(_columns(row)) and not is_header(row)


def _columns(header: Sequence[str]) -> list[str]:
    return [_COLUMNS.get(search_key(heading), "") for heading in header]


def _listings(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[Listing]:
    columns = _columns(header)
    for row in rows:
        cells = dict(zip(columns, row, strict=False))
        # People, funds and governments have no sector.
        sector = _SECTOR_SPELLINGS.get(search_key(cells.get("sector", "")))
        written = cells.get("code", "").strip().removesuffix(".0")
        edinet_code = parse_code(cells.get("edinet_code", ""))
        code = parse_code(written) or edinet_code
        preferred_share = written[4:] not in ("", "0") and not edinet_code
        if sector and code and not preferred_share:
            yield Listing(code, edinet_code, " ".join(cells.get("name", "").split()), sector)
