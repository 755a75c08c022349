"""The links that the explorer draws. They follow from the URL alone, so a shared address shows the same."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from kb.answers.filters import Filters
from kb.errors import UsageError
from kb.knowledge_base import KnowledgeBase
from kb.rows import Row, Rows

_ARROW = "→"
_LINKS_AN_EXPANSION = 5
_ENDS = ("from_event", "to_event")


def picture(
    base: KnowledgeBase, keyword: str, expand: Sequence[str] = (), hide: Sequence[str] = (), **options: Any
) -> Rows:
    """The keyword's chains as far as any hidden link, then each expansion in turn. One row a link."""
    hidden, links = set(hide), dict[str, Row]()
    chains = _chains(base, keyword=keyword, **options)
    for chain in chains:
        outward = chain["evidence"][:: -1 if options.get("backward") else 1]
        links |= {_name(link): link for link in takewhile(lambda link: _name(link) not in hidden, outward)}

    inherited = {name: options[name] for name in ("rare", *Filters.__annotations__) if name in options}
    for step in expand:
        event, backward = step.strip(_ARROW), step.startswith(_ARROW)
        if step not in (event + _ARROW, _ARROW + event):
            raise UsageError(f"expand is {step!r}; it should look like 円安{_ARROW} or {_ARROW}円安.")
        if not any(link[end] == event for link in links.values() for end in _ENDS):
            continue  # a filter or a hidden link has taken it out of the picture
        near = "to_event" if backward else "from_event"
        limit = _LINKS_AN_EXPANSION + sum(link[near] == event for link in links.values())
        for chain in _chains(base, keyword=event, hops=1, backward=backward, limit=limit, **inherited):
            # As a keyword, an event's name may stand for other events too.
            if (link := chain["evidence"][0])[near] == event and _name(link) not in hidden:
                links.setdefault(_name(link), link)
    return Rows(links.values(), () if links else _ENDS, chains.keyword)


def _chains(base: KnowledgeBase, **question: Any) -> Rows:
    """Each click asks again what the clicks before it asked, so answers are kept until the graph changes."""
    return _remembered(base, json.dumps(question), base.revision())


@lru_cache(256)
def _remembered(base: KnowledgeBase, question: str, revision: str) -> Rows:
    return base.chain(**json.loads(question))


def _name(link: Row) -> str:
    return _ARROW.join(link[end] for end in _ENDS)
