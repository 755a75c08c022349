"""Noun n-grams: the terms that keywords, co-occurrence and rarity are counted over."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from kb.text.normalise import search_key
from kb.text.tokens import Word

MOST_NOUNS = 4  # affixes are free, so 新型コロナウイルス感染症 fits
LONGEST_NGRAM = 24
_MOST_CACHED = 300_000

# A word is coded as a mark and its spelling, and a word outside any run as a space, so that
# cutting a sentence into runs is one join and one split.
_NOUN, _UNIT, _PREFIX, _SUFFIX, _NUMBER, _VERB, _STEM = "\1\2\3\4\5\6\7"
# Between Latin letters these join one word: M&A, Wi-Fi, and M&amp;A in a table made from EDINET's CSV.
_JOINTS = ("&", "-")
_JOINED = re.compile(f"(?<=[A-Z])([&-])(?:{_NOUN}AMP )?{_NOUN}(?=[A-Z])|[&-](?:{_NOUN}AMP )?")
_CODED_WORD = re.compile("([\1-\7])([^\1-\7]*)")
_LETTERS = re.compile(r"[^\W\d_]+")

_FORMAL = re.compile(
    "こと|もの|ため|為|等|など|とおり|通り|ところ|うち|ほか|他|なか|もと|はず|わけ|つもり|よう|ごと|毎|ら|さ|"
    "場合|際|以上|以下|以外|以降|以前|以来|未満|程度|当|同|各|本|第|約|当該|上記|下記|前述|後述|及び|並び|"
    "[前当今来同翌昨通][年期月]度?|年度|四半|[上下]半?期|期[末首初中]|年[初末間]|令和|平成|昭和|現在|今後"
)
# The dictionary calls these nouns, but they only ever lean on a neighbour (半+導体, イン+バウンド).
_LEANS_FORWARD = frozenset({"半", "イン", "アウト"})
_LEANS_BACK = frozenset({"禍", "比", "感", "増", "減"})
# A number or a verb is no part of a term, except as the stem of one: 5G, 5類, ゼロコロナ, 働き方.
_STEMMED = re.compile(f"{_NUMBER}(?:[0-9].[A-Z類]|ゼロ.+)|{_VERB}.+{_SUFFIX}方")


def noun_ngrams(words: Sequence[Word]) -> list[str]:
    """The n-grams inside each run of nouns, with repeats, spelled as `search_key` spells them."""
    coded = "".join(map(_code, words))
    if "&" in coded or "-" in coded:
        coded = _JOINED.sub(lambda joint: joint[1] or " ", coded)
    return list(chain.from_iterable(map(_run_ngrams, coded.split())))


@lru_cache(_MOST_CACHED)
def _code(word: Word) -> str:
    key = search_key(word.surface)
    if key in _JOINTS:
        return key
    if word.subpos == "数詞":
        return " " + _NUMBER + (key if key == "ゼロ" or (len(key) == 1 and key.isdecimal()) else "")
    if not _LETTERS.fullmatch(key) or _FORMAL.fullmatch(key):
        return " "
    if word.pos == "動詞" and word.inflection == "連用形-一般":
        return " " + _VERB + key
    if word.pos == "形状詞" and word.subpos == "一般":  # スマート+フォン, 再生+可能+エネルギー, 温暖+化
        return _STEM + key
    if word.pos == "接頭辞" or key in _LEANS_FORWARD:
        return _PREFIX + key
    if word.detail == "助数詞":
        return " "
    if key in _LEANS_BACK or (word.pos == "接尾辞" and word.subpos in ("名詞的", "形状詞的")):
        return _SUFFIX + key
    if word.pos == "名詞" and word.subpos != "助動詞語幹":
        return (_UNIT if word.detail == "助数詞可能" else _NOUN) + key
    return " "


@lru_cache(_MOST_CACHED)
def _run_ngrams(run: str) -> tuple[str, ...]:
    coded: list[tuple[str, str]] = _CODED_WORD.findall(run)
    if _STEMMED.fullmatch("".join(chain(*coded[:2]))):
        coded[0] = _STEM, coded[0][1]
    elif coded[0][0] == _VERB:
        del coded[0]
    elif coded[0][0] == _NUMBER:  # the 円 of 100円 and the 月期 of 3月期 belong to the number
        while coded and coded[0][0] in (_NUMBER, _UNIT, _SUFFIX):
            del coded[0]
    if len(coded) == 1:  # one character is a term only where it stands alone: 米, 卵
        mark, key = coded[0]
        return (
            (key,)
            if (mark == _NOUN or (mark == _UNIT and len(key) > 1)) and len(key) <= LONGEST_NGRAM
            else ()
        )
    return tuple(ngram for start in range(len(coded)) for ngram in _starting_at(coded, start))


def _starting_at(coded: list[tuple[str, str]], start: int) -> Iterator[str]:
    if coded[start][0] == _SUFFIX or (start and coded[start - 1][1] in _LEANS_FORWARD):
        return
    ngram, nouns = "", 0
    for index in range(start, len(coded)):
        mark, key = coded[index]
        ngram += key
        nouns += mark in (_NOUN, _UNIT, _STEM)
        if nouns > MOST_NOUNS or len(ngram) > LONGEST_NGRAM:
            return
        if nouns and mark not in (_PREFIX, _STEM) and len(ngram) > 1:
            yield ngram
