"""All that the store keeps of one report, in the columns that it keeps it in."""

import hashlib
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

import pyarrow as pa

from kb.extract.events import events_of
from kb.extract.pair import Extractor, Pair
from kb.extract.statements import statement
from kb.read.report import Report
from kb.text.ngrams import noun_ngrams
from kb.text.tokens import Passage, tokenise

# Raise it with any change to tokens, n-grams or events: a later ingest then analyses its files again.
ANALYSIS_VERSION = 4

_TEXT, _NUMBER = pa.string(), pa.int32()
_SPANS = pa.list_(pa.list_(_NUMBER))
_EVENT_FIELDS = ("name", "item", "direction", "role", "subject")
_EVENTS = pa.list_(pa.struct([(field, _TEXT) for field in _EVENT_FIELDS]))
_SECTIONS = pa.schema({"report": _TEXT, "name": _TEXT, "text": _TEXT, "pages": _SPANS})
_TERMS = pa.schema({"report": _TEXT, "term": _TEXT, "count": _NUMBER})
_PAIRS = pa.schema(
    dict.fromkeys(("id", "report", "section", "cause", "clue", "effect", "sentence"), _TEXT)
    | dict.fromkeys(("pattern", "impact", "kind"), _TEXT)
    | {"page": _NUMBER, "sentence_start": _NUMBER, "confidence": pa.float64()}
    | {"cause_spans": _SPANS, "clue_span": pa.list_(_NUMBER), "effect_spans": _SPANS}
    | {"cause_ngrams": pa.list_(_TEXT), "effect_ngrams": pa.list_(_TEXT)}
    | {"cause_events": _EVENTS, "effect_events": _EVENTS}
)


@dataclass(frozen=True)
class Analysis:
    """Rows for the store's tables of the same names."""

    sections: pa.Table
    pairs: pa.Table
    terms: pa.Table


def analyse(report: Report, extractor: Extractor) -> Analysis:
    """Extract a report's pairs and count its terms."""
    pairs: dict[str, dict[str, Any]] = {}
    terms: Counter[str] = Counter()
    for number, section in enumerate(report.sections):
        passage = tokenise(section.text)
        terms.update(chain.from_iterable(noun_ngrams(sentence.words) for sentence in passage.sentences))
        for pair in extractor.extract(passage):
            key = _pair_id(report.id, number, pair)
            pairs[key] = {"id": key} | statement(report, section, passage, pair) | _meaning(passage, pair)
    sections = [(report.id, section.name, section.text, section.pages) for section in report.sections]
    return Analysis(
        pa.table([[row[column] for row in sections] for column in range(4)], schema=_SECTIONS),
        pa.Table.from_pylist(list(pairs.values()), schema=_PAIRS),
        pa.table([pa.repeat(report.id, len(terms)), list(terms), list(terms.values())], schema=_TERMS),
    )


def _pair_id(report_id: str, section: int, pair: Pair) -> str:
    """The same in every build and by every model, and short enough for both engines to keep inline."""
    place = " ".join(map(str, (report_id, section, *chain(*pair.cause, pair.clue, *pair.effect))))
    return b64encode(hashlib.sha256(place.encode()).digest(), b"xy")[:11].decode()


def _meaning(passage: Passage, pair: Pair) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for side in ("cause", "effect"):
        parts = [passage.words_in(span) for span in getattr(pair, side)]
        columns[f"{side}_ngrams"] = list(dict.fromkeys(chain.from_iterable(map(noun_ngrams, parts))))
        events = {event.name: event for event in events_of(parts, side)}
        columns[f"{side}_events"] = [
            (e.name, e.item, e.direction, e.role, e.subject) for e in events.values()
        ]
    return columns
