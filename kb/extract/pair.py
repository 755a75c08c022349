"""What an extractor finds."""

from dataclasses import dataclass
from typing import Literal, Protocol

from kb.text.sentences import Span
from kb.text.tokens import Passage

Method = Literal["learned", "paper"]
PATTERNS = ("A", "B", "C", "D", "E")
IMPACTS = ("positive", "negative", "neutral")
KINDS = ("fact", "outlook", "risk", "bookkeeping")


@dataclass(frozen=True, slots=True)
class Pair:
    """One statement that a cause brings about an effect. Spans are offsets into the passage's text."""

    cause: tuple[Span, ...]
    clue: Span
    effect: tuple[Span, ...]  # two parts where the effect's subject stands before the cause
    pattern: str
    impact: str
    kind: str
    confidence: float = 1.0


class Extractor(Protocol):
    """Finds the pairs in a passage, in the order of their clues, the same on every run."""

    def extract(self, passage: Passage) -> list[Pair]: ...
