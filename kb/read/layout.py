"""From text placed on pages to lines in reading order, the same under either PDF library.

Pieces on one baseline make a strip, strips that stack make a block (running text or a table's
column), and a strip that reaches its block's right edge is a full line.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from kb.read.margins import looks_running, running_key
from kb.read.paragraphs import MARKER, PUNCTUATION, Line, is_label, tidy

# Distances are in ems, the height of a strip's characters.
_WORD_GAP = 1.3
_MARKER_GAP = 4.0
_LINE_PITCH = 2.9
_RAGGED_EDGE = 1.6
_MARGIN_SHARE = 0.11  # of the page's height, at its top and at its foot
_MOST_COLUMNS = 30  # neighbours looked at, which keeps the cost linear


@dataclass(slots=True)
class Strip:
    """Text on one baseline. `middle` is measured down from the top of the page."""

    text: str
    left: float
    right: float
    middle: float
    em: float
    page: int = 0
    left_wall: float = -inf  # where the nearest text beside it ends or begins
    right_wall: float = inf

    @property
    def has_neighbour(self) -> bool:
        return self.left_wall > -inf or self.right_wall < inf


class Sheet(NamedTuple):
    number: int
    height: float
    pieces: Iterable[Strip]  # in the order drawn: characters, words or whole lines


def read_lines(sheets: Iterable[Sheet]) -> Iterator[Line]:
    """The lines of the pages, without running headers and page numbers."""
    column: list[Strip] = []
    margins: dict[int, float] = {}
    for body in _bodies(sheets):
        _find_walls(body)
        margins[body[0].page] = _right_margin(body, fewest_lines=5)
        # The pages are set end to end, so a page break is a line break like any other.
        shift = column[-1].middle + column[-1].em - body[0].middle if column else 0
        for strip in body:
            strip.middle += shift
        column += body
    usual = _right_margin(column, fewest_lines=1) or max((strip.right for strip in column), default=0)
    margins = {page: margin or usual for page, margin in margins.items()}
    for _, run in sorted(
        (run for block in _blocks(column) for run in block.runs(margins)), key=itemgetter(0)
    ):
        yield from run


def _bodies(sheets: Iterable[Sheet]) -> Iterator[list[Strip]]:
    """Each page's strips, less those in its margins that repeat or read like a header."""
    pages = [[(strip, _margin_key(strip, sheet)) for strip in _strips(sheet)] for sheet in sheets]
    counts = Counter(key for page in pages for key in {key for _, key in page})
    repeated = {key for key, count in counts.items() if count > max(1, len(pages) / 2)}
    for page in pages:
        if body := [
            strip for strip, key in page if not key or not (key in repeated or looks_running(strip.text))
        ]:
            yield body


def _margin_key(strip: Strip, sheet: Sheet) -> tuple[str, int] | None:
    if abs(strip.middle - sheet.height / 2) < (0.5 - _MARGIN_SHARE) * sheet.height:
        return None
    key = running_key(strip.text)
    return (key, round(strip.middle / 10)) if key else None


def _strips(sheet: Sheet) -> list[Strip]:
    """The page's strips, row by row."""
    rows: list[list[Strip]] = []
    for strip in sorted(_merged(sheet.pieces, _WORD_GAP), key=attrgetter("middle")):
        if rows and strip.middle - rows[-1][0].middle < 0.4 * strip.em:
            strip.middle = rows[-1][0].middle
            rows[-1].append(strip)
        else:
            rows.append([strip])
    # Text that was drawn out of turn joins its line only where it touches it.
    strips = [strip for row in rows for strip in _merged(sorted(row, key=attrgetter("left")), 0.3)]
    for strip in strips:
        strip.text, strip.page = tidy(strip.text), sheet.number
    return [strip for strip in strips if strip.text]


def _merged(pieces: Iterable[Strip], widest_gap: float) -> list[Strip]:
    groups: list[tuple[Strip, list[str]]] = []
    for piece in pieces:
        if not groups or not _follows(piece, *groups[-1], widest_gap):
            groups.append((piece, [piece.text]))
            continue
        strip, texts = groups[-1]
        texts.append(piece.text)
        strip.right = max(strip.right, piece.right)
        if piece.em > strip.em:  # not a superscript's measures
            strip.em, strip.middle = piece.em, piece.middle
    for strip, texts in groups:
        strip.text = "".join(texts)
    return [strip for strip, _ in groups]


