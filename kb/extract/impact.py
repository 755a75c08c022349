"""The impact of a line of the accounts that moves. An extractor reads 販管費は減少 like 売上高は減少."""

from dataclasses import replace

from kb.extract.events import Event, events_of
from kb.extract.events.items import is_burden, is_gain
from kb.extract.pair import Pair
from kb.text.tokens import Passage


def with_plain_impact(passage: Passage, pair: Pair) -> Pair:
    """The pair, with the impact that its effect spells if that is only good moves, or only bad ones."""
    if pair.impact == "neutral" or pair.kind == "risk":
        return pair
    impacts = set(map(_impact, events_of([passage.words_in(span) for span in pair.effect], "effect")))
    impact = impacts.pop() if len(impacts) == 1 else None
    return replace(pair, impact=impact) if impact else pair


def _impact(event: Event) -> str | None:
    if not event.direction or not (is_burden(event.item) or is_gain(event.item)):
        return None
    return "negative" if is_burden(event.item) == (event.direction == "up") else "positive"
