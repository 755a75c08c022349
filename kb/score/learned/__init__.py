"""The scores that are learned from graded examples. Each has a .sql and a .py file that give its features."""

from kb.score.learned.concreteness import CONCRETENESS
from kb.score.learned.soundness import SOUNDNESS
from kb.score.learned.stake import STAKE
from kb.score.learned.surprise import SURPRISE

MODELS = (CONCRETENESS, SURPRISE, SOUNDNESS, STAKE)
"""In the order in which they are applied."""
