"""Pairs as users see them: with their words, their sentence and their page."""

import re
from collections.abc import Iterable
from typing import Any

from kb.extract.pair import Pair
from kb.read.report import Report, Section
from kb.text.sentences import Span
from kb.text.tokens import Passage

_READS_ON = re.compile(r"[ぁ-ん、，\s]$")


def statement(report: Report, section: Section, passage: Passage, pair: Pair) -> dict[str, Any]:
    """A pair as a row. Where it spans sentences, `sentence` runs from the first to the last."""
    spans = [*pair.cause, pair.clue, *pair.effect]
    sentences = passage.sentences_in((min(start for start, _ in spans), max(end for _, end in spans)))
    start, end = sentences[0].start, sentences[-1].end
    return {
        "report": report.id,
        "section": section.name,
        "page": section.page_at(pair.clue[0]),
        "cause": _text(passage, pair.cause),
        "clue": _text(passage, [pair.clue]),
        "effect": _text(passage, pair.effect),
        "sentence": passage.text[start:end],
        "sentence_start": start,
        "cause_spans": [list(span) for span in pair.cause],
        "clue_span": list(pair.clue),
        "effect_spans": [list(span) for span in pair.effect],
        "pattern": pair.pattern,
        "impact": pair.impact,
        "kind": pair.kind,
        "confidence": round(pair.confidence, 3),
    }


def _text(passage: Passage, spans: Iterable[Span]) -> str:
    """The pieces as one text, with a space where no particle ends a piece: 段ボール 段ボールの需要."""
    *first, last = (passage.text[start:end] for start, end in spans)
    return "".join(piece if _READS_ON.search(piece) else piece + " " for piece in first) + last
