"""The JSON API. Each route is one question of `KnowledgeBase`; no request chooses or words a query."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from kb.knowledge_base import KnowledgeBase
from kb.rows import Row
from kb.web import parameters
from kb.web.picture import picture
from kb.web.replies import Failure, reply

router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": Failure, "description": "400: a parameter is wrong. 404: nothing has that name."},
        503: {"model": Failure, "description": "The graph cannot answer now."},
    },
)
_ROWS: dict[str, Any] = {"response_model": list[Row], "responses": {200: {"content": {"text/csv": {}}}}}


def _base(request: Request) -> Any:
    return request.app.state.base


Base = Annotated[KnowledgeBase, Depends(_base)]


@router.get("/rare", **_ROWS)
def rare(base: Base, asked: Annotated[parameters.Rare, Query()]) -> Response:
    """A keyword's least obvious effects, as `kb rare` lists them."""
    return reply(base.rare(**asked.arguments()), asked.format, f"rare-{asked.keyword}")


@router.get("/chain", **_ROWS)
def chain(base: Base, asked: Annotated[parameters.Chain, Query()]) -> Response:
    """Causal chains from a keyword, or back to it, as `kb chain` lists them."""
    return reply(base.chain(**asked.arguments()), asked.format, f"chain-{asked.keyword}")


@router.get("/ideas", **_ROWS)
def ideas(base: Base, asked: Annotated[parameters.Ideas, Query()]) -> Response:
    """Who gains from a keyword and who is hurt, as `kb ideas` lists them."""
    return reply(base.ideas(**asked.arguments()), asked.format, f"ideas-{asked.keyword}")


@router.get("/company", **_ROWS)
def company(base: Base, asked: Annotated[parameters.Company, Query()]) -> Response:
    """A company's drivers, risks and keywords, as `kb company` lists them."""
    arguments = asked.arguments()
    return reply(base.company(arguments.pop("code"), **arguments), asked.format, f"company-{asked.code}")


@router.get("/graph", **_ROWS)
def graph(base: Base, asked: Annotated[parameters.Graph, Query()]) -> Response:
    """The links that the explorer draws: those of a keyword's chains, expanded and pruned."""
    return reply(picture(base, **asked.arguments()), asked.format, f"graph-{asked.keyword}")


@router.get("/link", **_ROWS)
def link(base: Base, asked: Annotated[parameters.Link, Query()]) -> Response:
    """The statements that join two events, the clearest first."""
    return reply(base.link(**asked.arguments()), asked.format, f"link-{asked.cause}-{asked.effect}")


@router.get("/timeline", **_ROWS)
def timeline(base: Base, asked: Annotated[parameters.Timeline, Query()]) -> Response:
    """How many statements and companies cite a keyword as a cause, by month of filing."""
    return reply(base.timeline(**asked.arguments()), asked.format, f"timeline-{asked.keyword}")


@router.get("/suggest", **_ROWS)
def suggest(base: Base, asked: Annotated[parameters.Suggest, Query()]) -> Response:
    """Keywords and companies whose names hold a text."""
    return reply(base.suggest(asked.text, limit=asked.limit), asked.format, "suggestions")


@router.get("/sectors", **_ROWS)
def sectors(base: Base, asked: Annotated[parameters.Listing, Query()]) -> Response:
    """The sectors, and how many companies each has."""
    return reply(base.query("sectors"), asked.format, "sectors")


@router.get("/status")
def status(base: Base) -> dict[str, Any]:
    """What is stored, as `kb status` reports it."""
    return base.status()
