"""What the rest of kb asks of a graph engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from kb.progress import Progress
from kb.rows import Rows

if TYPE_CHECKING:
    from kb.graph.tables import Tables

T = TypeVar("T")
Run = Callable[[str, Mapping[str, Any]], Rows]
"""Runs one read-only Cypher statement."""


@dataclass(frozen=True)
class Published:
    """Whose graph an engine holds, and which revision. While `target` is set, it is between the two."""

    owner: str
    revision: str
    target: str = ""


class Engine(Protocol):
    """LadybugDB or Neo4j."""

    name: str  # for people, with no secret in it

    def published(self) -> Published | None:
        """What is there now."""

    def check(self, owner: str | None) -> None:
        """Refuse, before any long work, if publishing for this knowledge base could not succeed."""

    def publish(self, tables: "Tables", progress: Progress, rebuild: bool) -> None:
        """Make the graph equal to the tables. With `rebuild`, trust nothing that is there."""

    def read(self, answer: Callable[[Run], T]) -> T:
        """Work out an answer from one whole revision of the graph."""

    def close(self) -> None: ...
