"""Write kb/read/stand_in.ttf, a font in which every character is the same box."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

FILE = Path(__file__).parents[1] / "kb/read/stand_in.ttf"
_EM, _ASCENT, _DESCENT = 1000, 880, -120
_GLYPHS = [".notdef", "box"]


def main() -> None:
    # Half an em wide, so that it stays within a half-width character.
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for corner in ((50, 760), (450, 760), (450, 0)):
        pen.lineTo(corner)
    pen.closePath()

    # Of the kinds of character map, only format 13 gives a whole range one glyph.
    characters = CmapSubtable.newSubtable(13)
    characters.platformID, characters.platEncID, characters.language = 3, 10, 0
    characters.cmap = dict.fromkeys(range(0x21, 0x30000), "box")

    font = FontBuilder(_EM)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(_GLYPHS)
    font.setupCharacterMap({})
    font.font["cmap"].tables = [characters]
    font.setupGlyf(dict.fromkeys(_GLYPHS, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(_GLYPHS, (_EM, 50)))
    font.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    font.setupNameTable({"familyName": "Stand-in", "styleName": "Regular"})
    font.setupPost()
    font.save(FILE)


if __name__ == "__main__":
    main()
