"""Words, from MeCab with UniDic."""

import shlex
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from operator import attrgetter, sub
from pathlib import Path
from typing import Any

from kb.text.normalise import PADDING, fold
from kb.text.sentences import Span, split_sentences

# Far past any real sentence: longer runs are flattened tables, and are cut so that cost stays linear.
LONGEST_SENTENCE = 2_000
_MOST_CACHED_WORDS = 500_000


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A word type. Equal words are nearly always one object, so a cache may key on identity."""

    surface: str  # as `fold` spells it
    pos: str  # 名詞, 動詞, 助詞, …
    subpos: str  # 普通名詞, 数詞, 格助詞, …
    detail: str  # サ変可能, 副詞可能, 助数詞, …
    inflection: str  # 連用形-一般, …
    base: str  # the dictionary form
    length: int
    width: int  # the length with the white space before it


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence's words, each with its offsets in the text that the sentence came from."""

    start: int
    end: int
    words: list[Word]
    starts: list[int]
    ends: list[int]

    def words_in(self, span: Span) -> list[Word]:
        """The words that overlap the span."""
        return self.words[bisect_right(self.ends, span[0]) : bisect_left(self.starts, span[1])]


@dataclass(frozen=True, slots=True)
class Passage:
    """A text, tokenised once for every later stage."""

    text: str
    sentences: list[Sentence]

    def sentences_in(self, span: Span) -> list[Sentence]:
        """The sentences that overlap the span."""
        first = bisect_right(self.sentences, span[0], key=attrgetter("end"))
        return self.sentences[first : bisect_left(self.sentences, span[1], key=attrgetter("start"))]

    def words_in(self, span: Span) -> list[Word]:
        """The words that overlap the span."""
        return [word for sentence in self.sentences_in(span) for word in sentence.words_in(span)]


class _Words(dict[str, Word]):
    def __missing__(self, line: str) -> Word:
        if len(self) > _MOST_CACHED_WORDS:
            self.clear()
        spaced, pos, subpos, detail, inflection, base = line.split("\r")
        surface = spaced.lstrip(" " + PADDING)
        word = Word(surface, pos, subpos, detail, inflection, base or surface, len(surface), len(spaced))
        self[line] = word
        return word


_WORDS = _Words()
_LENGTH, _WIDTH = attrgetter("length"), attrgetter("width")


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # One formatted string a sentence is several times faster than a Python object a node.
    known = r"%M\r%f[0]\r%f[1]\r%f[2]\r%f[5]\r%f[10]\n"
    unknown = r"%M\r%f[0]\r%f[1]\r%f[2]\r\r\n"
    folder = Path(unidic_lite.DICDIR)
    arguments = ["-r", str(folder / "mecabrc"), "-d", str(folder), "-O", "", "-F", known, "-U", unknown]
    return fugashi.GenericTagger(shlex.join([*arguments, "-E", "EOS"]))


def tokenise(text: str) -> Passage:
    """Split a text into sentences and words."""
    folded = fold(text)
    sentences = [
        _sentence(folded, start, min(start + LONGEST_SENTENCE, end))
        for first, end in split_sentences(text)
        for start in range(first, end, LONGEST_SENTENCE)
    ]
    return Passage(text, [sentence for sentence in sentences if sentence.words])


def _sentence(folded: str, start: int, end: int) -> Sentence:
    text = folded[start:end]
    words = list(map(_WORDS.__getitem__, _tagger().parse(text).split("\n")[:-1]))
    ends = list(accumulate(map(_WIDTH, words), initial=start))[1:]
    starts = list(map(sub, ends, map(_LENGTH, words)))
    if PADDING in text:
        for index in range(len(ends)):
            while ends[index] < end and folded[ends[index]] == PADDING:
                ends[index] += 1
    return Sentence(start, end, words, starts, ends)
