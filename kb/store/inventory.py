"""What the store holds, and taking things out of it."""

from typing import Any

from kb.errors import NotFound
from kb.rows import Rows
from kb.store.database import Connection, mark_changed, transaction
from kb.text.normalise import search_key

REPORT_TABLES = ("sections", "pairs", "terms")
PAIRS = """
SELECT p.id, report, code, c.name AS company, c.sector, f.filed::VARCHAR AS filed, section, page,
       cause, clue, effect, pattern, impact, p.kind, confidence,
       array_to_string([e.name FOR e IN cause_events IF e.role <> 'empty'], '; ') AS cause_events,
       array_to_string([e.name FOR e IN effect_events IF e.role <> 'empty'], '; ') AS effect_events,
       sentence, source, model
FROM pairs p JOIN filings f ON f.id = report JOIN companies c USING (code)
ORDER BY code, filed, report, section, clue_span, p.id
"""


def reports(store: Connection) -> Rows:
    """Every stored report."""
    return _rows(
        store,
        """SELECT id, source, code, c.name AS company, c.sector, filed::VARCHAR AS filed, kind, pairs, model
           FROM filings JOIN companies c USING (code) ORDER BY code, filed, id""",
    )


def totals(store: Connection) -> dict[str, Any]:
    """Counts of what is stored, and the files that could not be read."""
    counts = """
        SELECT (SELECT format FROM meta) AS format, count(*) AS reports, count(DISTINCT code) AS companies,
               coalesce(sum(pairs), 0) AS pairs, min(filed)::VARCHAR AS first, max(filed)::VARCHAR AS last
        FROM filings"""
    return _rows(store, counts)[0] | {
        "models": dict(store.execute("SELECT model, count(*) FROM reports GROUP BY 1 ORDER BY 1").fetchall()),
        "problems": _rows(store, "SELECT source, cause, detail FROM problems ORDER BY ALL"),
    }


def remove(store: Connection, names: list[str]) -> Rows:
    """Take out the reports with these ids, or of the companies with these codes. All or none."""
    ids: set[str] = set()
    for name in names:
        found = store.execute("SELECT id FROM filings WHERE id = ?", [name]).fetchall()
        by_code = """SELECT id FROM filings JOIN companies c USING (code)
                     WHERE $code IN (code, nullif(c.edinet_code, ''))"""
        found = found or store.execute(by_code, {"code": search_key(name)}).fetchall()
        if not found:
            raise NotFound(f"No report has the id, and no company the code, {name!r}. See: kb reports")
        ids.update(report_id for (report_id,) in found)
    stored = reports(store)
    with transaction(store):
        delete_reports(store, sorted(ids))
    return Rows((row for row in stored if row["id"] in ids), stored.columns)


def delete_reports(store: Connection, ids: list[str]) -> None:
    """Take reports out, with all that was found in them. Call it inside a transaction."""
    store.execute("DELETE FROM reports WHERE id IN (SELECT unnest(?))", [ids])
    for table in REPORT_TABLES:
        store.execute(f"DELETE FROM {table} WHERE report IN (SELECT unnest(?))", [ids])
    mark_changed(store)


def _rows(store: Connection, query: str) -> Rows:
    result = store.sql(query)
    return Rows((dict(zip(result.columns, row, strict=True)) for row in result.fetchall()), result.columns)
