"""The papers' method, put together."""

from math import tanh

from kb.extract.impact import with_plain_impact
from kb.extract.pair import Pair
from kb.extract.paper.candidates import Candidate, CandidateFinder
from kb.extract.paper.features import confidence_features, pair_features
from kb.extract.paper.parser import Parser
from kb.extract.paper.weights import Model, best_label
from kb.text.tokens import Passage


class PaperExtractor:
    """Keeps the candidates whose clue the SVM finds causal."""

    def __init__(self, model: Model, parser: Parser) -> None:
        self._model = model
        self._finder = CandidateFinder(parser, model.concepts)

    def extract(self, passage: Passage) -> list[Pair]:
        margins = ((found, self._model.causal.score(found.features)) for found in self._finder.find(passage))
        pairs = (self._pair(passage, found, margin) for found, margin in margins if margin > 0)
        return [with_plain_impact(passage, pair) for pair in pairs]

    def _pair(self, passage: Passage, found: Candidate, margin: float) -> Pair:
        cause, clue, effect = (found.spans.cause,), (found.clue.start, found.clue.end), found.spans.effect
        words = pair_features(passage, cause, clue, effect)
        kind = best_label(self._model.kind, words)
        impact = "neutral" if kind == "bookkeeping" else best_label(self._model.impact, words)
        log_odds = self._model.confidence.score(confidence_features(margin, found.clue, found.spans))
        return Pair(cause, clue, effect, found.spans.pattern, impact, kind, (1 + tanh(log_odds / 2)) / 2)
