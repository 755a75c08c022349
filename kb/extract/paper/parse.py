"""A sentence as a tree of phrases (文節), whichever parser made it."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter

from kb.text.tokens import Word

ROOT = -1
NO_VECTOR = -1


@dataclass(frozen=True, slots=True)
class Phrase:
    """A bunsetsu. Offsets are into the passage."""

    start: int
    end: int
    text: str  # as `fold` spells it, without white space at its end
    words: list[Word]
    head: int  # the later phrase that it modifies, or ROOT
    vector: int = NO_VECTOR  # its main word's row among the parser's word vectors


@dataclass(frozen=True, slots=True)
class Parse:
    """The phrases of one sentence, in order. They are referred to by index."""

    phrases: list[Phrase]

    def at(self, offset: int) -> int:
        """The phrase that holds the character."""
        return max(0, bisect_right(self.phrases, offset, key=attrgetter("start")) - 1)

    def modifiers(self, index: int) -> list[int]:
        return [other for other in range(index) if self.phrases[other].head == index]

    def subtree_start(self, first: int, last: int) -> int:
        """Where the unbroken run begins of the phrases that hang from `first` to `last`."""
        while first and self.phrases[first - 1].head <= last:
            first -= 1
        return first
