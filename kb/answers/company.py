"""One company's profile."""

from kb.answers.company_names import the_company
from kb.answers.filters import WHAT_HAPPENS, Filters, filter_parameters
from kb.answers.statements import statements
from kb.graph.engine import Run
from kb.graph.queries import stored_queries
from kb.rows import Rows


def profile(run: Run, typed: str, limit: int, filters: Filters) -> Rows:
    parameters = filter_parameters(run, filters, kinds=(*WHAT_HAPPENS, "risk"))
    company = the_company(run, typed)
    rows = statements(run, "company_profile", limit, code=company["code"], **parameters)
    blank = dict.fromkeys(rows.columns) | {key: company[key] for key in ("code", "company", "sector")}
    for keyword in stored_queries()["company_keywords"](run, code=company["code"], limit=limit):
        rows.append(blank | {"role": "keyword", "name": keyword["keyword"], "score": keyword["score"]})
    return rows
