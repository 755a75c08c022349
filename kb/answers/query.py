"""A query that the user chose or typed."""

from collections.abc import Callable
from typing import Any

from kb.answers.keywords import key_of
from kb.graph.engine import Run
from kb.graph.queries import require_read_only, stored_queries
from kb.rows import Rows


def query(name_or_cypher: str, parameters: dict[str, Any]) -> Callable[[Run], Rows]:
    """The function that runs it. A statement that writes is refused here, before any engine sees it."""
    if stored := stored_queries().get(name_or_cypher.removesuffix(".cypher")):
        keywords = {name: key_of(str(parameters[name])) for name in ("keyword", "to") if parameters.get(name)}
        return lambda run: stored(run, **(parameters | keywords))
    require_read_only(name_or_cypher)
    return lambda run: run(name_or_cypher, parameters)
