"""Query parameters, named as the command line names its options. `KnowledgeBase` checks their ranges."""

from typing import Any

from pydantic import BaseModel, Field

from kb.choices import MOST_HOPS, MOST_IDEA_HOPS, Ranking
from kb.web.replies import Format

MOST_EXPANSIONS = 50


def _required(description: str, example: str) -> Any:
    """Swagger UI fills its form from `example`, and ignores pydantic's `examples`."""
    return Field(description=description, json_schema_extra={"example": example})


class Listing(BaseModel, extra="forbid"):  # a misspelt filter must not pass for no filter
    format: Format = "json"

    def arguments(self) -> dict[str, Any]:
        """What `KnowledgeBase` takes."""
        return self.model_dump(exclude={"format"})


class Filtered(Listing):
    since: str = Field("", description="Filed on or after this day, month or year.")
    until: str = Field("", description="Filed on or before this day, month or year.")
    sector: str = Field("", description="Stated by companies of this sector.")
    kind: list[str] = Field([], description="fact, outlook, risk or bookkeeping; repeat it or use commas.")


class Keyword(BaseModel):
    keyword: str = _required("A word or phrase.", "猛暑")


class Timeline(Filtered, Keyword):
    pass


class Rare(Filtered, Keyword):
    ranking: Ranking = Field("surprise", description="Ours, the first paper's, or its baseline.")
    limit: int = 20


class Chain(Filtered, Keyword):
    hops: int = Field(3, description=f"The most links to follow, up to {MOST_HOPS}.")
    backward: bool = Field(False, description="Look for causes rather than effects.")
    to: str = Field("", description="Only chains that reach this keyword.")
    rare: bool = Field(False, description="Rank by surprise rather than strength.")
    limit: int = 10


class Graph(Chain):
    expand: list[str] = Field(
        [], max_length=MOST_EXPANSIONS, description="`A→` adds effects of the event A, and `→A` causes."
    )
    hide: list[str] = Field([], description="`A→B` leaves out that link, and what hung on it.")


class Ideas(Filtered, Keyword):
    hops: int = Field(2, description=f"The most links to the company, up to {MOST_IDEA_HOPS}.")
    limit: int = 20


class Code(BaseModel):
    code: str = _required("A securities code, an EDINET code, or part of a name.", "0001")


class Company(Filtered, Code):
    limit: int = Field(10, description="The most drivers, risks and keywords, each.")


class Ends(BaseModel):
    cause: str = _required("An event, as chains name it.", "円安")
    effect: str = _required("An event that it leads to.", "原材料価格↑")


class Link(Filtered, Ends):
    limit: int = 20


class Suggest(Listing):
    text: str = Field("", description="Part of a keyword or a company's name. Leave it out for starters.")
    limit: int = 10
