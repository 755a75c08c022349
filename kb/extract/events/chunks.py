"""Words, grouped into chunks: a compound noun and the particles and verbs that follow it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from kb.extract.events.comparisons import compared
from kb.extract.events.nouns import Noun, read_noun
from kb.extract.events.patterns import MOST_CACHED, Suffix
from kb.extract.events.vocabulary import grammar
from kb.extract.events.vocabulary.grammar import Ending, Tie
from kb.extract.events.vocabulary.moves import VERB_MOVES, Move
from kb.text.normalise import search_key
from kb.text.tokens import Word

_TIES = [(re.compile(pattern), tie) for pattern, tie in grammar.TIES.items()]
_ENDINGS = [(re.compile(pattern), ending) for pattern, ending in grammar.ENDINGS.items()]
_VERB_MOVES = {verb: move for move, verbs in VERB_MOVES.items() for verb in verbs.split()}
_NO_NEGATION = re.compile(grammar.NO_NEGATION)
_DENIAL, _NEVER = Noun("", (Move.NOT,)), Noun("", (Move.NEVER,))
_NEVER_DONE = re.compile(grammar.NEVER_DONE)
_COMPARED = Suffix("^|[円%人名件台店戸]|利益")
_BOTH_LINES = re.compile("([増減]収)(?:営業|経常)?([増減]益)$")


class Tail(NamedTuple):
    tie: Tie
    ending: Ending
    verbs: tuple[Noun, ...]  # what the predicate adds, as if it were nouns: 伸び悩む is 伸び悩み
    unknown_verb: bool  # the predicate says something that the tables do not hold
    compares: bool = False  # its object is only a yardstick: 帳簿価額を下回る


Chunk = tuple[Noun, Tail]


class _Kind(IntEnum):
    NOUN = auto()
    GRAMMAR = auto()
    GRAMMAR_AFTER_PARTICLE = auto()
    SEPARATOR = auto()  # of digits or of phrases
    OPENING = auto()
    CLOSING = auto()
    IGNORED = auto()


_NOUN, _GRAMMAR, _AFTER_PARTICLE, _SEPARATOR, _OPENING, _CLOSING, _IGNORED = _Kind


def chunks_of(parts: Sequence[Sequence[Word]]) -> list[Chunk]:
    """The chunks of a span. Every part but the last is the subject of the last."""
    chunks: list[Chunk] = []
    for part in parts:
        if chunks and chunks[-1][1].tie in (Tie.AND, Tie.SUCH_AS):
            chunks[-1] = chunks[-1][0], chunks[-1][1]._replace(tie=Tie.TOPIC)
        for noun, tail in _groups(part):
            if noun.endswith("益") and (both := _BOTH_LINES.search(noun)):  # 増収減益
                chunks.append((read_noun(both[1]), _read_tail(())))
                noun = both[2]
            elif noun.endswith("%"):
                noun += compared(noun)
            read = _read_tail(tuple(tail))
            if (
                noun.endswith(grammar.FORESEEING)
                and read.ending is Ending.MODIFIES
                and {_DENIAL, _NEVER} & {*read.verbs}
            ):
                continue
            chunks.append((read_noun(noun), read))
    return chunks


def _groups(words: Sequence[Word]) -> Iterator[tuple[str, list[Word]]]:
    noun = aside = key = ""
    tail: list[Word] = []
    depth = 0
    for word in words:
        last, (kind, key) = key, _read_word(word)
        if kind is _OPENING:
            depth += 1
        elif depth:
            if kind is not _CLOSING:
                aside += key
            elif not (depth := depth - 1):
                # Of all that stands in brackets, only (前期比3%増) tells of the event.
                if not tail and _COMPARED.search(noun):
                    noun += compared(aside)
                aside = ""
        elif key == "「" and not tail and last == "」":  # a list: 「新NISA」「電子帳簿保存法」
            yield noun, tail
            noun = ""
        elif kind is _NOUN or (kind is _AFTER_PARTICLE and not (tail and tail[-1].surface in "をにと")):
            if tail:
                stem = tail.pop().surface if _ends_in_stem(noun, tail) else ""
                yield noun, tail
                noun, tail = stem, []
            noun += key
        elif not tail and _is_part_of_figure(noun, kind, key):
            noun += key
        elif not tail and noun.endswith(grammar.FIRST_HALVES.get(key, ())):
            continue
        elif kind is not _IGNORED and kind is not _CLOSING:
            tail.append(word)
    if noun or tail:
        yield noun, tail


def _is_part_of_figure(noun: str, kind: _Kind, key: str) -> bool:
    """The point of 3.5, or the sign of 前期比△3.5%."""
    if kind is _SEPARATOR:
        return noun[-1:].isdigit()
    return key in "+△▲" and noun.endswith("比")


def _ends_in_stem(noun: str, tail: list[Word]) -> bool:
    """Whether the last verb really opens the next noun: の冷やし(麺), 働き(方)."""
    if tail[-1].inflection != "連用形-一般" or tail[-1].pos != "動詞":
        return False
    return tail[-2].surface in "のや、・" if len(tail) > 1 else not noun


@lru_cache(MOST_CACHED)
def _read_word(word: Word) -> tuple[_Kind, str]:
    key = search_key(word.surface)
    if key in ("(", "[", "【", "<"):
        kind = _OPENING
    elif key in (")", "]", "】", ">"):
        kind = _CLOSING
    elif key in grammar.FORMAL_NOUNS or key in ("、", "・", "/", "。"):
        kind = _GRAMMAR
    elif key in grammar.IGNORED_WORDS or word.pos in ("副詞", "連体詞", "感動詞"):
        kind = _IGNORED
    elif key in (",", "."):
        kind = _SEPARATOR
    elif key in grammar.VERBAL_NOUNS:
        kind = _NOUN
    elif key in grammar.FORMAL_AFTER_PARTICLE:
        kind = _AFTER_PARTICLE
    elif word.pos in ("助詞", "助動詞", "動詞", "形容詞", "接続詞") or word.subpos == "助動詞語幹":
        kind = _GRAMMAR
    else:
        kind = _NOUN if key.isalnum() or key in ("%", "&", "-") else _IGNORED
    return kind, key


@lru_cache(MOST_CACHED)
def _read_tail(words: tuple[Word, ...]) -> Tail:
    if words and words[0].surface in grammar.ET_CETERA:
        tail = _read_tail(words[1:])
        return tail._replace(tie=Tie.SUCH_AS) if len(words) == 1 or tail.tie is Tie.OF else tail
    text = "".join(word.surface for word in words).replace(",", "、")
    tie, length = next((tie, found.end()) for pattern, tie in _TIES if (found := pattern.match(text)))
    ending, end = next(
        ((ending, found.start()) for pattern, ending in _ENDINGS if (found := pattern.search(text, length))),
        (Ending.STATED, len(text)),
    )
    predicate, offset = [], 0
    for word in words:
        if (
            length <= offset <= end
            and word.pos in ("動詞", "形容詞", "助動詞")
            and (offset < end or not length)
        ):
            predicate.append(word)
        offset += word.length
    if not predicate:
        return Tail(tie, Ending.OPEN, (), False)
    if predicate[-1].inflection.startswith(("連体", "終止")) and (
        words[-1] is predicate[-1] or words[-1].surface == "の"
    ):
        ending = Ending.MODIFIES
    elif words[-1].pos == "形容詞" and words[-1].inflection.startswith("連用"):  # 高く(推移した)
        ending = Ending.OPEN
    verbs, unknown = _read_verbs(predicate, negatable=not _NO_NEGATION.search(text))
    if verbs == (_DENIAL,) and _NEVER_DONE.search(text):
        verbs = (_NEVER,)
    return Tail(tie, ending, verbs, unknown, any(word.base in grammar.COMPARING for word in predicate))


def _read_verbs(predicate: list[Word], negatable: bool) -> tuple[tuple[Noun, ...], bool]:
    verbs, unknown = [], False
    for word in predicate:
        if word.base in grammar.NEGATIONS:
            verbs += [_DENIAL] if negatable else []
        elif word.base in _VERB_MOVES:
            verbs.append(Noun("", (_VERB_MOVES[word.base],)))
        elif word.pos != "助動詞" and word.base not in grammar.LIGHT_VERBS:
            unknown = True
    return tuple(verbs), unknown and all(verb == _DENIAL for verb in verbs)
