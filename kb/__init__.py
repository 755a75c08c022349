"""A causal knowledge graph from Japanese company filings."""

from kb.errors import Busy, KbError, NotFound, UsageError
from kb.knowledge_base import KnowledgeBase
from kb.progress import IngestSummary, Progress
from kb.rows import Rows
from kb.settings import Neo4jSettings

__all__ = [
    "Busy",
    "IngestSummary",
    "KbError",
    "KnowledgeBase",
    "Neo4jSettings",
    "NotFound",
    "Progress",
    "Rows",
    "UsageError",
]
