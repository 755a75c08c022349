"""Files for `neo4j-admin database import full`, which give the same graph as publishing does."""

from pathlib import Path

from kb.graph.neo4j_marker import OURS
from kb.graph.schema import TABLES, Edge, Node
from kb.graph.tables import Tables
from kb.store.database import Connection, quoted

ARGUMENTS = "import.args"
_TYPES = {"STRING": "string", "INT64": "long", "DOUBLE": "double"}


def write_bulk_import(database: Connection, tables: Tables, folder: Path) -> list[Path]:
    """A CSV file a table, and a file of the importer's arguments."""
    marker = (
        f"(SELECT 'kb' AS name, '{tables.owner}' AS owner, '{tables.revision}' AS revision, '' AS target)"
    )
    sources = [("--nodes=KnowledgeBase", "KnowledgeBase", "*", marker)]
    for table in TABLES:
        option = f"--nodes={table.label}" if isinstance(table, Node) else f"--relationships={table.type}"
        sources.append((option, table.table, _columns(table), quoted(tables.pattern(table))))
    files, arguments = [], ["--multiline-fields=true"]
    for option, name, columns, source in sources:
        files.append(file := folder.absolute() / f"{name}.csv")
        database.execute(f'COPY (SELECT {columns}, true AS "{OURS}:boolean" FROM {source}) TO {quoted(file)}')
        arguments.append(f'"{option}={file.as_posix()}"')
    (folder / ARGUMENTS).write_text("\n".join(arguments) + "\n", encoding="utf-8")
    tables.pin()  # so that the next publish sends only what has changed since
    return [*files, folder / ARGUMENTS]


def _columns(table: Node | Edge) -> str:
    headers = {name: f"{name}:{_TYPES[kind]}" for name, kind in table.columns.items()}
    if isinstance(table, Node):
        headers[table.key] = f"{table.key}:ID({table.label})"
    else:
        headers |= {"start": f":START_ID({table.source.label})", "end": f":END_ID({table.target.label})"}
    return ", ".join(f'"{name}" AS "{header}"' for name, header in headers.items())
