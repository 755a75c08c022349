"""One company's profile."""

import re
from functools import lru_cache

from kb.answers.filters import WHAT_HAPPENS, Filters, filter_parameters
from kb.answers.keywords import key_of
from kb.answers.statements import statements
from kb.errors import NotFound
from kb.graph.engine import Run
from kb.graph.queries import stored_queries
from kb.rows import Row, Rows
from kb.text.normalise import search_key

_LEGAL_FORM = re.compile(r"株式会社|\(株\)")
_SUGGESTIONS = 8


def profile(run: Run, typed: str, limit: int, filters: Filters) -> Rows:
    parameters = filter_parameters(run, filters, kinds=(*WHAT_HAPPENS, "risk"))
    company = _the_company(run, typed)
    rows = statements(run, "company_profile", limit, code=company["code"], **parameters)
    blank = dict.fromkeys(rows.columns) | {key: company[key] for key in ("code", "company", "sector")}
    for keyword in stored_queries()["company_keywords"](run, code=company["code"], limit=limit):
        rows.append(blank | {"role": "keyword", "name": keyword["keyword"], "score": keyword["score"]})
    return rows


def companies_like(run: Run, typed: str) -> list[Row]:
    """The companies with that code or name; failing any, those whose code starts or whose name holds it."""
    key, companies = _bare(key_of(typed)), stored_queries()["companies"](run)
    exact = [
        c for c in companies if key in (c["code"], c["code"] + "0", c["edinet_code"], _bare(c["company"]))
    ]
    partial = (c for c in companies if c["code"].startswith(key) or key in _bare(c["company"]))
    return (exact or sorted(partial, key=lambda company: len(company["company"]))) if key else []


def _the_company(run: Run, typed: str) -> Row:
    found = companies_like(run, typed)
    if len(found) == 1 and not (typed.isdecimal() and len(typed) < len(found[0]["code"])):
        return found[0]
    close = found or companies_like(run, key_of(typed)[:2])
    message = f"Several companies fit {typed}." if len(found) > 1 else f"No stored company is {typed}."
    raise NotFound(message, [f"{row['code']} {row['company']}" for row in close[:_SUGGESTIONS]])


@lru_cache(50_000)
def _bare(name: str) -> str:
    return _LEGAL_FORM.sub("", search_key(name))
