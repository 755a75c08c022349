"""Labelled passages, as JSON Lines."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kb.errors import KbError
from kb.extract.pair import IMPACTS, KINDS, PATTERNS, Pair
from kb.text.encoding import decode
from kb.text.sentences import Span


@dataclass(frozen=True, slots=True)
class LabelledPassage:
    """A text with every pair that it states."""

    id: str
    document: str
    code: str
    section: str
    text: str
    pairs: list[Pair]


def read_labels(path: Path) -> list[LabelledPassage]:
    """Read a file of labels. A fault names its line, and nothing is skipped silently."""
    try:
        content = decode(path.read_bytes())
    except OSError as error:
        raise KbError(f"{path}: {error.strerror}") from None
    except UnicodeError as error:
        raise KbError(f"{path}: {error}") from None
    passages = []
    # Not splitlines: JSON leaves U+2028 unescaped inside a string.
    for number, line in enumerate(content.split("\n"), start=1):
        if line.strip():
            try:
                passages.append(_passage(json.loads(line), f"{path.name}:{number}"))
            except json.JSONDecodeError as error:
                raise KbError(f"{path}, line {number}: not one JSON object a line ({error.msg})") from None
            except ValueError as error:
                raise KbError(f"{path}, line {number}: {error}") from None
    if not passages:
        raise KbError(f"{path}: holds no labelled passage")
    return passages


def _passage(row: Any, default_id: str) -> LabelledPassage:
    text = _field(row, "text", str)
    return LabelledPassage(
        id=str(row.get("id") or default_id),
        document=str(row.get("document") or ""),
        code=str(row.get("code") or ""),
        section=str(row.get("section") or ""),
        text=text,
        pairs=[_pair(pair, text) for pair in _field(row, "pairs", list)],
    )


def _pair(row: Any, text: str) -> Pair:
    return Pair(
        cause=_spans(row, "cause", text),
        clue=_span(_field(row, "clue", list), "clue", text),
        effect=_spans(row, "effect", text),
        pattern=_choice(row, "pattern", PATTERNS),
        impact=_choice(row, "impact", IMPACTS),
        kind=_choice(row, "kind", KINDS),
    )


def _field(row: Any, name: str, expected: type) -> Any:
    if not isinstance(row, dict):
        raise ValueError(f'expected an object with "{name}"')
    if not isinstance(row.get(name), expected):
        raise ValueError(f'"{name}" must be given, as a {"list" if expected is list else "string"}')
    return row[name]


def _choice(row: Any, name: str, choices: tuple[str, ...]) -> str:
    value: str = _field(row, name, str)
    if value not in choices:
        raise ValueError(f'"{name}" is {value!r}, but must be one of {", ".join(choices)}')
    return value


def _spans(row: Any, name: str, text: str) -> tuple[Span, ...]:
    if not (spans := _field(row, name, list)):
        raise ValueError(f'"{name}" holds no span')
    return tuple(sorted(_span(span, name, text) for span in spans))


def _span(value: Any, name: str, text: str) -> Span:
    match value:
        case [int(start), int(end)] if 0 <= start < end <= len(text):
            return start, end
    raise ValueError(f'"{name}" has {value!r}, which is no [start, end] in a text of {len(text)} characters')
