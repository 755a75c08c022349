"""GraphML, for Gephi, yEd, Cytoscape and NetworkX. Written as a stream, since the graph may be large."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TextIO
from xml.sax.saxutils import escape

from kb.graph.schema import Edge, Node

_TYPES = {"STRING": "string", "INT64": "long", "DOUBLE": "double"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\r": "&#13;"}


def write_graphml(
    stream: TextIO, tables: Sequence[Node | Edge], rows_of: Callable[[Node | Edge], Iterable[Sequence[Any]]]
) -> None:
    """Each node's id is its label and key; `label` and `type` say what it is."""
    keys = {("node", "label"): "STRING", ("edge", "type"): "STRING"}
    keys |= {(_element(table), name): kind for table in tables for name, kind in table.properties.items()}
    stream.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    stream.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for (element, name), kind in keys.items():
        stream.write(
            f'<key id="{element}_{name}" for="{element}" attr.name="{name}" attr.type="{_TYPES[kind]}"/>\n'
        )
    stream.write('<graph edgedefault="directed">\n')
    for table in tables:
        element = _element(table)
        for row in rows_of(table):
            if isinstance(table, Node):
                identity = f'id="{table.label}:{_text(row[0])}"'
                values = [("label", table.label), *zip(table.properties, row, strict=True)]
            else:
                identity = f'source="{table.source.label}:{_text(row[0])}" '
                identity += f'target="{table.target.label}:{_text(row[1])}"'
                values = [("type", table.type), *zip(table.properties, row[2:], strict=True)]
            data = "".join(f'<data key="{element}_{k}">{_text(v)}</data>' for k, v in values if v is not None)
            stream.write(f"<{element} {identity}>{data}</{element}>\n")
    stream.write("</graph>\n</graphml>\n")


def _element(table: Node | Edge) -> str:
    return "node" if isinstance(table, Node) else "edge"


def _text(value: Any) -> str:
    return escape(_NOT_XML.sub(" ", value), _ENTITIES) if isinstance(value, str) else str(value)
