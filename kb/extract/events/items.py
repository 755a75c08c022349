"""What kind of thing an item is."""

import re
from functools import lru_cache

from kb.extract.events.patterns import MOST_CACHED, Names, Rewrites, Suffix
from kb.extract.events.vocabulary import heads, world
from kb.text.tokens import Word, tokenise

_KNOWN = Names(world.LEVELS | world.CONDITIONS)
_SPELLINGS = Rewrites(heads.SPELLINGS)
_MEASURE = f"{heads.MARKET}|{heads.TRADE}|{heads.BURDEN}"
_HEAD = Suffix(f"(?:{_MEASURE}|{heads.CONDITION})+")
_MEASURED = Suffix(f"{_MEASURE}|{heads.ACCOUNT}")
_CONDITION = Suffix(f"{heads.CONDITION}|{world.HAPPENING}")
_BURDEN = Suffix(heads.BURDEN)
_GAIN = Suffix(heads.GAIN)
_SUM_OF_MONEY = Suffix(f"{heads.INCOME}|{heads.BURDEN}")
_NO_THING = Suffix(
    f"{heads.ABSTRACT}|{heads.ACCOUNT}|{heads.BURDEN}|{world.REGION}|^[ぁ-ん]{{1,2}}|^[各同].{{1,3}}"
    "|[0-9百千万億](?:M[23]|KL|[KMG]WH?)"  # a quantity
)
_COMMODITY = Suffix(world.COMMODITY)
_SERVICE = Suffix(heads.SERVICE)
_GENERIC = re.compile(f"{heads.GENERIC}*+")
_SEGMENT = re.compile(f"{heads.SEGMENT}$")


@lru_cache(MOST_CACHED)
def known_name(item: str) -> str:
    """The usual name of a thing in the world, or "" if the tables do not hold it."""
    return _KNOWN.of(item)


@lru_cache(MOST_CACHED)
def respell(item: str) -> str:
    """One spelling for each measure: 売上, 売上げ and 売上収益 are 売上高."""
    return _SPELLINGS.apply(item)


@lru_cache(MOST_CACHED)
def split_head(item: str) -> tuple[str, str]:
    """エアコン需要 is the 需要 of エアコン. Either half may be empty."""
    head = _HEAD.search(item)
    return (item[: head.start()], head[0]) if head else (item, "")


def without_segment(item: str) -> str:
    return _SEGMENT.sub("", item)


@lru_cache(MOST_CACHED)
def is_condition(item: str) -> bool:
    """Whether it carries its own direction, as 猛暑 and 部品不足 do."""
    name = known_name(item)
    return name in world.CONDITIONS if name else bool(_CONDITION.search(item))


@lru_cache(MOST_CACHED)
def is_measured(item: str) -> bool:
    """Whether it ends in a measure or a line of the accounts."""
    return bool(_MEASURED.search(item))


def is_bare(item: str) -> bool:
    """Whether it is a noun with no measure, and so may borrow one: the 原材料 of 原材料や燃料の価格."""
    return not (is_measured(item) or known_name(item) or is_condition(item))


def is_burden(item: str) -> bool:
    return bool(_BURDEN.search(item))


def is_gain(item: str) -> bool:
    return bool(_GAIN.search(item))


def is_sum_of_money(item: str) -> bool:
    return bool(_SUM_OF_MONEY.search(item))


def is_commodity(item: str) -> bool:
    return bool(_COMMODITY.search(item))


def is_generic(item: str) -> bool:
    return bool(_GENERIC.fullmatch(item))


@lru_cache(MOST_CACHED)
def is_thing(item: str) -> bool:
    """Whether it could name something in particular."""
    if len(item) == 1:
        return item in heads.SHORT_THINGS
    if is_generic(item) or _NO_THING.search(item):
        return False
    word = _last_word(item)
    return word is not None and word.pos != "代名詞" and word.detail != "副詞可能" and not _is_place(word)


@lru_cache(MOST_CACHED)
def is_product(item: str) -> bool:
    """Whether it is a thing that may be bought or sold, as 格付け and シナジー are not."""
    word = _last_word(item)
    return is_thing(item) and word is not None and word.surface not in heads.ABSTRACT_WORDS


@lru_cache(MOST_CACHED)
def is_doing(item: str) -> bool:
    """Whether it ends in an action or a quality (育成, 困難) rather than in a thing."""
    word = _last_word(item)
    if word is None or _SERVICE.search(item):
        return False
    return word.pos == "形状詞" or word.detail.startswith(("サ変", "形状詞", "副詞"))


def _is_place(word: Word) -> bool:
    # The dictionary takes goods in katakana for towns: カイロ.
    return word.detail == "地名" and not "ァ" <= word.surface[0] <= "ヶ"


@lru_cache(MOST_CACHED)
def _last_word(item: str) -> Word | None:
    # Tokenised afresh, so that an event's name alone decides its role and subject.
    sentences = tokenise(item).sentences
    return sentences[-1].words[-1] if sentences else None
