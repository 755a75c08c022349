"""Cause-effect pairs from text, by a learned network (the default) or by the papers' method."""

import hashlib
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from kb.errors import KbError, UsageError
from kb.extract.learned import folder
from kb.extract.pair import Extractor, Method


def load_extractor(method: Method = "learned", model: Path | None = None) -> Extractor:
    """The method's extractor, with the model in this folder or with the shipped one."""
    _model_files(method, model)
    if method == "paper":
        from kb.extract import paper

        return paper.load(model)
    from kb.extract.learned.extractor import LearnedExtractor

    return LearnedExtractor(model or folder.MODEL_DIR)


def model_id(method: Method = "learned", model: Path | None = None) -> str:
    """A name that changes whenever the pairs may, wherever the model's folder lies."""
    digest = hashlib.sha256(str(folder.DECODER_VERSION).encode())
    for path in _model_files(method, model):
        try:
            digest.update(path.read_bytes())
        except OSError as error:
            raise KbError(f"{path}: {error.strerror}") from None
    return f"{method}-{digest.hexdigest()[:10]}"


def train(
    labels: Sequence[Path],
    output: Path,
    method: Method = "learned",
    corpus: Sequence[Path] = (),
    unseen: Sequence[Path] = (),
) -> None:
    """Train on files of labels with a fixed seed, and write the model to a folder.

    The learned method can also learn from the unlabelled filings in `corpus`. It then leaves out the
    companies in the `unseen` files of labels, so that these stay a fair test.
    """
    from kb.extract.labels import read_labels

    _check_method(method)
    if method == "paper" and corpus:
        raise UsageError("the papers' method does not learn from a corpus")
    if unseen and not corpus:
        raise UsageError("companies can be left unseen only in a corpus, and none is given")
    passages = [passage for path in labels for passage in read_labels(path)]
    if not any(passage.pairs for passage in passages):
        raise KbError(f"{', '.join(map(str, labels))}: no passage has a pair to learn from")
    if method == "paper":
        from kb.extract import paper

        return paper.train(passages, output)
    if not all(map(find_spec, ("torch", "onnx", "safetensors"))):
        raise KbError("training needs PyTorch: in kb's folder, pip install '.[train]'")
    from kb.extract.learned.training.recipe import train_model

    train_model(passages, output, corpus, {passage.code for path in unseen for passage in read_labels(path)})


def _model_files(method: Method, model: Path | None) -> list[Path]:
    _check_method(method)
    if method == "paper":
        from kb.extract import paper
        from kb.extract.paper.weights import FILE_NAME

        paths = [(model or paper.MODEL_DIR) / FILE_NAME]
    else:
        paths = [(model or folder.MODEL_DIR) / name for name in folder.FILES]
    for path in paths:
        if not path.is_file():
            raise KbError(
                f"{path.parent} holds no model of the {method} method ({path.name} is missing); "
                f"`kb train --method {method}` makes one"
            )
    return paths


def _check_method(method: str) -> None:
    if method not in ("learned", "paper"):
        raise UsageError(f"the method is learned or paper, not {method!r}")
