"""Which nouns a span makes a statement about, leaving out inner causes, concessions and relative clauses."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.extract.events.chunks import Chunk, Tail
from kb.extract.events.items import is_condition, is_measured, known_name, split_head
from kb.extract.events.nouns import Noun
from kb.extract.events.vocabulary.grammar import Ending, Tie
from kb.extract.events.vocabulary.moves import Move

_MOST_SETTING_NOUNS = 3
_EFFECTS_ON = frozenset({Move.AFFECTED, Move.HARMED})  # what they touch comes with に: 業績に影響
_NO_OUTCOME = _EFFECTS_ON | {Move.NONE, Move.SPREADS}

Phrase = tuple[Noun, ...]
"""Nouns joined by の, the head last."""


class Statement(NamedTuple):
    setting: Phrase  # the 飲料 of 飲料は、販売が増加した
    members: tuple[Phrase, ...]
    predicate: Phrase  # said of every member


def statements_in(chunks: Sequence[Chunk]) -> list[Statement]:
    """Read the chunks from left to right."""
    reader = _Reader()
    for index, (noun, tail) in enumerate(chunks, 1):
        reader.read(noun, tail, chunks[index][0] if index < len(chunks) else None)
    reader.state()
    return reader.statements


class _Reader:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.setting: Phrase = ()
        self.topic: tuple[Phrase, ...] = ()  # outlives its clause: 売上高は、…ものの、減少した
        self._forget_clause()

    def _forget_clause(self) -> None:
        self.subject: tuple[Phrase, ...] = ()
        self.owner: Phrase = ()  # the 扇風機 of 扇風機が売上を伸ばした
        self.target: tuple[Phrase, ...] = ()
        self.predicate: Phrase = ()
        self.members: tuple[Phrase, ...] = ()  # the list being read
        self.phrase: Phrase = ()  # its last member so far
        self.interrupted: tuple[Phrase, ...] = ()  # a list that goes on if a relative clause follows
        self.outer = 0  # how many members are safe from being read as an inner cause

    def read(self, noun: Noun, tail: Tail, following: Noun | None) -> None:
        modifies = tail.ending is Ending.MODIFIES and following is not None
        if modifies and self._is_adjective(noun, tail.tie, following):
            self.phrase += () if noun.item else (noun, *tail.verbs)  # 旺盛な需要, 高騰する原材料価格
            return
        if noun.item or noun.moves:
            self.phrase += (noun,)
        tie = self._settle(tail, noun, following)
        self._tie(tie)
        if tail.compares and self.owner and is_measured(self.owner[-1].item):
            self.subject, self.owner = (self.owner,), ()
        if tail.ending is Ending.OPEN:
            self.predicate += tail.verbs
            if tail.tie is Tie.AT and tie is Tie.PREDICATE and following and following.item:
                self.state()
            return
        if modifies and tie in (Tie.OF, Tie.AND, Tie.BESIDES, Tie.CAUSING):
            self.phrase += () if tie is Tie.OF else tail.verbs  # …や高い需要, but not 単価の高い商品
            return
        self.predicate += tail.verbs
        if modifies and following:
            if following.item or not following.moves:
                self._end_relative_clause()
        elif tail.ending is Ending.ALTHOUGH and following:
            self.statements.clear()
            self._forget_clause()
        elif (tail.ending is Ending.BECAUSE and following) or (
            tail.unknown_verb and not (tie is Tie.SUBJECT and is_condition(noun.item))  # 台風が襲った
        ):
            self._forget_clause()
        else:
            self.state()

    def state(self) -> None:
        """Close the clause, or the list that stands in for one."""
        listed = self._take_list()
        if _names_something(listed):
            self._state_subject()
            self._add(listed, ())
        elif subject := self.subject or (self.topic if self.predicate or listed else ()):
            self._add(subject, self.predicate + sum(listed, ()))
        elif self.predicate:
            self._add((self.predicate,), ())
        self._forget_clause()

    def _settle(self, tail: Tail, noun: Noun, following: Noun | None) -> Tie:
        """Decide the ties that depend on the nouns around them."""
        if tail.tie is Tie.SUCH_AS and following and not following.item and self._has_market_for_subject():
            return Tie.ASIDE  # 半導体需要が、中国を中心に減少した
        if tail.tie is Tie.SUCH_AS:  # 台風等の自然災害 is two events, 鋼材等の価格 one
            return Tie.AND if following and following.item and _is_complete((noun,)) else Tie.OF
        if tail.tie in (Tie.CAUSING, Tie.BECAUSE) and not following:
            return Tie.OF  # nothing follows from it here
        if tail.tie is Tie.CAUSING and following and not following.item and following.moves:
            return Tie.OF if _NO_OUTCOME.issuperset(following.moves) else Tie.CAUSING  # 猛暑による影響
        if tail.tie is Tie.AT:  # 好調で、 and 円安で推移, but not 円安で増収
            said = noun.moves and Move.AFFECTED not in noun.moves and not _names_something((self.phrase,))
            return Tie.PREDICATE if said or following == Noun("", (Move.NONE,)) else Tie.BECAUSE
        if tail.tie is Tie.TARGET and noun.moves and tail.ending is not Ending.OPEN:
            return Tie.PREDICATE  # 受注の増加につながった
        return tail.tie

    def _has_market_for_subject(self) -> bool:
        return bool(self.subject) and not self.predicate and all(split_head(self.subject[-1][-1].item))

    def _add(self, members: tuple[Phrase, ...], predicate: Phrase) -> None:
        told = any(statement.members is members for statement in self.statements[-1:])
        if told and all(not noun.item and {*noun.moves} <= {Move.NONE} for noun in predicate):
            return  # 需要は減少すると予想される says one thing
        setting = self.topic[-1] if self.topic and members is not self.topic else ()
        self.statements.append(Statement(self.setting + setting + self.owner, members, predicate))

    def _state_subject(self) -> None:
        if self.subject and (self.predicate or self.subject[-1][-1].moves):
            self._add(self.subject, self.predicate)

    def _tie(self, tie: Tie) -> None:
        if tie is Tie.OF:
            return
        if tie in (Tie.AND, Tie.COMMA):
            self._next_member()
            if tie is Tie.COMMA and self.members and _is_complete(self.members[-1]):
                self.outer = len(self.members)
        elif tie is Tie.BESIDES:
            self.state()
        elif tie is Tie.CAUSING:  # of AによるB、CによるD, B stays; of AやBによるC, only C
            self.members, self.phrase = self.members[: self.outer], ()
            self.outer = len(self.members) + 1
        elif tie is Tie.ASIDE:
            self.members, self.phrase = tuple(member for member in self.members if member[-1].moves), ()
        elif (listed := self._take_list()) and tie not in (Tie.BECAUSE, Tie.ALTHOUGH):
            self._place(listed, tie)

    def _next_member(self) -> None:
        if self.subject and not self.members and self.phrase and not _names_something((self.phrase,)):
            self.state()  # 売上高は3%増、営業利益は…
        elif self.phrase:
            self.members += (self.phrase,)
            self.phrase = ()

    def _place(self, listed: tuple[Phrase, ...], tie: Tie) -> None:
        last = listed[-1]
        if not _names_something(listed):
            if self.target and (not self.subject or not _EFFECTS_ON.isdisjoint(last[-1].moves)):
                self.subject = self.target  # 消費に持ち直しの動き
            self.predicate += last
            return
        self.interrupted += tuple(member for member in listed[:-1] if _is_complete(member))
        if tie is Tie.TARGET and not is_condition(last[-1].item):
            self.target = listed
        elif tie in (Tie.PREDICATE, Tie.TARGET) and self.subject and _is_action(listed):
            self.predicate += last  # 部品が不足した
        else:
            self._state_subject()
            if self.subject and self.subject is not self.topic and not self.predicate:
                self.owner = self.subject[-1]
            if tie in (Tie.TOPIC, Tie.SETTING):
                self.setting += self.topic[-1] if self.topic else ()
                self.setting, self.topic = self.setting[-_MOST_SETTING_NOUNS:], listed
            self.subject, self.predicate = () if tie is Tie.SETTING else listed, ()

    def _is_adjective(self, noun: Noun, tie: Tie, following: Noun | None) -> bool:
        """Whether a predicate before a noun has no subject of its own."""
        if tie is Tie.ADJECTIVE and noun.item:
            return True
        if tie not in (Tie.PREDICATE, Tie.ADJECTIVE) or self.target or not following or not following.item:
            return False
        return bool(
            self.members or self.phrase or not self.subject or self.subject is self.topic or noun.item
        )

    def _end_relative_clause(self) -> None:
        members = self.interrupted + self.members
        subject = self.subject if self.subject is self.topic else ()
        self._forget_clause()
        self.members, self.subject = members, subject

    def _take_list(self) -> tuple[Phrase, ...]:
        listed = (*self.members, self.phrase) if self.phrase else self.members
        self.members = self.phrase = ()
        self.outer = 0
        return listed


def _names_something(listed: tuple[Phrase, ...]) -> bool:
    return any(noun.item for phrase in listed for noun in phrase)


def _is_complete(phrase: Phrase) -> bool:
    return bool(phrase[-1].moves) or is_condition(phrase[-1].item)


def _is_action(listed: tuple[Phrase, ...]) -> bool:
    noun = listed[0][0]
    return len(listed) == len(listed[0]) == 1 and not noun.moves and not known_name(noun.item)
