"""From what a user types to a company that the graph knows."""

import re
from difflib import get_close_matches
from functools import lru_cache

from kb.answers.keywords import key_of
from kb.errors import NotFound
from kb.graph.engine import Run
from kb.graph.queries import stored_queries
from kb.rows import Row
from kb.text.normalise import search_key

_TICKER = re.compile(r"(?:TYO:|TSE:)?(\d[\dA-Z]{3})(?:\.T|J[PT](?:EQUITY)?)?")
_UNSPOKEN = re.compile(r"株式会社|\(株\)|・")
_HOLDING = re.compile("(?<=.)(?:グル-プ|HD)+$")
# Names are typed as they sound: キャノン for キヤノン, まつだ for マツダ.
_FULL_SIZE = str.maketrans("ァィゥェォッャュョー", "アイウエオツヤユヨ-")
_KATAKANA = {point: point + ord("ァ") - ord("ぁ") for point in range(ord("ぁ"), ord("ゖ") + 1)}
_SHORTEST_PART = 4  # a shorter one is often another company's nickname: JAL is not JALCO
_SUGGESTIONS = 8


def the_company(run: Run, typed: str) -> Row:
    """The one company that is meant, or an error that lists the nearest."""
    key, companies = _typed_key(typed), stored_queries()["companies"](run)
    named = _named(companies, key)
    found = named or _partly_named(companies, key)
    if len(found) == 1 and (named or len(key) >= _SHORTEST_PART):
        return found[0]
    message = f"Several companies fit {typed}." if len(found) > 1 else f"No stored company is {typed}."
    close = found or _misspelled(companies, key)
    raise NotFound(message, [f"{row['code']} {row['company']}" for row in close[:_SUGGESTIONS]])


def companies_like(run: Run, typed: str) -> list[Row]:
    """The companies with that code or name; failing any, those whose code starts or whose name holds it."""
    key, companies = _typed_key(typed), stored_queries()["companies"](run)
    return _named(companies, key) or _partly_named(companies, key)


def _typed_key(typed: str) -> str:
    key = key_of(typed)
    return ticker[1] if (ticker := _TICKER.fullmatch(key)) else _spoken(key)


def _named(companies: list[Row], key: str) -> list[Row]:
    exact = [
        c for c in companies if key in (c["code"], c["code"] + "0", c["edinet_code"], _spoken(c["company"]))
    ]
    return (exact or [c for c in companies if _short(c["company"]) == _short(key)]) if key else []


def _partly_named(companies: list[Row], key: str) -> list[Row]:
    found = (c for c in companies if key and (c["code"].startswith(key) or key in _spoken(c["company"])))
    return sorted(found, key=lambda company: len(company["company"]))


def _misspelled(companies: list[Row], key: str) -> list[Row]:
    names = {_short(company["company"]): company for company in companies}
    close = get_close_matches(_short(key), names, _SUGGESTIONS, cutoff=0.5)
    return [names[name] for name in close] or _partly_named(companies, key[:2])


@lru_cache(50_000)
def _spoken(name: str) -> str:
    key = _UNSPOKEN.sub("", search_key(name)).translate(_KATAKANA)
    return key.replace("ホールディングス", "HD").translate(_FULL_SIZE)


@lru_cache(50_000)
def _short(name: str) -> str:
    """ニトリホールディングス is known as ニトリ."""
    return _HOLDING.sub("", _spoken(name))
