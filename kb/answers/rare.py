"""What companies put down to a keyword."""

from kb.answers.filters import Filters, filter_parameters
from kb.answers.keywords import resolve
from kb.answers.statements import statements
from kb.choices import Ranking, require_choice
from kb.graph.engine import Run
from kb.graph.queries import stored_queries
from kb.rows import Rows

_QUERIES = {"surprise": "rare", "paper": "rare_paper", "baseline": "rare_baseline"}


def rare(run: Run, typed: str, ranking: Ranking, limit: int, filters: Filters) -> Rows:
    require_choice("ranking", ranking, Ranking)
    parameters = filter_parameters(run, filters)
    return statements(
        run, _QUERIES[ranking], limit, keyword=resolve(run, typed, as_event=False), **parameters
    )


def timeline(run: Run, typed: str, filters: Filters) -> Rows:
    parameters = filter_parameters(run, filters)
    return stored_queries()["timeline"](run, keyword=resolve(run, typed, as_event=False), **parameters)
