"""Causal chains."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from kb.answers.filters import Filters, filter_parameters
from kb.answers.keywords import key_of, resolve
from kb.answers.statements import statements
from kb.choices import MOST_CHAINS, MOST_HOPS, require_range
from kb.graph.engine import Run
from kb.rows import Row, Rows

_BEAM_A_CHAIN = 4
_WIDEST_BEAM = 120  # any wider, and a walk through hubs outgrows a 2 GB Neo4j
_OF_THE_CHAIN = ("chain", "score", "step")


@dataclass(frozen=True)
class Walk:
    """Where a chain starts, and how it goes."""

    keyword: str
    hops: int
    backward: bool
    to: str | None
    rare: bool


def chains(run: Run, walk: Walk, limit: int, filters: Filters) -> Rows:
    require_range("hops", walk.hops, MOST_HOPS)
    require_range("limit", limit, MOST_CHAINS)
    query = "chain_backward" if walk.backward else "chain_forward"
    parameters = filter_parameters(run, filters)
    if parameters == filter_parameters(run, {}):
        parameters = {}
    else:
        query += "_filtered"
    beam = _BEAM_A_CHAIN * max(limit, 10)
    if walk.hops > 1:  # the way to a given event often runs through weak links
        beam = _WIDEST_BEAM if walk.to else min(beam, _WIDEST_BEAM)
    links = statements(
        run,
        query,
        limit,
        keyword=resolve(run, walk.keyword, as_event=True),
        to=resolve(run, walk.to, as_event=True) if walk.to else "",
        hops=walk.hops,
        rare=walk.rare,
        beam=beam,
        branch=beam // 10,
        **parameters,
    )
    rows = (_chain(list(group)) for _, group in groupby(links, key=itemgetter("chain")))
    return Rows(rows, ("events", "score", "evidence"), links.keyword)


def link(run: Run, cause: str, effect: str, limit: int, filters: Filters) -> Rows:
    parameters = filter_parameters(run, filters)
    return statements(run, "link", limit, cause=key_of(cause), effect=key_of(effect), **parameters)


def _chain(links: list[Row]) -> Row:
    return {
        "events": [links[0]["from_event"], *(link["to_event"] for link in links)],
        "score": round(links[0]["score"], 3),
        "evidence": [{key: link[key] for key in link if key not in _OF_THE_CHAIN} for link in links],
    }
