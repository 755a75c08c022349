"""Pages from PDFium, the default PDF library."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pypdfium2
from pypdfium2 import raw

from kb.read.layout import Sheet, Strip
from kb.read.pdf_fonts import StandInFonts
from kb.read.report import Unreadable

_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_PIECE = re.compile(r"(\S+)[^\S\r\n]*")

StandInFonts().setup()


class PdfiumPage:
    def __init__(self, document: pypdfium2.PdfDocument, index: int) -> None:
        self.number = index + 1
        self._page = document[index]
        self._characters = self._page.get_textpage()
        self.width, self.height = self._page.get_size()
        count = self._characters.count_chars()
        units = (ctypes.c_ushort * (2 * count + 1))()
        length = max(0, raw.FPDFText_GetText(self._characters, 0, count, units) - 1)
        self.text = bytes(units)[: 2 * length].decode("utf-16-le", errors="replace")
        if not len(self.text) == length == count:
            # Rare characters make the text's offsets differ from PDFium's; ask for each in turn.
            points = (raw.FPDFText_GetUnicode(self._characters, at) for at in range(count))
            self.text = "".join(chr(point) if point < 0x110000 else "\ufffd" for point in points)

    def artwork(self) -> Iterator[tuple[bool, float]]:
        for item in self._page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
            left, bottom, right, top = item.get_bounds()
            yield item.type == raw.FPDF_PAGEOBJ_IMAGE, (right - left) * (top - bottom)

    def sheet(self) -> Sheet:
        return Sheet(self.number, self.height, self._pieces())

    def _pieces(self) -> Iterator[Strip]:
        """Runs of text between spaces. Measuring only their end characters is what makes this fast."""
        handle, first, last = self._characters.raw, raw.FS_RECTF(), raw.FS_RECTF()
        turns = self._page.get_rotation() // 90
        bounds = self._page.get_bbox()
        for piece in _PIECE.finditer(self.text):
            raw.FPDFText_GetLooseCharBox(handle, piece.start(), first)
            raw.FPDFText_GetLooseCharBox(handle, piece.end(1) - 1, last)
            left, top, _, bottom = _upright(first, turns, bounds)
            _, last_top, right, last_bottom = _upright(last, turns, bounds)
            if last_bottom - last_top > bottom - top:
                top, bottom = last_top, last_bottom
            text = piece[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
            yield Strip(text, left, max(left, right), (top + bottom) / 2, max(bottom - top, 1.0))


def _upright(box: raw.FS_RECTF, turns: int, page: tuple[float, ...]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom as the page is shown, measured from its top left corner."""
    left, bottom, right, top = page
    if turns == 0:
        return box.left - left, top - box.top, box.right - left, top - box.bottom
    if turns == 1:
        return box.bottom - bottom, box.left - left, box.top - bottom, box.right - left
    if turns == 2:
        return right - box.right, box.bottom - bottom, right - box.left, box.top - bottom
    return top - box.top, right - box.right, top - box.bottom, right - box.left


class PdfiumFile:
    def __init__(self, document: pypdfium2.PdfDocument) -> None:
        self._document = document
        self.page_count = len(document)

    def page(self, index: int) -> PdfiumPage:
        return PdfiumPage(self._document, index)

    def bookmarks(self) -> Iterator[tuple[str, int]]:
        for mark in self._document.get_toc():
            if (place := mark.get_dest()) and (index := place.get_index()) is not None:
                with suppress(UnicodeError):
                    yield mark.get_title(), index


@contextmanager
def open_pdf(data: bytes) -> Iterator[PdfiumFile]:
    with _LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                yield PdfiumFile(document)
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise Unreadable("encrypted", "it needs a password; save a copy without one") from error
            raise Unreadable("corrupt", f"it is not a sound PDF: {error}") from error
