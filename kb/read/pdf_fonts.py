"""The font that PDFium gets in place of the machine's own.

Many filings embed no fonts, and PDFium drops a lone character for which it finds no glyph: on a machine
without Japanese fonts, 減収 could come out as 減. The stand-in has a glyph for everything.
"""

import ctypes
from importlib.resources import files
from typing import Any

import pypdfium2
from pypdfium2 import raw

_FONT = files("kb.read").joinpath("stand_in.ttf").read_bytes()
_HANDLE = 1
_EAST_ASIAN = (
    raw.FXFONT_SHIFTJIS_CHARSET,
    raw.FXFONT_GB2312_CHARSET,
    raw.FXFONT_CHINESEBIG5_CHARSET,
    raw.FXFONT_HANGEUL_CHARSET,
)


class StandInFonts(pypdfium2.PdfSysfontBase):  # type: ignore[misc]
    """The callbacks of PDFium's fpdf_sysfontinfo.h. For Western text it has fonts of its own."""

    def EnumFonts(self, *_: Any) -> None:
        pass

    def MapFont(self, _: Any, weight: int, italic: int, charset: int, *rest: Any) -> int | None:
        return _HANDLE if charset in _EAST_ASIAN else None

    def GetFont(self, *_: Any) -> None:
        pass

    def GetFontData(self, _: Any, font: int, table: int, buffer: Any, size: int) -> int:
        if table:  # it asks for one only to learn whether the file is a collection
            return 0
        if size >= len(_FONT):
            ctypes.memmove(buffer, _FONT, len(_FONT))
        return len(_FONT)

    def GetFaceName(self, *_: Any) -> int:
        return 0

    def GetFontCharset(self, *_: Any) -> int:
        return int(raw.FXFONT_SHIFTJIS_CHARSET)

    def DeleteFont(self, *_: Any) -> None:
        pass
