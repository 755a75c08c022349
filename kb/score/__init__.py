"""Scores, computed in bulk in SQL. Each file builds on the tables of those before it."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import pyarrow as pa

from kb.score.boilerplate import BOILERPLATE
from kb.store.database import Connection, add_views

# Co-occurrence is by far the largest table, so it is worked through in slices of about this many rows.
_CO_OCCURRENCES_A_SLICE = 6_000_000


@contextmanager
def scored(store: Connection) -> Iterator[Connection]:
    """A connection with a view, graph_NAME, for each table of kb.graph.schema."""
    with store.cursor() as scores:
        add_views(scores)
        scores.execute("SET VARIABLE boilerplate = ?", [BOILERPLATE])
        rows = scores.sql("SELECT coalesce(sum(len(cause_ngrams) * len(effect_ngrams)), 0) FROM pairs")
        slices = 1 + rows.fetchall()[0][0] // _CO_OCCURRENCES_A_SLICE
        scores.execute("SET VARIABLE slices = ?::UBIGINT", [slices])
        for stage in ("statements", "keywords", "mentions"):
            _run(scores, stage)
        for number in range(slices):
            scores.execute("SET VARIABLE slice = ?::UBIGINT", [number])
            _run(scores, "co_occurrence")
        _run(scores, "events")
        scores.register("spellings", _spellings(scores))
        for stage in ("links", "names", "pruning", "subjects", "surprise", "graph"):
            _run(scores, stage)
        yield scores


def _run(scores: Connection, stage: str) -> None:
    scores.execute(files("kb.score").joinpath(f"{stage}.sql").read_text(encoding="utf-8"))


def _spellings(scores: Connection) -> pa.Table:
    """The event that each common term means when it is typed as a keyword: 原材料高 is 原材料価格↑."""
    from kb.extract.events import events_of
    from kb.text.tokens import tokenise

    meanings = {}
    for (term,) in scores.execute("SELECT text FROM common_terms").fetchall():
        if len(events := events_of([tokenise(term).words_in((0, len(term)))], "cause")) == 1:
            meanings[term] = events[0].name
    return pa.table(
        {"term": pa.array(meanings, pa.string()), "event": pa.array(meanings.values(), pa.string())}
    )
