"""Who gains and who is hurt."""

from kb.answers.filters import Filters, filter_parameters
from kb.answers.keywords import resolve
from kb.answers.statements import statements
from kb.choices import MOST_IDEA_HOPS, require_range
from kb.graph.engine import Run
from kb.rows import Rows


def ideas(run: Run, typed: str, hops: int, limit: int, filters: Filters) -> Rows:
    require_range("hops", hops, MOST_IDEA_HOPS)
    parameters = filter_parameters(run, filters)
    rows = statements(
        run, "ideas", limit, keyword=resolve(run, typed, as_event=True), hops=hops, **parameters
    )
    for row in rows:
        row["score"] = round(row["score"], 3)
    return rows
