"""Commands that ask the graph."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

from typer import Argument, Option

from kb.choices import MOST_HOPS, MOST_IDEA_HOPS, Ranking
from kb.cli.notes import say_how_read, say_nothing_came
from kb.cli.options import AnyLimit, Format, Home, Keyword, Kinds, Limit, OutputFormat, Sector, Since, Until
from kb.cli.output import print_rows, say
from kb.cli.progress import opened
from kb.errors import UsageError
from kb.rows import Rows

Hops = Annotated[int, Option("--hops", min=1, max=MOST_HOPS, metavar="N", help="The most links to follow.")]
_ALWAYS_TEXT = re.compile("code|keyword|(^|_)(id|name|text)$")


def rare(
    keyword: Keyword,
    ranking: Annotated[Ranking, Option(help="Ours, the first paper's, or its baseline.")] = "surprise",
    since: Since = None,
    until: Until = None,
    sector: Sector = None,
    kind: Kinds = None,
    limit: Limit = 20,
    format: Format = "table",
    home: Home = None,
) -> None:
    """List a keyword's least obvious effects."""
    filters: Any = {"since": since, "until": until, "sector": sector, "kind": kind}
    with opened(home) as base:
        rows = base.rare(keyword, ranking=ranking, limit=limit, **filters)
    say_how_read(keyword, [rows.keyword])
    if not rows:
        say_nothing_came(f"concrete effect of {keyword} is stated", filters, *_risks_too(kind))
    _show(rows, format, lambda drawing: drawing.draw_rare(rows))


def chain(
    keyword: Keyword,
    hops: Hops = 3,
    backward: Annotated[bool, Option("--backward", help="Look for causes rather than effects.")] = False,
    to: Annotated[str | None, Option(metavar="KEYWORD", help="Only chains that reach this keyword.")] = None,
    rare: Annotated[bool, Option("--rare", help="Rank by surprise rather than strength.")] = False,
    since: Since = None,
    until: Until = None,
    sector: Sector = None,
    kind: Kinds = None,
    limit: Limit = 10,
    format: Format = "table",
    home: Home = None,
) -> None:
    """Follow causal chains from a keyword, or back to it."""
    filters: Any = {"since": since, "until": until, "sector": sector, "kind": kind}
    with opened(home) as base:
        rows = base.chain(keyword, hops=hops, backward=backward, to=to, rare=rare, limit=limit, **filters)
    say_how_read(keyword, [row["events"][-1 if backward else 0] for row in rows] or [rows.keyword])
    if not rows and to:
        say_nothing_came(f"sound chain joins {keyword} and {to}", filters, "more --hops")
    elif not rows:
        say_nothing_came(f"chain runs through {keyword}", filters, *_risks_too(kind), f"kb rare {keyword}")
    _show(rows, format, lambda drawing: drawing.draw_chains(rows, backward))


def ideas(
    keyword: Keyword,
    hops: Annotated[
        int, Option(min=1, max=MOST_IDEA_HOPS, metavar="N", help="The most links to the company.")
    ] = 2,
    since: Since = None,
    until: Until = None,
    sector: Sector = None,
    kind: Kinds = None,
    limit: Limit = 20,
    format: Format = "table",
    home: Home = None,
) -> None:
    """List who gains from a keyword and who is hurt."""
    filters: Any = {"since": since, "until": until, "sector": sector, "kind": kind}
    with opened(home) as base:
        rows = base.ideas(keyword, hops=hops, limit=limit, **filters)
    say_how_read(keyword, [row["events"][0] for row in rows] or [rows.keyword])
    if not rows:
        what = f"company clearly gains or loses by {keyword}"
        say_nothing_came(what, filters, *_risks_too(kind), f"kb rare {keyword}")
    _show(rows, format, lambda drawing: drawing.draw_ideas(rows))


def company(
    code_or_name: Annotated[str, Argument(help="A securities code, an EDINET code, or part of a name.")],
    since: Since = None,
    until: Until = None,
    sector: Sector = None,
    kind: Kinds = None,
    limit: Annotated[
        int, Option(min=1, metavar="N", help="The most drivers, risks and keywords, each.")
    ] = 10,
    format: Format = "table",
    home: Home = None,
) -> None:
    """Show a company's drivers, risks and keywords."""
    filters: Any = {"since": since, "until": until, "sector": sector, "kind": kind}
    with opened(home) as base:
        rows = base.company(code_or_name, limit=limit, **filters)
    if all(row["role"] == "keyword" for row in rows):
        say_nothing_came(f"driver or risk of {code_or_name} is stated", filters)
    _show(rows, format, lambda drawing: drawing.draw_company(rows))


def query(
    name_or_cypher: Annotated[str | None, Argument(help="Leave it out to list the stored queries.")] = None,
    param: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A parameter; repeat it.")] = None,
    limit: AnyLimit = None,
    format: Format = "table",
    home: Home = None,
) -> None:
    """Run a stored query, or read-only Cypher."""
    from kb.graph.queries import stored_queries

    if name_or_cypher is None:
        listed = [
            {"name": q.name, "purpose": q.purpose, "parameters": list(q.example)}
            for q in stored_queries().values()
        ]
        return print_rows(listed, list(listed[0]), format)
    stored = stored_queries().get(name_or_cypher.removesuffix(".cypher"))
    example = stored.example if stored else {}
    parameters = dict(_parameter(text, example) for text in param or ())
    if limit and "limit" in example:
        parameters.setdefault("limit", limit)
    if (subject := next(iter(example), None)) and subject not in parameters:
        say(f"Using the example {subject}={example[subject]}; choose another with --param {subject}=...")
    with opened(home) as base:
        rows = base.query(name_or_cypher, **parameters)
    print_rows(rows[:limit], rows.columns, format)
    if not rows:
        say("No rows.")


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="The port, on this machine only.")] = 8000,
    home: Home = None,
) -> None:
    """Open the explorer and the JSON API."""
    from kb import KnowledgeBase
    from kb.web import serve

    with KnowledgeBase(home) as base:
        serve(base, port)


def _risks_too(kind: Kinds) -> list[str]:
    return [] if kind else ["--kind risk"]


def _show(rows: Rows, format: OutputFormat, draw: Callable[[Any], None]) -> None:
    if format != "table":
        print_rows(rows, rows.columns, format)
    elif rows:
        from kb.cli import drawing

        draw(drawing)


def _parameter(text: str, example: dict[str, Any]) -> tuple[str, Any]:
    """A value is JSON where it reads as JSON, unless its name or its example says that it is text."""
    name, equals, value = text.partition("=")
    if not equals or not name.isidentifier():
        raise UsageError(f"--param {text} should look like keyword=猛暑.")
    is_text = isinstance(example[name], str) if name in example else _ALWAYS_TEXT.search(name)
    if not is_text or value.startswith('"'):
        with suppress(ValueError):
            return name, json.loads(value)
    return name, value.split(",") if isinstance(example.get(name), list) else value
