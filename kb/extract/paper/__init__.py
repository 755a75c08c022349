"""The papers' method: a list of clues, a linear SVM, and five patterns over GiNZA's dependency parse."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from kb.errors import KbError
from kb.extract.labels import LabelledPassage
from kb.extract.pair import Extractor

MODEL_DIR = Path(__file__).with_name("model")


def load(model: Path | None = None) -> Extractor:
    """The extractor with the weights in this folder, or with the shipped ones."""
    _require("ginza", "ja_ginza")
    from kb.extract.paper.extractor import PaperExtractor
    from kb.extract.paper.parser import Parser
    from kb.extract.paper.weights import Model

    return PaperExtractor(Model.load(model or MODEL_DIR), Parser())


def train(passages: Sequence[LabelledPassage], output: Path) -> None:
    """Fit the weights to these labels, and save them in a folder that `load` reads."""
    _require("ginza", "ja_ginza", "sklearn")
    from kb.extract.paper.parser import Parser
    from kb.extract.paper.training import fit

    fit(passages, Parser()).save(output)


def _require(*modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise KbError(
            "the papers' method needs GiNZA and scikit-learn: in kb's folder, pip install '.[paper]'"
        )
