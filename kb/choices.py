"""The fixed sets of values that options take, shared by Python, the command line and HTTP."""

from typing import Any, Literal, get_args

from kb.errors import UsageError

Kind = Literal["fact", "outlook", "risk", "bookkeeping"]
Ranking = Literal["surprise", "paper", "baseline"]
ExportFormat = Literal["csv", "parquet", "graphml", "neo4j"]
ExportSubject = Literal["pairs", "graph", "events"]

MOST_HOPS = 5
MOST_IDEA_HOPS = 3
MOST_CHAINS = 1_000
MOST_ANSWERS = 10_000
LONGEST_KEYWORD = 200


def require_choice(name: str, value: object, choices: Any) -> None:
    """Refuse a value that is not among those of a Literal type."""
    if value not in get_args(choices):
        raise UsageError(f"{name} is {value!r}; it must be one of: {', '.join(get_args(choices))}.")


def require_range(name: str, value: int, most: int) -> None:
    """Refuse a count that is not from one to `most`."""
    if not 1 <= value <= most:
        raise UsageError(f"{name} is {value}; it must be from 1 to {most:,}.")
