"""Scores, computed in bulk. Each SQL file builds on the tables of those before it."""

import string
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import pyarrow as pa

from kb.extract.events import event_worded_by
from kb.extract.events.vocabulary.world import CATCH_ALLS, DISASTERS, REGION
from kb.score.boilerplate import BOILERPLATE
from kb.score.learned import MODELS
from kb.score.learned.vectors import WordVectors
from kb.store.database import Connection, add_views

# Co-occurrence is by far the largest table, so it is worked through in slices of about this many rows.
_CO_OCCURRENCES_A_SLICE = 6_000_000
FIRM = 0.1  # the least weight of a link that may be joined to another
_NARROW = string.digits + string.ascii_letters
_VARIABLES = {
    "boilerplate": BOILERPLATE,
    "catch_alls": CATCH_ALLS.split(),
    "firm": FIRM,
    "disasters": DISASTERS,
    "places": f"{REGION}|ウクライナ",
    "narrow": _NARROW,
    "wide": "".join(chr(ord(each) - ord("A") + ord("Ａ")) for each in _NARROW),
}


@contextmanager
def scored(store: Connection) -> Iterator[Connection]:
    """A connection with a view, graph_NAME, for each table of kb.graph.schema."""
    with counted(store) as scores:
        for model in MODELS:
            model.apply(scores)
        _run(scores, "leads_to", "graph")
        yield scores


@contextmanager
def counted(store: Connection) -> Iterator[Connection]:
    """A connection with all that is counted rather than learned."""
    with store.cursor() as scores:
        add_views(scores)
        rows = scores.sql("SELECT coalesce(sum(len(cause_ngrams) * len(effect_ngrams)), 0) FROM pairs")
        slices = 1 + rows.fetchall()[0][0] // _CO_OCCURRENCES_A_SLICE
        scores.execute("SET VARIABLE slices = ?::UBIGINT", [slices])
        for name, value in _VARIABLES.items():
            scores.execute(f"SET VARIABLE {name} = ?", [value])
        scores.register("words", WordVectors.shipped().table())
        _run(scores, "statements", "keywords", "subjects", "mentions")
        for number in range(slices):
            scores.execute("SET VARIABLE slice = ?::UBIGINT", [number])
            _run(scores, "co_occurrence")
        _run(scores, "events")
        scores.register("spellings", _spellings(scores))
        _run(scores, "names", "pruning", "wordings", "links")
        yield scores


def _run(scores: Connection, *stages: str) -> None:
    for stage in stages:
        scores.execute(files("kb.score").joinpath(f"{stage}.sql").read_text(encoding="utf-8"))


def _spellings(scores: Connection) -> pa.Table:
    """The event that each common term means when it is typed as a keyword: 原材料高 is 原材料価格↑."""
    terms = scores.execute("SELECT text FROM common_terms").fetchall()
    meanings = {term: event for (term,) in terms if (event := event_worded_by(term))}
    return pa.table(
        {"term": pa.array(meanings, pa.string()), "event": pa.array(meanings.values(), pa.string())}
    )
