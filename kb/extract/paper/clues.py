"""The clue expressions (手がかり表現): wordings that may mark a cause."""

import re
from dataclasses import dataclass
from enum import Enum

from kb.text.normalise import fold
from kb.text.tokens import Passage, Sentence


class Role(Enum):
    """Where a clue stands, which decides the patterns that it can make."""

    OPENING = "opening"  # この結果、: E
    REASON = "reason"  # 主な要因は…です: C or D
    CLOSING = "closing"  # …によるものです: C or D
    ADNOMINAL = "adnominal"  # 円高による為替差損: A
    CONDITION = "condition"  # 冷夏の場合、減少する可能性があります: A
    CONNECTIVE = "connective"  # 猛暑により増加しました: A or B


@dataclass(frozen=True, slots=True)
class Clue:
    """A clue, without any こと, など or 等 before it in `text`, but with them in its span."""

    start: int
    end: int
    text: str
    role: Role


_THIS = "(?:[こそ]れら?|^以上)"
_END = "(?=[。.]?$)"
_IS = "(?:であります|である|でした|です|でありました|となって(?:おり|い)ます|となりました|だ)"
_ACCOMPANY = "に(?:伴な?|ともな)"
_BECAUSE_OF = "を(?:背景|主因|起因|契機|きっかけ|(?:主な?)?要因)"
_CAUSING = "(?:寄与|貢献|奏功|影響|牽引|けん引|起因)"
_CAUSING_WITH_OBJECT = (
    "影響を(?:及ぼ|およぼ|与え)|[にく]影響[しす]|押し?[上下]げ|もたら|"
    "に(?:つなが|繋が|寄与|貢献)|を(?:牽引|けん引|圧迫|招)"
)
# Earlier roles win where two match at one place.
_WORDINGS = {
    Role.OPENING: [
        "(?:[こそ]の|[こそ]れらの|以上の)結果(?:として)?|^結果(?:として|(?=[、,]))",
        "[こそ]の(?:ため|為|場合(?:には)?)(?![のに])",
        f"{_THIS}(?:により|によって|{_ACCOMPANY}い|を受けて?|のことから)",
        "^(?:(?:したが|従)(?:って|いまして)|よって)",
    ],
    Role.REASON: [
        "(?:[こそ]?の)?(?:主な|主たる)?(?:増加|減少|増減|収入|支出|変動)?(?:要因|理由)(?:は|として(?:は)?)"
    ],
    Role.CLOSING: [
        f"(?:(?:による|に起因する|{_ACCOMPANY}う)もの|ため|から|結果){_IS}{_END}",
        f"が(?:(?:主な?|主たる)?(?:要因|原因)|主因){_IS}{_END}",
        f"(?:によります|による|によっております){_END}",
    ],
    Role.ADNOMINAL: [
        f"による(?!と)|{_ACCOMPANY}う|に起因(?:する|した)|を受けた|に端を発した",
        f"{_BECAUSE_OF}(?:と|に)(?:した|する)",
    ],
    Role.CONDITION: [
        "場合(?:等|など)?(?:には|は|に|も)?(?![がの])|際には|によっては|ば(?=[、,])|(?<=[るす])と(?=[、,])",
    ],
    Role.CONNECTIVE: [
        f"により(?:まして)?|によって|{_ACCOMPANY}(?:い(?:まして)?|って)|に起因して?|に支えられて?",
        f"を受け(?:まして|て)?(?![たるらまてお])|を反映して?(?![たまてお])|{_BECAUSE_OF}(?:として|に)",
        "の?(?:ため|為)(?![のに])|ので(?![あすは])|から(?![のは])|で(?![あすはものし])|の?結果(?:として|(?=[、,]))",
        "[もが]あ(?:り|って)(?![まて])|も(?:加わり|重なり|手伝い)(?!ま)",
        f"[がも](?:大きく)?(?:{_CAUSING}して?|功を奏して?|響いて|響き|要因となり)(?![たまてお])",
        f"[がはも](?=[^がは]{{0,50}}?(?:{_CAUSING_WITH_OBJECT}))",
    ],
}
_CLUE = re.compile(
    "(?:こと|事)?(?:等|など)?(?:"
    + "|".join(f"(?P<{role.value}>{'|'.join(wordings)})" for role, wordings in _WORDINGS.items())
    + ")"
)


def find_clues(passage: Passage, sentence: Sentence) -> list[Clue]:
    """The clues that begin and end at the edges of words, in order and without overlap."""
    text = fold(passage.text[sentence.start : sentence.end])
    word_ends = set(sentence.ends)
    clues: list[Clue] = []
    for start in sentence.starts:
        if clues and start < clues[-1].end:
            continue
        if found := _CLUE.match(text, start - sentence.start):
            role = Role(found.lastgroup)
            if (end := sentence.start + found.end()) in word_ends:
                clues.append(Clue(start, end, found[role.value], role))
    return clues