def _follows(piece: Strip, strip: Strip, texts: list[str], widest_gap: float) -> bool:
    em = max(strip.em, piece.em)
    gap = (piece.left - strip.right) / em
    if abs(piece.middle - strip.middle) > 0.6 * em or piece.left < strip.left or gap < -1.1:
        return False
    return gap < widest_gap or (gap < _MARKER_GAP and is_label("".join(texts[:7])))


def _find_walls(strips: list[Strip]) -> None:
    for index, one in enumerate(strips):
        for other in strips[index + 1 : index + _MOST_COLUMNS]:
            if other.middle - one.middle > one.em:
                break
            first, second = (one, other) if one.left < other.left else (other, one)
            if first.right <= second.left:
                first.right_wall = min(first.right_wall, second.left)
                second.left_wall = max(second.left_wall, first.right)


def _right_margin(strips: list[Strip], fewest_lines: int) -> float:
    """Where the running text wraps, or 0 if there is too little of it to tell."""
    edges = sorted(
        strip.right for strip in strips if len(strip.text) >= 20 and PUNCTUATION.search(strip.text)
    )
    return edges[len(edges) * 4 // 5] if len(edges) >= fewest_lines else 0


class _Block:
    def __init__(self, strip: Strip) -> None:
        self.strips = [strip]
        self.left, self.right = strip.left, strip.right
        self.left_wall, self.right_wall = strip.left_wall, strip.right_wall

    def is_above(self, strip: Strip) -> bool:
        last = self.strips[-1]
        return (
            strip.middle - last.middle > 0.5 * last.em and strip.left < last.right and last.left < strip.right
        )

    def take(self, strip: Strip) -> bool:
        """Add the strip, unless the block would then reach into the text beside it."""
        left, right = min(self.left, strip.left), max(self.right, strip.right)
        left_wall, right_wall = max(self.left_wall, strip.left_wall), min(self.right_wall, strip.right_wall)
        if left < left_wall or right > right_wall:
            return False
        self.strips.append(strip)
        self.left, self.right, self.left_wall, self.right_wall = left, right, left_wall, right_wall
        return True

    def runs(self, margins: dict[int, float]) -> Iterator[tuple[float, list[Line]]]:
        """The block's lines with the height at which they start; a table's column comes cell by cell."""
        is_column = self.left_wall > -inf or self.right_wall < inf
        run: list[Line] = []
        top, last_pitch = 0.0, inf
        neighbours = zip([None, *self.strips], self.strips, [*self.strips[1:], None], strict=False)
        for above, strip, below in neighbours:
            edge = self.right if is_column else margins[strip.page]
            if _wrap_together(above, strip) or _wrap_together(strip, below):
                edge = strip.right
            pitch = below.middle - strip.middle if below and below.page == strip.page else last_pitch
            leaves_cell = is_column and pitch > 1.25 * last_pitch
            full = below is not None and not leaves_cell and _reaches(strip, below, edge)
            top, last_pitch = top if run else strip.middle, pitch
            run.append(Line(strip.text, strip.page, full, strip.has_neighbour, detached=not run))
            if below is None or leaves_cell or (is_column and not full and not below.has_neighbour):
                yield top, run
                run = []


def _wrap_together(upper: Strip | None, lower: Strip | None) -> bool:
    """Whether two lines of prose end flush, as they do in a box or beside a picture."""
    if upper is None or lower is None or abs(upper.right - lower.right) > 0.3 * upper.em:
        return False
    is_prose = PUNCTUATION.search(upper.text + lower.text) and not MARKER.match(lower.text)
    return bool(is_prose) and min(len(upper.text), len(lower.text)) >= 15


def _reaches(strip: Strip, below: Strip, edge: float) -> bool:
    # A Latin word or a figure moves to the next line whole, and leaves a gap of its own width.
    word = next((n for n, character in enumerate(below.text[:30]) if not "!" <= character <= "~"), 0)
    starts_line = strip.left - below.left < 4 * strip.em
    return starts_line and len(strip.text) > 3 and edge - strip.right < (_RAGGED_EDGE + word / 2) * strip.em


def _blocks(strips: Sequence[Strip]) -> list[_Block]:
    blocks: list[_Block] = []
    open_blocks: list[_Block] = []
    for strip in strips:
        open_blocks = [
            block
            for block in open_blocks[-_MOST_COLUMNS:]
            if strip.middle - block.strips[-1].middle < _LINE_PITCH * strip.em
        ]
        above = [block for block in open_blocks if block.is_above(strip)]
        home = next((block for block in reversed(above) if block.take(strip)), None)
        if home is None:
            blocks.append(home := _Block(strip))
        open_blocks = [block for block in open_blocks if block not in above] + [home]
    return blocks
