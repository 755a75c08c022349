"""Paragraphs: when a line carries on the one before it, judged by the words alone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kb.text.normalise import LOOKALIKES

_NUMBER = "[0-9０-９]{1,2}|[a-zA-Zａ-ｚＡ-Ｚ]|[ivx]{2,4}|[ⅰ-ⅻⅠ-Ⅻ]|[アイウエオカキクケコロハニホヘト]"
MARKER = re.compile(
    rf"""(?P<bracketed>[（(]\s*(?:{_NUMBER})\s*[）)])
    | (?P<numbered>(?:{_NUMBER})(?:[）)]|\.(?![0-9A-Za-z])|．(?![０-９Ａ-Ｚ])))
    | (?P<circled>[①-⒛❶-❿➀-➉㉑-㉟])
    | (?P<bullet>[・･•●○〇◯◎■□◆◇▶►▸➢✓✔\ue000-\uf8ff])
    | (?P<note>[※＊*]|[（(]注[0-9０-９]?[）)])
    | (?P<titled>第?[0-9０-９]{{1,2}}\s*【
        | [＜<【《≪〈〔\[［（(][^。、％%円]{{1,40}}[＞>】》≫〉〕\]］）)]$)""",
    re.VERBOSE,
)
"""What opens a heading or a list item."""

LEADERS = re.compile(r"[…‥⋯]{3}|[・･.．·]{6}")
"""What joins an entry of a table of contents to its page number."""
STOP = re.compile("[。｡]|[ぁ-ん][．.](?![.．])")
_ENDS_SENTENCE = re.compile("(?:[。｡]|[ぁ-ん][．.])$")
PREDICATE = re.compile("(?:ます|ました|です|ません)$")
PUNCTUATION = re.compile("[、，､。｡]")
_CANNOT_OPEN = re.compile(
    "[、。，）)」』％%ーっゃゅょッャュョを]|ま[すし][たてが]|[ぁ-ん]{1,6}。|[はがで]、"
    "|に(?:よ[りるっ]|おい|つい|対し|比べ|伴)|とな[りっる]|とし[てた]"
)
_CANNOT_CLOSE = re.compile("(?:[、，（(「]|[^ぁ-ん](?:[をはがのにと]|により|による|から|及び))$")
_SHORTEST_WRAPPED = 30  # characters; a shorter line with no other sign of going on is a heading
_LONGEST_ASIDE = 6  # lines

_KANGXI = {point: unicodedata.normalize("NFKC", chr(point)) for point in range(0x2F00, 0x2FD6)}
_USUAL_FORMS = _KANGXI | LOOKALIKES | str.maketrans("\u2212\u301c", "－～")
_UNUSUAL_FORM = re.compile("[\u2e80-\u2fdf尐\u2212\u301c]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200d\ufeff\ufffe\ud800-\udfff]")
_SPACES = re.compile(r"[^\S\u3000]+")
_NEEDLESS_SPACE = re.compile(
    "(?<=[\u3000-\u9fff\uff00-\uff20\uff5b-\uffef]) | (?=[\u3000-\u9fff\uff00-\uff20\uff5b-\uffef])"
)
_LATIN_BREAK = re.compile("[A-Za-z,.&] [A-Za-z]")


class Line(NamedTuple):
    text: str
    page: int | None = None
    full: bool = False  # it reaches the right margin, so the next character had to go on a new line
    in_table: bool = False
    detached: bool = False  # it stands apart from the line before, and cannot carry it on


@dataclass(slots=True)
class Paragraph:
    text: str
    in_table: bool = False
    pages: list[tuple[int, int]] = field(default_factory=list)  # as in Section


def tidy(text: str) -> str:
    """Text without the look-alike characters and stray spaces that typesetting leaves in it."""
    if _UNUSUAL_FORM.search(text):
        text = text.translate(_USUAL_FORMS)
    text = text.replace("\xa0\xa0", "\u3000")  # a deliberate gap, as after a heading
    return _NEEDLESS_SPACE.sub("", _SPACES.sub(" ", _INVISIBLE.sub("", text))).strip()


def is_label(text: str) -> bool:
    """Whether the text is a list item's number or bullet and nothing else."""
    return len(text := text.strip()) < 6 and MARKER.fullmatch(text) is not None


def join_lines(lines: Iterable[Line]) -> Iterator[Paragraph]:
    """Paragraphs from tidy, non-empty lines in reading order."""
    held: list[Line] = []
    for line in lines:
        if held and (line.detached or not _carries_on(held, line.text)):
            yield _paragraph(held)
            held = []
        held.append(line)
    if held:
        yield _paragraph(held)


def _carries_on(held: list[Line], following: str) -> bool:
    last = held[-1]
    recent = "".join(line.text for line in held[-_LONGEST_ASIDE:])
    in_aside = max(map(recent.rfind, "（(「『")) > max(map(recent.rfind, "）)」』"))
    if _ENDS_SENTENCE.search(recent[-2:]):
        return in_aside and (last.full or following[0] in "）)」』")
    if LEADERS.search(last.text) or LEADERS.search(following):
        return False
    if _CANNOT_OPEN.match(following):
        return last.full or len(last.text) > 10
    opening = MARKER.match(held[0].text)
    is_prose = PUNCTUATION.search(recent) is not None
    if marker := MARKER.match(following):
        is_next_item = opening is not None and opening.lastgroup == marker.lastgroup
        return last.full and is_prose and not is_next_item and not last.in_table
    if opening and opening.lastgroup == "titled" and len(held) == 1 and last.text[-1] in "】＞>》〉":
        return False
    if last.full:
        return True
    # Filers also break lines by hand, short of the margin.
    if not is_prose or len(recent) <= 10 or PREDICATE.search(recent[-3:]):
        return False
    if in_aside or _CANNOT_CLOSE.search(recent[-4:]):
        return True
    is_heading = opening is not None and not STOP.search(recent) and "は、" not in recent
    return len(recent) >= _SHORTEST_WRAPPED and not is_heading and recent[-1] not in "）)」』】＞>：:"


def _paragraph(lines: list[Line]) -> Paragraph:
    parts: list[str] = []
    pages: list[tuple[int, int]] = []
    length = 0
    for line in lines:
        space = " " if parts and _LATIN_BREAK.match(f"{parts[-1][-1]} {line.text[0]}") else ""
        if line.page and (not pages or pages[-1][1] != line.page):
            pages.append((length + len(space), line.page))
        parts.append(space + line.text)
        length += len(parts[-1])
    return Paragraph("".join(parts), lines[0].in_table, pages)
