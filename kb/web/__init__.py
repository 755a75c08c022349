"""The explorer and the JSON API: presentation only, over `KnowledgeBase`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.knowledge_base import KnowledgeBase


def serve(base: KnowledgeBase, port: int) -> None:
    """Serve on this machine only, until Ctrl-C. Port 0 takes any that is free."""
    from kb.web.server import run

    run(base, port)
