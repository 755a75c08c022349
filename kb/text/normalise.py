"""One spelling for characters that filers and PDFs write in several ways."""

import re
import unicodedata

# Look-alikes that PDF fonts yield and NFKC leaves alone.
LOOKALIKES = str.maketrans("⻑⻄⻘⺠⻝⻤⻩⻫⻭⻯⻲⻁⻨尐", "長西青民食鬼黄斉歯竜亀虎麦少")

# Fills the place of characters that folding merged into their neighbour (ｶﾞ is ガ).
PADDING = "\t"


class _FoldedCharacters(dict[int, str]):
    def __missing__(self, point: int) -> str:
        character = chr(point).translate(LOOKALIKES)
        if character.isspace() or unicodedata.category(character) in ("Cc", "Cf", "Cs"):
            folded = " "
        elif unicodedata.category(character) == "No":  # ① heads a list item; 1 would read as a figure
            folded = character
        else:
            folded = unicodedata.normalize("NFKC", character)
        self[point] = folded if len(folded) == 1 else character
        return self[point]


_FOLDED = _FoldedCharacters()
_KATAKANA_RUN = re.compile("[ぁ-ゖ]?[ァ-ヶー\u3099\u309a]+")


def fold(text: str) -> str:
    """Even out widths and white space while keeping the length, so offsets still hold."""
    folded = text.translate(_FOLDED)
    if "\u3099" in folded or "\u309a" in folded:
        return _KATAKANA_RUN.sub(_composed, folded)
    return folded


def _composed(run: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", run[0]).ljust(len(run[0]), PADDING)


def search_key(text: str) -> str:
    """The form in which keywords are compared: any width, any case, no white space."""
    return "".join(unicodedata.normalize("NFKC", text).translate(LOOKALIKES).upper().split())
