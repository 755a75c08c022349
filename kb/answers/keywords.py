"""From what a user types to a keyword that the graph knows."""

from collections import defaultdict
from difflib import SequenceMatcher

from kb.choices import LONGEST_KEYWORD, MOST_ANSWERS, require_range
from kb.errors import NotFound, UsageError
from kb.graph.engine import Run
from kb.graph.queries import stored_queries
from kb.rows import Row, Rows
from kb.text.normalise import search_key

_SUGGESTIONS = 6
_RARE_SPELLING = 20  # a term this many times rarer than its event is only another word for it


def key_of(typed: str) -> str:
    """What was typed, as the graph would spell it."""
    key = search_key(typed[: 2 * LONGEST_KEYWORD].encode(errors="replace").decode()).strip("「」『』\"'")
    if not key or len(typed) > LONGEST_KEYWORD:
        raise UsageError(f"A keyword must have from 1 to {LONGEST_KEYWORD} characters.")
    return key


def resolve(run: Run, typed: str, *, as_event: bool) -> str:
    """The keyword as typed if the graph has it; otherwise the event that it words (記録的な猛暑 is 猛暑)."""

    def usable(rows: Rows) -> bool:
        return any(row["event"] if as_event else row["companies"] for row in rows)

    key = key_of(typed)
    if usable(known := _look_up(run, key)):
        return key if as_event else _move_spelled_by(run, key, known[0]) or key
    from kb.extract.events import event_worded_by, topics_listed_in

    if len(topics := topics_listed_in(typed)) > 1:
        raise NotFound(f"{typed} is more than one keyword. Ask for one at a time.", topics)
    if (event := event_worded_by(typed)) and usable(_look_up(run, event)):
        return event
    if known:  # though nothing of this kind is said of it
        cited = known[0]["companies"]
        why = "no event holds it; ask for its rare knowledge" if cited else "never as a cause"
        raise NotFound(f"{key} is mentioned, but {why}.", _similar(run, key))
    language = " Filings are searched in Japanese." if key.isascii() and key.isalpha() else ""
    raise NotFound(f"No cause or effect mentions {' '.join(typed.split())}.{language}", _similar(run, key))


def suggest(run: Run, text: str, limit: int) -> Rows:
    """Keywords, then companies, for a search box. With no text, keywords worth trying."""
    from kb.answers.company_names import companies_like

    require_range("limit", limit, MOST_ANSWERS)
    columns = ("type", "text", "code", "companies")
    if not text.strip():
        starters = stored_queries()["starters"](run, limit=limit)
        found = [("keyword", row["keyword"], None, None) for row in starters]
    else:
        companies = companies_like(run, text)
        keywords = _whole_words(run, key_of(text), 3 * limit)
        room = limit - min(len(companies), limit // 3)
        found = [("keyword", row["keyword"], None, row["companies"]) for row in keywords[:room]]
        found += [("company", row["company"], row["code"], None) for row in companies]
    return Rows((dict(zip(columns, row, strict=True)) for row in found[:limit]), columns)


def _whole_words(run: Run, text: str, limit: int) -> list[Row]:
    """Keywords that hold the text, less those that are only ever part of a longer one (トヨタ自動)."""
    rows = stored_queries()["suggest"](run, text=text, limit=limit)
    alike: defaultdict[int, list[str]] = defaultdict(list)
    for row in rows:
        alike[row["companies"]].append(row["keyword"])
    return [
        row
        for row in rows
        if row["keyword"] == text or sum(row["keyword"] in other for other in alike[row["companies"]]) == 1
    ]


def _look_up(run: Run, keyword: str) -> Rows:
    return stored_queries()["keyword"](run, keyword=keyword)


def _move_spelled_by(run: Run, key: str, row: Row) -> str | None:
    """原油高 and 訪日客 find every spelling of their events. 原油 and 買い控え stay as typed."""
    event: str = row["event"] or ""
    if not event.endswith(("↑", "↓")) or key in event:
        return None
    least = row["companies"] * (1 if key[0] == event[0] else _RARE_SPELLING)
    return event if any(each["companies"] > least for each in _look_up(run, event)) else None


def _similar(run: Run, key: str) -> list[str]:
    """Keywords that share a piece with this one or, failing that, any that are worth trying."""
    cited: dict[str, int] = {}
    for piece in dict.fromkeys([key[:2], key[-2:], key[0], key[-1]]):
        rows = _whole_words(run, piece, 100)
        cited |= {row["keyword"]: row["companies"] for row in rows if row["keyword"] != key}
    likeness = {keyword: SequenceMatcher(None, key, keyword).ratio() for keyword in cited}
    close = [keyword for keyword in cited if likeness[keyword] >= 0.4]
    close.sort(key=lambda keyword: (-likeness[keyword] * cited[keyword] ** 0.1, keyword))
    return close[:_SUGGESTIONS] or [
        row["keyword"] for row in stored_queries()["starters"](run, limit=_SUGGESTIONS)
    ]
