import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.companies import SECTORS, Listing, read_company_list
from kb.errors import KbError

CODE_LIST = """ダウンロード実行日,2026年01月05日現在,件数,4件
ＥＤＩＮＥＴコード,提出者種別,提出者名,提出者業種,証券コード
"E90001","内国法人・組合","株式会社　架空倉庫","倉庫・運輸関連","990A0"

"E90002","内国法人・組合","架空証券株式会社","証券、商品先物取引業",""
"E90003","個人（組合発行者を除く）","架空　個人","個人（組合発行者を除く）",""
"""
LISTINGS = [
    Listing("990A", "E90001", "株式会社 架空倉庫", "倉庫・運輸関連業"),
    Listing("E90002", "E90002", "架空証券株式会社", "証券、商品先物取引業"),
]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(rows):
    """The least that makes an .xlsx file."""
    strings = [cell for row in rows for cell in row if isinstance(cell, str)]

    def cell(value):
        return f'<c t="s"><v>{strings.index(value)}</v></c>' if value in strings else f"<c><v>{value}</v></c>"

    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    sheets = '<sheets><sheet name="a" r:id="a"/></sheets>'
    link = f'<Relationships><Relationship Id="a" Type="{schema}/%s" Target="%s"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link % ("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{schema}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link % ("worksheet", "worksheets/a.xml"),
            "xl/worksheets/a.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
            "xl/sharedStrings.xml": f"<sst>{''.join(f'<si><t>{text}</t></si>' for text in strings)}</sst>",
        }
    )


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig", "utf-16"])
def test_code_list_however_it_was_saved(encoding, separator):
    data = CODE_LIST.replace(",", separator).replace("\n", "\r\n").encode(encoding)
    assert read_company_list("renamed.csv", data) == LISTINGS
    assert read_company_list("renamed.zip", zipped({"EdinetcodeDlInfo.csv": data})) == LISTINGS


def test_jpx_list_leaves_out_funds_and_preferred_shares():
    rows = [
        ["コード", "銘柄名", "33業種区分"],
        [9901, "架空飲料", "食料品"],
        [99015, "架空飲料優先株式", "食料品"],
        [9902, "架空投信", "-"],
        ["990A", "架空倉庫", "倉庫・運輸関連業"],
    ]
    assert read_company_list("data_j.xlsx", workbook(rows)) == [
        Listing("9901", "", "架空飲料", "食料品"),
        Listing("990A", "", "架空倉庫", "倉庫・運輸関連業"),
    ]


@pytest.mark.parametrize(
    "data",
    [
        "コード,銘柄名,33業種区分,本文\n9901,架空飲料,食料品,猛暑で増収。".encode(),
        "提出者業種について説明します。".encode(),
        workbook([["品目", "数量"]]),
        zipped({"EdinetcodeDlInfo.csv": CODE_LIST, "report.pdf": "%PDF"}),
    ],
    ids=["table of texts", "prose", "other workbook", "archive with filings"],
)
def test_other_files_are_left_alone(data):
    assert read_company_list("file", data) is None


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"]), st.binary())
def test_any_bytes_are_left_alone(start, rest):
    assert read_company_list("file", start + rest) is None


def test_a_damaged_list_is_named():
    with pytest.raises(KbError, match=r"data_j\.xls: this list"):
        read_company_list("data_j.xls", b"\xd0\xcf\x11\xe0" + "33業種区分".encode("utf-16-le"))


def test_real_lists_use_the_same_33_sectors(corpus):
    names = ["data_j.xls", "Edinetcode_20231031.zip", "EdinetcodeDlInfo_20260512.csv"]
    for name in names:
        listings = read_company_list(name, (corpus / "reference" / name).read_bytes())
        sectors = {listing.code: listing.sector for listing in listings}
        assert len(sectors) == len(listings) > 3_900
        assert set(sectors.values()) == set(SECTORS)
        assert (sectors["7203"], sectors["9301"]) == ("輸送用機器", "倉庫・運輸関連業")
