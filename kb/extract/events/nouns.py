"""A compound noun, cut into the thing that it names and the moves that follow: 原材料価格+高騰+影響."""

import re
from functools import lru_cache
from typing import NamedTuple

from kb.extract.events.patterns import MOST_CACHED, Rewrites, Suffix
from kb.extract.events.vocabulary import any_of, heads, moves, world
from kb.extract.events.vocabulary.moves import Move

LONGEST_ITEM = 40  # past this it is a flattened table

_AMOUNT = re.compile(heads.AMOUNT)
_NOISE = re.compile(f"{heads.NOISE}++")
_TRAILING_NOISE = Suffix(f"(?:{heads.TRAILING_NOISE}|#)+")
_SPELLED_OUT = Rewrites(moves.SPELLED_OUT)
_LAST_MOVE = Suffix("|".join(f"{any_of(words)}(?P<{move.name}>)" for move, words in moves.NOUN_MOVES.items()))
_UNCUT = Suffix(world.UNCUT)


class Noun(NamedTuple):
    item: str  # empty where the noun is all moves or noise
    moves: tuple[Move, ...] = ()


def read_noun(text: str) -> Noun:
    """Cut a compound, given as `search_key` spells it."""
    return _cut(_AMOUNT.sub("#", text[-2 * LONGEST_ITEM :]))


@lru_cache(MOST_CACHED)
def _cut(text: str) -> Noun:
    if text == "#":
        return Noun("", (Move.NONE,))
    text = _SPELLED_OUT.apply(text)
    found: tuple[Move, ...] = ()
    while True:
        if noise := _TRAILING_NOISE.search(text):
            text = text[: noise.start()]
        last = _LAST_MOVE.search(text)
        if not last or _UNCUT.search(text):
            break
        found = (Move[str(last.lastgroup)], *found)
        text = text[: last.start()]
    item = text.rpartition("#")[2]
    if noise := _NOISE.match(item):
        item = item[noise.end() :]
    return Noun(item if len(item) <= LONGEST_ITEM and any(map(str.isalpha, item)) else "", found)
