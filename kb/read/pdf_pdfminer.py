"""Pages from pdfminer.six, the slower alternative."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import islice, product

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTItem, LTPage
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from kb.read import limits
from kb.read.layout import Sheet, Strip
from kb.read.report import Unreadable

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # it warns of much that does no harm


class PdfminerPage:
    def __init__(self, page: LTPage, number: int) -> None:
        self.number, self.width, self.height = number, page.width, page.height
        self._pieces: list[Strip] = []
        self._printed: set[tuple[str, int, int]] = set()
        items = list(_leaves(page))
        self._artwork = [item for item in items if isinstance(item, LTImage | LTCurve)]
        characters = (item for item in items if isinstance(item, LTChar) and not self._is_overprint(item))
        self.text = "".join(map(self._add, characters))

    def artwork(self) -> Iterator[tuple[bool, float]]:
        return ((isinstance(item, LTImage), item.width * item.height) for item in self._artwork)

    def _is_overprint(self, character: LTChar) -> bool:
        """Bold type is sometimes the same character printed again, slightly moved."""
        text, x, y = character.get_text(), round(character.x0 * 2), round(character.y0 * 2)
        printed = any(
            (text, x + right, y + up) in self._printed for right, up in product((-1, 0, 1), repeat=2)
        )
        self._printed.add((text, x, y))
        return printed

    def _add(self, character: LTChar) -> str:
        text = "\ufffd" if character.get_text().startswith("(cid:") else character.get_text()
        last = self._pieces[-1] if self._pieces else None
        if not text.strip():
            if last:
                last.text = last.text.rstrip() + text
            return text
        middle = self.height - (character.y0 + character.y1) / 2
        self._pieces.append(Strip(text, character.x0, character.x1, middle, max(character.height, 1.0)))
        return f"\n{text}" if last and abs(middle - last.middle) > last.em / 2 else text

    def sheet(self) -> Sheet:
        return Sheet(self.number, self.height, map(copy, self._pieces))


def _leaves(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _leaves(child)
    else:
        yield item


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except PDFPasswordIncorrect as error:
        raise Unreadable("encrypted", "it needs a password; save a copy without one") from error
    except Exception as error:  # on a damaged file it raises errors of every built-in type
        raise Unreadable("corrupt", f"it is not a sound PDF: {type(error).__name__}") from error


class PdfminerFile:
    def __init__(self, data: bytes) -> None:
        with _refusing_faults():
            self._pages = list(islice(PDFPage.get_pages(io.BytesIO(data)), limits.MOST_PAGES + 1))
        self.page_count = len(self._pages)
        self._device = PDFPageAggregator(resources := PDFResourceManager())
        self._interpreter = PDFPageInterpreter(resources, self._device)

    def page(self, index: int) -> PdfminerPage:
        with _refusing_faults():
            self._interpreter.process_page(self._pages[index])
            return PdfminerPage(self._device.get_result(), index + 1)

    def bookmarks(self) -> list[tuple[str, int]]:
        return []


@contextmanager
def open_pdf(data: bytes) -> Iterator[PdfminerFile]:
    yield PdfminerFile(data)
