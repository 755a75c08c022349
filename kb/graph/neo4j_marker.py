"""The node that says whose graph Neo4j holds, and whether it is whole."""

import neo4j

from kb.graph.engine import Published

MARKER = "KnowledgeBase {name: 'kb'}"
# Set on every node and edge that kb writes. What lacks it is someone else's, and is left alone.
OURS = "kb"
EMPTY, UNKNOWN = "empty", "unknown"  # revisions that have no tables


def read_marker(session: neo4j.Session) -> Published | None:
    found = session.run(f"MATCH (m:{MARKER}) WHERE m.{OURS} RETURN m.owner, m.revision, m.target")
    return next((Published(*record) for record in list(found)), None)
