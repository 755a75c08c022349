"""A passage as the networks see it: a row of feature ids a unit, where a unit is a word, figure or phrase."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

from kb.extract.learned.arrays import Bools, Ints
from kb.extract.learned.phrases import Join, Phrases
from kb.text.tokens import Passage, Word

FEATURES = 5
WORD, _FIRST_CHARACTER = 0, 1
UNKNOWN = 0
_OTHER, _NUMERAL, _SEPARATOR, _COUNTER = range(4)
_MOST_FEATURES = 24_000
_MOST_CACHED_WORDS = 500_000
# Stands before each sentence. As a window's first unit it is also where "no subject" points.
_OPENING = Word("\n", "", "", "", "", "\n", 0, 0)


@dataclass(frozen=True, slots=True)
class Units:
    """A passage's units. Sentence `n` runs from `openings[n]`, a unit of no width, to `openings[n + 1]`."""

    features: Ints
    starts: Ints
    ends: Ints
    openings: Ints
    sentences: Ints  # each unit's sentence


class Vocabulary:
    """The features and phrases that have an id. Any other is UNKNOWN."""

    def __init__(self, features: list[str], rounds: Iterable[list[Join]] = ()) -> None:
        self._ids = {feature: number for number, feature in enumerate(features, start=UNKNOWN + 1)}
        self._rows = _Rows(self._ids)
        self._rounds: list[Phrases] = []
        for joins in rounds:
            self.add_phrases(joins)

    def __len__(self) -> int:
        return 1 + len(self._ids) + sum(len(phrases.joins) for phrases in self._rounds)

    @classmethod
    def commonest(cls, passages: Iterable[Passage]) -> Self:
        """The vocabulary of the passages' commonest features."""
        counts = Counter(chain.from_iterable(map(_words, passages)))
        features: Counter[str] = Counter()
        for word, count in counts.items():
            features.update(dict.fromkeys(_features(word), count))
        return cls([feature for feature, count in features.most_common(_MOST_FEATURES) if count > 1])

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        content = {"features": list(self._ids), "rounds": [phrases.joins for phrases in self._rounds]}
        path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")

    def add_phrases(self, joins: list[Join]) -> None:
        """Add a round of joins, made after the earlier ones."""
        self._rounds.append(Phrases(joins, first_id=len(self)))

    def units(self, passage: Passage) -> Units:
        """Look up the passage's words, and join those of a figure (1,724億85百万円) or of a phrase."""
        rows = np.frombuffer(b"".join(map(self._rows.__getitem__, _words(passage))), np.int32)
        rows = rows.reshape(-1, FEATURES + 1)
        starts: list[int] = []
        ends: list[int] = []
        openings = []
        for sentence in passage.sentences:
            openings.append(len(starts))
            starts += [sentence.start, *sentence.starts]
            ends += [sentence.start, *sentence.ends]
        lasts = np.flatnonzero(~_figure_goes_on(rows[:, FEATURES]))
        features, kept = self.join_phrases(rows[lasts, :FEATURES])
        lasts = lasts[kept]
        bounds = lasts.searchsorted([*openings, len(rows)])
        return Units(
            features=features,
            starts=np.array(starts, np.int32)[np.append(0, lasts + 1)[:-1]],
            ends=np.array(ends, np.int32)[lasts],
            openings=bounds,
            sentences=np.repeat(np.arange(len(openings), dtype=np.int32), np.diff(bounds)),
        )

    def join_phrases(self, features: Ints) -> tuple[Ints, Ints]:
        """The features with each phrase as one row, and the index of each row's last word."""
        ids: Ints = features[:, WORD]
        firsts = lasts = np.arange(len(ids))
        for phrases in self._rounds:
            ids, first_parts, last_parts = phrases.join(ids)
            firsts, lasts = firsts[first_parts], lasts[last_parts]
        joined = features[lasts]
        joined[:, WORD], joined[:, _FIRST_CHARACTER] = ids, features[firsts, _FIRST_CHARACTER]
        return joined, lasts


class _Rows(dict[Word, bytes]):
    """Each word's feature ids and its part in a figure, packed so that a passage is one `join`."""

    def __init__(self, ids: dict[str, int]) -> None:
        self._ids = ids

    def __missing__(self, word: Word) -> bytes:
        if len(self) > _MOST_CACHED_WORDS:
            self.clear()
        ids = [self._ids.get(feature, UNKNOWN) for feature in _features(word)]
        row = self[word] = np.array([*ids, _part_in_figure(word)], np.int32).tobytes()
        return row


def _words(passage: Passage) -> Iterable[Word]:
    return chain.from_iterable((_OPENING, *sentence.words) for sentence in passage.sentences)


def _features(word: Word) -> tuple[str, ...]:
    surface = "0" if word.surface.isdecimal() else word.surface
    return (
        f"word {surface}",
        f"first {surface[:1]}",
        f"last {surface[-1:]}",
        f"tag {word.pos} {word.subpos} {word.detail}",
        f"form {word.inflection} {'spaced' if word.width > word.length else ''}",
    )


def _part_in_figure(word: Word) -> int:
    if word.surface.isdecimal() or (word.subpos == "数詞" and word.surface.isalpha()):
        return _NUMERAL
    if word.surface in (",", "."):
        return _SEPARATOR
    return _COUNTER if word.surface in ("円", "%", "年", "月", "日") else _OTHER


def _figure_goes_on(parts: Ints) -> Bools:
    numeral = parts == _NUMERAL
    inner = (parts == _SEPARATOR) & np.roll(numeral, 1) & np.roll(numeral, -1)
    joined: Bools = inner | (numeral & np.roll(numeral | inner | (parts == _COUNTER), -1))
    return joined
