"""A compound noun, cut into the thing that it names and the moves that follow: 原材料価格+高騰+影響."""

import re
from functools import lru_cache
from typing import NamedTuple

from kb.extract.events.vocabulary import any_of, heads, moves, world
from kb.extract.events.vocabulary.moves import Move

MOST_CACHED = 200_000
LONGEST_NOUN = 40  # past this it is a flattened table

_AMOUNT = re.compile(
    r"[△▲+\-約]?\d[\d,.]*[\d,.十百千万億兆]*(?:円|%|ポイント|PT|倍|米?ドル|件|台|店舗?|名|人|トン|戸|棟|社|[かヶカ]月)[\d銭]*"
)
_NOISE = re.compile(f"^(?:{heads.NOISE})+")
_TRAILING_NOISE = re.compile(f"(?:{heads.TRAILING_NOISE})+$")
_SPELLED_OUT = [(re.compile(short), long) for short, long in moves.SPELLED_OUT.items()]
_LAST_MOVE = re.compile(
    "(?:" + "|".join(f"(?P<{move.name}>{any_of(words)})" for move, words in moves.NOUN_MOVES.items()) + ")$"
)
_UNCUT = re.compile(f"{world.UNCUT}$")


class Noun(NamedTuple):
    item: str  # empty where the noun is all moves or noise
    moves: tuple[Move, ...] = ()


@lru_cache(MOST_CACHED)
def read_noun(text: str) -> Noun:
    """Cut a compound, given as `search_key` spells it."""
    text = _AMOUNT.sub("#", text[-2 * LONGEST_NOUN :])
    for short, long in _SPELLED_OUT:
        text = short.sub(long, text)
    found: list[Move] = []
    while True:
        text = _TRAILING_NOISE.sub("", text.rstrip("#"))
        last = _LAST_MOVE.search(text)
        if not last or _UNCUT.search(text):
            break
        found.insert(0, Move[str(last.lastgroup)])
        text = text[: last.start()]
    item = _NOISE.sub("", text.rpartition("#")[2])
    if len(item) > LONGEST_NOUN or not any(map(str.isalpha, item)):
        item = ""
    return Noun(item, tuple(found))
