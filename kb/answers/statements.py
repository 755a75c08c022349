"""Running a stored query whose rows each quote a statement."""

from typing import Any

from kb.choices import MOST_ANSWERS, require_range
from kb.graph.engine import Run
from kb.graph.queries import stored_queries
from kb.rows import Rows


def statements(run: Run, query: str, limit: int, **parameters: Any) -> Rows:
    """Its rows, with `marks` as the spans of the cause, the clue and the effect within `sentence`."""
    require_range("limit", limit, MOST_ANSWERS)
    rows = stored_queries()[query](run, limit=limit, **parameters)
    for row in rows:
        spans: dict[str, list[list[int]]] = {"cause": [], "clue": [], "effect": []}
        for part, start, end in map(str.split, row["marks"].split(",")):
            spans[part].append([int(start), int(end)])
        row["marks"] = spans
    rows.keyword = parameters.get("keyword", "")
    return rows
