"""The stored queries of cypher/, and the guard on typed ones."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kb.errors import KbError, UsageError
from kb.graph.engine import Run
from kb.rows import Rows

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the folder inside the package; a checkout has it beside it.
FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"

_EXAMPLE = re.compile(r"^// :param (\{.*\})$", re.MULTILINE)
_HOP = re.compile(r"^// Hop (\d)\n(?:.+\n)+", re.MULTILINE)
_TEXT_OR_COMMENT = re.compile(
    r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n\r]*|/\*.*?\*/""", re.DOTALL
)
_STARTS_A_READ = re.compile(
    r"\s*(MATCH|OPTIONAL|UNWIND|WITH|RETURN|CALL|EXPLAIN|PROFILE|SHOW)\b", re.IGNORECASE
)
# The engines refuse to change the graph. This refuses the rest: files, settings, other databases.
_WRITES = re.compile(
    r"(?<![\w.$:])(?:CREATE|MERGE|INSERT|SET|DELETE|REMOVE|DROP|ALTER|COPY|LOAD|EXPORT|IMPORT|ATTACH|DETACH"
    r"|INSTALL|UNINSTALL|CHECKPOINT|TERMINATE|USE)\b(?!\s*:)|\bCALL\s+(?:dbms|apoc)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class StoredQuery:
    """A file of cypher/. Its header comment gives its purpose, then example parameters."""

    name: str
    cypher: str

    @property
    def purpose(self) -> str:
        return self.cypher.splitlines()[0].removeprefix("// ")

    @property
    def example(self) -> dict[str, Any]:
        found = _EXAMPLE.search(self.cypher)
        return dict(json.loads(re.sub(r"(\w+): ", r'"\1": ', found[1]))) if found else {}

    def __call__(self, run: Run, **parameters: Any) -> Rows:
        """Run it, with the example's value for each parameter that is not given."""
        example = self.example
        if unknown := parameters.keys() - example.keys():
            takes = ", ".join(example) or "none"
            raise UsageError(f"{self.name} has no parameter {min(unknown)}; it takes: {takes}.")
        parameters = example | parameters
        return run(_without_idle_hops(self.cypher, parameters.get("hops")), parameters)


def _without_idle_hops(cypher: str, hops: object) -> str:
    """A hop past the last changes nothing, but planning it takes LadybugDB as long as running the others."""
    return _HOP.sub(
        lambda hop: "" if isinstance(hops, int) and int(hop[1]) > max(hops, 1) else hop[0], cypher
    )


@cache
def stored_queries() -> Mapping[str, StoredQuery]:
    """Every stored query, by name."""
    files = sorted(FOLDER.glob("*.cypher"))
    return {file.stem: StoredQuery(file.stem, file.read_text(encoding="utf-8")) for file in files}


def require_read_only(cypher: str) -> None:
    """Refuse all but one statement that reads the graph."""
    code = _TEXT_OR_COMMENT.sub(" ", cypher).strip().rstrip(";")
    if re.fullmatch(r"[\w.-]*", code):
        raise UsageError(f"No stored query is named {cypher!r}. There are: {', '.join(stored_queries())}.")
    if found := _WRITES.search(code):
        raise KbError(f"kb query is read-only, and does not run {found[0].upper()}.")
    if ";" in code or not _STARTS_A_READ.match(code):
        raise KbError("kb query is read-only, and runs one statement that begins like MATCH or RETURN.")
