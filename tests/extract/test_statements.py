import datetime

import pytest

from kb.extract.pair import Pair
from kb.extract.statements import statement
from kb.read.report import Report, Section
from kb.text.tokens import tokenise


@pytest.mark.parametrize(
    ("subject", "effect"), [("麦茶は、", "麦茶は、麦茶の需要が増加"), ("(1)麦茶", "(1)麦茶 麦茶の需要が増加")]
)
def test_an_effect_in_two_pieces_does_not_run_together(subject, effect):
    section = Section("results", subject + "猛暑により麦茶の需要が増加")
    report = Report("r", "0101", "架空", datetime.date(2024, 5, 10), "text", "r.txt", "text", (section,))
    at = len(subject)
    pieces = ((0, at), (at + 5, len(section.text)))
    pair = Pair(((at, at + 2),), (at + 2, at + 5), pieces, "B", "positive", "fact")
    assert statement(report, section, tokenise(section.text), pair)["effect"] == effect
