"""The edges of spans. A subtree is often too wide or too narrow; these rules follow the labelling guide."""

import re
from collections.abc import Sequence

from kb.extract.paper.clues import Clue
from kb.extract.paper.parse import ROOT, Parse, Phrase

COMMAS = ("、", ",")


def _ending(wordings: str) -> re.Pattern[str]:
    return re.compile(f"(?:{wordings})[、,]?$")


TOPIC = _ending("は|(?:につきまして|について|におきまして|において|で)も")
CONCESSION = _ending("ものの|ながらも|にもかかわらず|(?:した|ます|です|った|れた|いる|ある)が")
_SETTING = _ending("一方で?|反面|に対し|(?:中|なか)で?、|場合(?:には)?、|ことから、|ため、")
_COORDINATED = _ending("や|加え|ほか|こと、|及び|および|または|又は")
_OPENER = _ending(
    "^(?:また|なお|しかし(?:ながら)?|さらに|更に|加えて|特に|ただし|[そこ]のため|結果|"
    "主に|主として|万が?一|今後|従って|したがって|一方で?)"
)
_HEADING_END = re.compile(r"[\]】>〕]$|^[(①-⑳]\d*\)?$|^\(.*\)$")
_FIGURE = re.compile(r"(?:円|\)|[増減][収益加少])と?な(?:り|っ)")
_PARTICLE = _ending("[はもがをにでと]|から|により|比べ|比較し|除き")

AFTER_PREDICATE = re.compile(
    "(?:ものの|(?<=[たすだる])が|"
    "(?<=[たるい])(?:こと|ため|など|等|一方|ほか|場合|結果|ので|中|なか).*)?[、,。. ]*$"
)
AFTER_NOUN = re.compile(
    "(?:など|等)?(?:によ[るり]|によって|に伴[いう]|について|として|といった|から|"
    "[はがをにもでとのやへ])*[、,。. ]*$"
)
COPULA = re.compile("(?:こと)?(?:など|等)?(?:であります|である|です|でした)?[。.]?$")


def cause_start(parse: Parse, last: int, core: int) -> int:
    """The first phrase of the core's subtree and of any list that it closes, past what is no cause."""
    first = parse.subtree_start(last, core)
    while first and _COORDINATED.search(parse.phrases[first - 1].text):
        first = parse.subtree_start(first - 1, first - 1)
    for index in range(first, last):
        text = parse.phrases[index].text
        if CONCESSION.search(text) or _SETTING.search(text) or (TOPIC.search(text) and text.endswith(COMMAS)):
            first = index + 1
    return past_openers(parse, first, last)


def modifier_start(parse: Parse, last: int, core: int) -> int:
    """The same before a noun, where a cause is short: it reaches back over no comma."""
    first = parse.subtree_start(last, core)
    for index in range(first, last):
        if parse.phrases[index].text.endswith(COMMAS) or TOPIC.search(parse.phrases[index].text):
            first = index + 1
    return past_openers(parse, first, last)


def past_openers(parse: Parse, first: int, last: int) -> int:
    """The first of these phrases that is neither a connective nor part of a run-in heading."""
    for index in range(first, last):
        phrase = parse.phrases[index]
        spaced = parse.phrases[index + 1].start > phrase.end + 1
        if spaced or _HEADING_END.search(phrase.text) or (index == first and _OPENER.search(phrase.text)):
            first = index + 1
    return first


def clause_end(parse: Parse, base: int, *, whole: bool) -> int:
    """The phrase that completes the base's clause, or with `whole` every clause up to a concession."""
    phrases = parse.phrases
    last = base
    while (head := phrases[last].head) != ROOT:
        complete = _closes_clause(phrases[last]) and not _gives_figure(phrases[last + 1 : head + 1])
        if not whole and (complete or _ends_a_cause(phrases[last])):
            break
        last = head
    return next((index for index in range(base, last) if CONCESSION.search(phrases[index].text)), last)


def _gives_figure(clause: Sequence[Phrase]) -> bool:
    """As in 増加し、100億円となりました."""
    text = "".join(phrase.text for phrase in clause)
    return bool(_FIGURE.search(text)) and not re.search("によ|に伴|ため|ことから|ものの", text)


def _ends_a_cause(phrase: Phrase) -> bool:
    return bool(re.match("(?:こと|場合)(?!が$|と$|も$|に$)|ため|結果、|一方", phrase.text))


def _closes_clause(phrase: Phrase) -> bool:
    predicate = any(word.pos in ("動詞", "助動詞", "形容詞", "補助記号") for word in phrase.words[:-1])
    return predicate and phrase.text.endswith(COMMAS) and not _PARTICLE.search(phrase.text)


def after(clue: Clue, parse: Parse) -> int:
    """The offset of the first word after the clue."""
    core = parse.at(clue.end - 1)
    phrase = parse.phrases[core]
    if rest := phrase.text[clue.end - phrase.start :].lstrip("、, "):
        return phrase.end - len(rest)
    return parse.phrases[core + 1].start if phrase.head != ROOT else phrase.end


def end_of(parse: Parse, last: int, tail: re.Pattern[str]) -> int:
    """The offset at which this phrase ends, less a tail that may look back into the phrase before."""
    phrase = parse.phrases[last]
    before = parse.phrases[last - 1].text[-1:] if last else ""
    found = tail.search(before + phrase.text, len(before))
    return phrase.start + found.start() - len(before) if found else phrase.end
