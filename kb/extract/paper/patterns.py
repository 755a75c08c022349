"""Patterns A to E: where the cause and the effect of a clue lie."""

import re
from dataclasses import dataclass

from kb.extract.paper import edges
from kb.extract.paper.clues import Clue, Role
from kb.extract.paper.parse import ROOT, Parse
from kb.text.sentences import Span

_SUBJECT = re.compile("[はがも][、,]?$")
# A topic that only points back to what was said: これは, この増加は, 主な要因は.
_POINTER = re.compile(
    "[こそ](?:れら?は|の)|(?:増加|減少|増減)(?:の$|要因)|主(?:な|たる|因)|主?要因|理由|内訳"
)


@dataclass(frozen=True, slots=True)
class Spans:
    """What a pattern finds."""

    pattern: str
    cause: Span
    effect: tuple[Span, ...]


def apply_patterns(clue: Clue, parse: Parse, previous: Span | None) -> Spans | None:
    """The spans for a clue, given the sentence before, or None where no pattern fits."""
    spans: Spans | None
    match clue.role:
        case Role.OPENING:
            spans = _consequence(clue, parse, previous)
        case Role.CLOSING | Role.REASON:
            spans = _explanation(clue, parse, previous)
        case Role.ADNOMINAL:
            spans = Spans("A", _cause(clue, parse), (_noun_phrase(clue, parse),))
        case Role.CONDITION:
            spans = Spans("A", _cause(clue, parse), (_predicate(clue, parse, whole=True),))
        case Role.CONNECTIVE:
            spans = _connected(clue, parse)
    return spans if spans and all(start < end for start, end in (spans.cause, *spans.effect)) else None


def core_and_base(clue: Clue, parse: Parse) -> tuple[int, int]:
    """The phrase in which the clue ends (核文節), and the one that it modifies (基点文節), or else itself."""
    core = parse.at(clue.end - 1)
    head = parse.phrases[core].head
    return core, core if head == ROOT else head


def _connected(clue: Clue, parse: Parse) -> Spans:
    """A: cause, clue, effect. B: the same, with the effect's subject before the cause."""
    core, base = core_and_base(clue, parse)
    cause, predicate = _cause(clue, parse), _predicate(clue, parse, whole=False)
    if not any(_SUBJECT.search(phrase.text) for phrase in parse.phrases[core + 1 : base]):
        for index in reversed(range(parse.at(cause[0]))):
            topic = parse.phrases[index]
            reaches = topic.head > core or topic.text.endswith(edges.COMMAS)
            if reaches and edges.TOPIC.search(topic.text) and not _POINTER.match(topic.text):
                return Spans("B", cause, (_topic(parse, index), predicate))
    return Spans("A", cause, (predicate,))


def _explanation(clue: Clue, parse: Parse, previous: Span | None) -> Spans | None:
    """C: the sentence's topic is the effect. D: it has none, or only points back to the sentence before."""
    phrases = parse.phrases
    if clue.role is Role.REASON:
        topic = parse.at(clue.end - 1)
        cause = edges.after(clue, parse), edges.end_of(parse, len(phrases) - 1, edges.COPULA)
    else:
        last = parse.at(clue.start - 1)
        topic = next((index for index in range(last) if edges.TOPIC.search(phrases[index].text)), -1)
        conceded = [index for index in range(last) if edges.CONCESSION.search(phrases[index].text)]
        cause = phrases[edges.past_openers(parse, max([topic, *conceded]) + 1, last)].start, clue.start
    if topic >= 0 and (effect := _explained(parse, topic)):
        return Spans("C", cause, (effect,))
    return Spans("D", cause, (previous,)) if previous else None


def _explained(parse: Parse, topic: int) -> Span | None:
    """What a topic names: 増収は as it stands, the 増収 of 増収の主な要因は, and nothing for これは."""
    first = edges.past_openers(parse, parse.subtree_start(topic, topic), topic)
    for index in range(first, topic + 1):
        if _POINTER.match(parse.phrases[index].text):
            if index == first:
                return None
            return parse.phrases[first].start, edges.end_of(parse, index - 1, edges.AFTER_NOUN)
    return _topic(parse, topic)


def _consequence(clue: Clue, parse: Parse, previous: Span | None) -> Spans | None:
    """E: the sentence before is the cause. In mid-sentence (…し、その結果、) the clauses before are: A."""
    effect = (_predicate(clue, parse, whole=True),)
    before = parse.at(clue.start) - 1
    if before > 0 and parse.phrases[before].text.endswith(edges.COMMAS):
        first = edges.cause_start(parse, before, before)
        return Spans("A", (parse.phrases[first].start, parse.phrases[before].end - 1), effect)
    return Spans("E", previous, effect) if previous else None


def _cause(clue: Clue, parse: Parse) -> Span:
    find_start = edges.modifier_start if clue.role is Role.ADNOMINAL else edges.cause_start
    first = find_start(parse, parse.at(clue.start - 1), parse.at(clue.end - 1))
    return parse.phrases[first].start, clue.start


def _predicate(clue: Clue, parse: Parse, *, whole: bool) -> Span:
    last = edges.clause_end(parse, core_and_base(clue, parse)[1], whole=whole)
    return edges.after(clue, parse), edges.end_of(parse, last, edges.AFTER_PREDICATE)


def _noun_phrase(clue: Clue, parse: Parse) -> Span:
    """The base phrase with the nouns that it leads up to (受注の減少), short of a bare の影響."""
    phrases, (_, last) = parse.phrases, core_and_base(clue, parse)
    while (head := phrases[last].head) != ROOT and phrases[last].text.endswith(("の", "な", "・", "及び")):
        if phrases[head].text.startswith("影響"):
            break
        last = head
    return edges.after(clue, parse), edges.end_of(parse, last, edges.AFTER_NOUN)


def _topic(parse: Parse, index: int) -> Span:
    first = edges.past_openers(parse, parse.subtree_start(index, index), index)
    topic = parse.phrases[index]
    return parse.phrases[first].start, topic.end - topic.text.endswith(edges.COMMAS)
