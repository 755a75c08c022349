import re

import pytest

from kb.extract.paper.parse import ROOT, Parse, Phrase
from kb.text.tokens import tokenise


@pytest.fixture(scope="session")
def parsed():
    """A passage and its last sentence's parse, from `猛暑で>2 需要が 増えた。`.

    A phrase modifies the next unless `>N` says otherwise. Its vector row is its index.
    """

    def parsed(notation, before=""):
        pieces = [re.fullmatch(r"(.+?)(?:>(\d+))?", piece).groups() for piece in notation.split()]
        passage = tokenise(before + "".join(text for text, _ in pieces))
        phrases, start = [], len(before)
        for index, (text, head) in enumerate(pieces):
            end = start + len(text)
            head = int(head or index + 1) if index < len(pieces) - 1 else ROOT
            phrases.append(Phrase(start, end, text, passage.words_in((start, end)), head, index))
            start = end
        return passage, Parse(phrases)

    return parsed
