"""Settings from the environment and `.env`."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from kb.errors import KbError


def setting(name: str) -> str:
    """A variable from the environment or, failing that, from `.env` in the working folder."""
    if name in os.environ or not Path(".env").is_file():
        return os.environ.get(name, "")
    from io import StringIO

    from dotenv import dotenv_values

    from kb.text.encoding import decode

    return (
        dotenv_values(stream=StringIO(decode(Path(".env").read_bytes())), interpolate=False).get(name) or ""
    )


@dataclass(frozen=True)
class Neo4jSettings:
    """How to reach a Neo4j database."""

    uri: str
    password: str = field(default="", repr=False)
    username: str = "neo4j"
    database: str | None = None

    def __post_init__(self) -> None:
        if "@" in self.uri:
            raise KbError("NEO4J_URI must not hold a password; use NEO4J_USERNAME and NEO4J_PASSWORD.")
        if not re.match(r"(bolt|neo4j)(\+s|\+ssc)?://[^/?\s]+/?(\?|$)", self.uri):
            raise KbError(f"NEO4J_URI is {self.uri!r}; it should look like bolt://localhost:7687.")

    @classmethod
    def from_environment(cls) -> "Neo4jSettings | None":
        """The settings that NEO4J_URI and its fellows give; None without NEO4J_URI."""
        if not (uri := setting("NEO4J_URI").strip()):
            return None
        username, database = setting("NEO4J_USERNAME") or "neo4j", setting("NEO4J_DATABASE") or None
        return cls(uri, setting("NEO4J_PASSWORD"), username, database)
