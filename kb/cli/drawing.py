"""Answers laid out for a terminal: each claim with its source sentence under it."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.text import Text
from rich.tree import Tree

from kb.cli.output import IMPACT_STYLES, console, plain
from kb.rows import Row

_PART_STYLES = {"cause": "not dim yellow", "clue": "not dim underline", "effect": "not dim cyan"}
_DIRECTION_STYLES = {"↑": "bold green", "↓": "bold red"}


def draw_rare(rows: Sequence[Row]) -> None:
    for rank, row in enumerate(rows, 1):
        repeats = f"  ×{row['count']}" if row["count"] > 1 else ""
        _entry(
            Text.assemble(f"{rank:>2}. ", _claim(row), (f"  rarity {plain(row['rarity'])}{repeats}", "dim")),
            row,
        )


def draw_chains(rows: Sequence[Row], backward: bool) -> None:
    """Chains that begin alike share their branches."""
    branches: dict[tuple[str, ...], Tree] = {}
    for row in rows:
        step = -1 if backward else 1
        events, evidence = row["events"][::step], row["evidence"][::step]
        branches.setdefault((events[0],), Tree(_event(events[0]), guide_style="dim"))
        for depth, link in enumerate(evidence, 1):
            if (path := tuple(events[: depth + 1])) not in branches:
                support = f"  {link['companies']} {'company' if link['companies'] == 1 else 'companies'}"
                label = Text.assemble(
                    "← " if backward else "→ ", _event(path[-1]), support, "\n", _source(link)
                )
                branches[path] = branches[path[:-1]].add(label)
    for path, tree in branches.items():
        if len(path) == 1:
            console().print(tree)


def draw_ideas(rows: Sequence[Row]) -> None:
    for impact, heading in (("positive", "Gain"), ("negative", "Hurt")):
        if side := [row for row in rows if row["impact"] == impact]:
            console().print(Text(heading, style=f"bold {IMPACT_STYLES[impact]}"))
        for row in side:
            name = plain(f"{row['code']} {row['company']}")
            path = Text(" → ").join(map(_event, row["events"]))
            _entry(
                Text.assemble("  ", (name, "bold"), "  ", path, (f"  score {plain(row['score'])}", "dim")),
                row,
            )


def draw_company(rows: Sequence[Row]) -> None:
    console().print(Text(plain(f"{rows[0]['code']} {rows[0]['company']}  {rows[0]['sector']}"), style="bold"))
    for role, heading in (("driver", "Drivers"), ("risk", "Risks")):
        if group := [row for row in rows if row["role"] == role]:
            console().print(Text(f"\n{heading}", style="bold"))
        for row in group:
            impact = (f"  {row['impact']}", IMPACT_STYLES.get(row["impact"], ""))
            _entry(Text.assemble("  ", _event(row["name"]), impact, (f"  ×{row['count']}", "dim")), row)
    if keywords := [row["name"] for row in rows if row["role"] == "keyword"]:
        console().print(Text.assemble(("\nKeywords\n  ", "bold"), plain(keywords)))


def _entry(heading: Text, row: Row) -> None:
    console().print(heading)
    console().print(Padding(_source(row), (0, 0, 0, 4), expand=False))


def _claim(row: Row) -> Text:
    return Text.assemble(plain(row["cause"]), " → ", (plain(row["effect"]), "bold"))


def _event(name: str) -> Text:
    return Text(plain(name), style=_DIRECTION_STYLES.get(name[-1:], "bold"))


def _source(row: Row) -> Text:
    sentence = Text(plain(row["sentence"]))
    for part, style in _PART_STYLES.items():
        for start, end in row["marks"][part]:
            sentence.stylize(style, start, end)
    page = f", p. {row['page']}" if row["page"] else ""
    return Text.assemble(
        sentence, plain(f" ({row['code']} {row['company']}, {row['filed']}{page})"), style="dim"
    )
