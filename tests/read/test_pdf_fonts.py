import ctypes
from importlib.resources import files

import pypdfium2
from pypdfium2 import raw

from tests.read import samples as s


def test_pdfium_takes_the_stand_in_even_where_the_machine_has_japanese_fonts():
    data = s.pdf(s.summary_pages(), s.HEADER)
    assert s.report("a.pdf", data).sections
    with pypdfium2.PdfDocument(data) as document:
        text = next(document[0].get_objects([raw.FPDF_PAGEOBJ_TEXT]))
        size = ctypes.c_size_t()
        raw.FPDFFont_GetFontData(raw.FPDFTextObj_GetFont(text), None, 0, size)
    assert size.value == len(files("kb.read").joinpath("stand_in.ttf").read_bytes())
