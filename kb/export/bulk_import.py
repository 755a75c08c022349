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
    marker = f"SELECT 'kb' AS name, '{tables.owner}' AS owner, '{tables.revision}' AS revision, '' AS target"
    sources = [("--nodes=KnowledgeBase", "KnowledgeBase", marker)]
    for table in TABLES:
        option = f"--nodes={table.label}" if isinstance(table, Node) else f"--relationships={table.type}"
        sources.append((option, table.table, _rows(table, tables)))
    files, arguments = [], ["--multiline-fields=true", "--id-type=integer"]
    for option, name, rows in sources:
        files.append(file := folder.absolute() / f"{name}.csv")
        database.execute(f'COPY (SELECT *, true AS "{OURS}:boolean" FROM ({rows})) TO {quoted(file)}')
        arguments.append(f'"{option}={file.as_posix()}"')
    (folder / ARGUMENTS).write_text("\n".join(arguments) + "\n", encoding="utf-8")
    tables.pin()  # so that the next publish sends only what has changed since
    return [*files, folder / ARGUMENTS]


def _rows(table: Node | Edge, tables: Tables) -> str:
    """Nodes go by their row numbers, which the importer looks up much faster than text."""

    def numbered(table: Node | Edge) -> str:
        return f"read_parquet({quoted(tables.pattern(table))}, file_row_number = true)"

    values = "".join(f', t."{name}" AS "{name}:{_TYPES[kind]}"' for name, kind in table.properties.items())
    if isinstance(table, Node):
        return f'SELECT file_row_number AS ":ID({table.label})"{values} FROM {numbered(table)} t'
    source, target = table.source, table.target
    return f"""SELECT a.file_row_number AS ":START_ID({source.label})",
                      b.file_row_number AS ":END_ID({target.label})"{values}
               FROM {numbered(table)} t
               JOIN {numbered(source)} a ON a.{source.key} = t.start
               JOIN {numbered(target)} b ON b.{target.key} = t."end" """
