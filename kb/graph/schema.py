"""The graph's nodes and edges. Every table, statement and export is made from this."""

from dataclasses import dataclass
from typing import Literal

# Raise it with any change here or in kb/score: graphs of another version are then built again.
VERSION = 4

Type = Literal["STRING", "INT64", "DOUBLE"]


@dataclass(frozen=True)
class Node:
    """A kind of node. Its first property is its key."""

    label: str
    properties: dict[str, Type]

    @property
    def table(self) -> str:
        return self.label

    @property
    def key(self) -> str:
        return next(iter(self.properties))

    @property
    def keys(self) -> list[str]:
        return [self.key]

    @property
    def columns(self) -> dict[str, Type]:
        return self.properties


@dataclass(frozen=True)
class Edge:
    """A kind of edge between two kinds of node. `key` is the property that tells parallel edges apart."""

    source: Node
    type: str
    target: Node
    properties: dict[str, Type]
    key: str | None = None

    @property
    def table(self) -> str:
        return f"{self.source.label}_{self.type}_{self.target.label}"

    @property
    def keys(self) -> list[str]:
        return ["start", "end", *filter(None, [self.key])]

    @property
    def columns(self) -> dict[str, Type]:
        return {"start": "STRING", "end": "STRING", **self.properties}


def _properties(text: str = "", whole: str = "", real: str = "") -> dict[str, Type]:
    groups: list[tuple[str, Type]] = [(text, "STRING"), (whole, "INT64"), (real, "DOUBLE")]
    return {name: kind for names, kind in groups for name in names.split()}


COMPANY = Node("Company", _properties("code name sector edinet_code"))
REPORT = Node("Report", _properties("id kind filed source"))
# A Cause repeats its statement's source: both engines find a node by key at once, but LadybugDB
# scans a whole table to go on from it along an edge.
CAUSE = Node(
    "Cause",
    _properties(
        "id text code filed sector kind impact subject report clue sentence marks",
        whole="page",
        real="confidence",
    ),
)
EFFECT = Node("Effect", _properties("id text"))
NGRAM = Node("Ngram", _properties("text", whole="companies"))
EVENT = Node("Event", _properties("name item direction role subject"))
LEADS_TO = Edge(
    EVENT,
    "LEADS_TO",
    EVENT,
    _properties(
        "evidence", whole="count companies rank_out rank_in", real="probability rarity weight surprise"
    ),
)

NODES = (COMPANY, REPORT, CAUSE, EFFECT, NGRAM, EVENT)
EDGES = (
    Edge(COMPANY, "FILED", REPORT, {}),
    Edge(REPORT, "STATES", CAUSE, {}),
    Edge(
        CAUSE,
        "CAUSES",
        EFFECT,
        _properties("clue pattern kind impact sentence section", whole="page", real="confidence"),
    ),
    Edge(CAUSE, "MENTIONS", NGRAM, _properties(real="keyword_score rarity baseline surprise")),
    Edge(EFFECT, "MENTIONS", NGRAM, _properties(real="keyword_score")),
    Edge(NGRAM, "CO_OCCURS", NGRAM, _properties(whole="count", real="probability")),
    Edge(COMPANY, "KEYWORD", NGRAM, _properties(real="score")),
    Edge(CAUSE, "ABOUT", EVENT, _properties(real="stake")),
    Edge(EFFECT, "ABOUT", EVENT, {}),
    Edge(NGRAM, "NAMES", EVENT, {}),
    LEADS_TO,
    Edge(
        EVENT,
        "STATED",
        EVENT,
        _properties("evidence code filed sector kind impact", real="weight reach stake surprise"),
        key="evidence",
    ),
)
TABLES: tuple[Node | Edge, ...] = (*NODES, *EDGES)
