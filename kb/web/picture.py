"""The links that the explorer draws. They follow from the URL alone, so a shared address shows the same."""

from collections.abc import Sequence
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
    filters = {name: value for name, value in options.items() if name in Filters.__annotations__}
    hidden, links = set(hide), dict[str, Row]()
    chains = base.chain(keyword, **options)
    for chain in chains:
        outward = chain["evidence"][:: -1 if options.get("backward") else 1]
        links |= {_name(link): link for link in takewhile(lambda link: _name(link) not in hidden, outward)}

    for step in expand:
        event, backward = step.strip(_ARROW), step.startswith(_ARROW)
        if step not in (event + _ARROW, _ARROW + event):
            raise UsageError(f"expand is {step!r}; it should look like 円安{_ARROW} or {_ARROW}円安.")
        if not any(link[end] == event for link in links.values() for end in _ENDS):
            continue  # a filter or a hidden link has taken it out of the picture
        near = _ENDS[backward]
        limit = _LINKS_AN_EXPANSION + sum(link[near] == event for link in links.values())
        rare = options.get("rare", False)
        for chain in base.chain(event, hops=1, backward=backward, rare=rare, limit=limit, **filters):
            # As a keyword, an event's name may stand for other events too.
            if (link := chain["evidence"][0])[near] == event and _name(link) not in hidden:
                links.setdefault(_name(link), link)
    return Rows(links.values(), () if links else _ENDS, chains.keyword)


def _name(link: Row) -> str:
    return _ARROW.join(link[end] for end in _ENDS)
