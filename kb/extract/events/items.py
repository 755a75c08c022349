"""What kind of thing an item is."""

import re
from functools import lru_cache

from kb.extract.events.nouns import MOST_CACHED
from kb.extract.events.vocabulary import heads, world
from kb.text.tokens import tokenise

_NAMES = [*world.LEVELS, *world.CONDITIONS]
_KNOWN = re.compile(
    "|".join(f"({pattern})" for pattern in [*world.LEVELS.values(), *world.CONDITIONS.values()])
)
_SPELLINGS = [(re.compile(pattern), spelling) for pattern, spelling in heads.SPELLINGS.items()]
_MEASURE = f"(?:{heads.MARKET}|{heads.TRADE}|{heads.BURDEN})"
_HEAD = re.compile(f"(?:{_MEASURE}|{heads.CONDITION})+$")
_MEASURED = re.compile(f"(?:{_MEASURE}|{heads.ACCOUNT})$")
_CONDITION = re.compile(f"{heads.CONDITION}$")
_BURDEN = re.compile(f"{heads.BURDEN}$")
_GENERIC = re.compile(f"{heads.GENERIC}*+")
_NOT_A_THING = re.compile(f".*(?:{heads.ABSTRACT}|{heads.ACCOUNT}|{heads.BURDEN})|[ぁ-ん]*|[\\dA-Z]")
_SERVICE = re.compile(f"{heads.SERVICE}$")
_SEGMENT = re.compile("(?:関連)?(?:事業部?|部門|セグメント|分野|領域|ビジネス)+$")


@lru_cache(MOST_CACHED)
def known_name(item: str) -> str:
    """The usual name of a thing in the world, or "" if the tables do not hold it."""
    found = _KNOWN.fullmatch(item)
    return _NAMES[found.lastindex - 1] if found and found.lastindex else ""


def is_known(item: str) -> bool:
    return bool(known_name(item))


@lru_cache(MOST_CACHED)
def respell(item: str) -> str:
    """One spelling for each measure: 売上, 売上げ and 売上収益 are 売上高."""
    for pattern, spelling in _SPELLINGS:
        item = pattern.sub(spelling, item, count=1)
    return item


@lru_cache(MOST_CACHED)
def is_condition(item: str) -> bool:
    """Whether it carries its own direction, as 猛暑 and 部品不足 do."""
    name = known_name(item)
    return name in world.CONDITIONS if name else bool(_CONDITION.search(item))


@lru_cache(MOST_CACHED)
def is_measured(item: str) -> bool:
    return bool(_MEASURED.search(item))


@lru_cache(MOST_CACHED)
def is_burden(item: str) -> bool:
    return bool(_BURDEN.search(item))


def is_generic(item: str) -> bool:
    return bool(_GENERIC.fullmatch(item))


@lru_cache(MOST_CACHED)
def split_head(item: str) -> tuple[str, str]:
    """エアコン需要 is the 需要 of エアコン. Either half may be empty."""
    head = _HEAD.search(item)
    return (item[: head.start()], head[0]) if head else (item, "")


@lru_cache(MOST_CACHED)
def is_thing(item: str) -> bool:
    """Whether it could name a product, a service or a market."""
    return not is_generic(item) and not _NOT_A_THING.fullmatch(item)


@lru_cache(MOST_CACHED)
def is_doing(item: str) -> bool:
    """Whether it ends in an action or a quality (育成, 困難) rather than in a thing."""
    words = tokenise(item).words_in((0, len(item)))
    if not words or _SERVICE.search(item):
        return False
    return words[-1].pos == "形状詞" or words[-1].detail.startswith(("サ変", "形状詞", "副詞"))


def without_segment(item: str) -> str:
    return _SEGMENT.sub("", item)
