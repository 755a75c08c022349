"""The trained model, as plain data."""

import gzip
import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from kb.errors import KbError
from kb.extract.paper.features import Features

FILE_NAME = "paper.json.gz"
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Linear:
    """A linear function of named features."""

    bias: float
    weights: dict[str, float]

    def score(self, features: Features) -> float:
        return self.bias + sum(self.weights.get(name, 0.0) * value for name, value in features.items())


def best_label(classes: dict[str, Linear], features: Features) -> str:
    return max(classes, key=lambda label: classes[label].score(features))


@dataclass(frozen=True, slots=True)
class Model:
    """All that training finds."""

    concepts: list[list[float]]  # centres of the clusters of word vectors that stand in for an ontology
    causal: Linear  # the SVM; above 0, the clue is causal
    confidence: Linear  # the log-odds that a pair is right
    impact: dict[str, Linear]
    kind: dict[str, Linear]

    def save(self, folder: Path) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False)
        partial = folder / f".{FILE_NAME}.part"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(gzip.compress(text.encode(), mtime=0))
            partial.replace(folder / FILE_NAME)
        except OSError as error:
            raise KbError(f"cannot write the model to {folder}: {error.strerror}") from None

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / FILE_NAME
        if not path.is_file():
            raise KbError(
                f"{folder} holds no model of the papers' method; `kb train --method paper` makes one"
            )
        try:
            data = json.loads(gzip.decompress(path.read_bytes()))
            if data["format"] != FORMAT:
                raise KbError(f"{path} was made by another version of kb; train it again")
            impact, kind = ({k: Linear(**v) for k, v in data[name].items()} for name in ("impact", "kind"))
            return cls(data["concepts"], Linear(**data["causal"]), Linear(**data["confidence"]), impact, kind)
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, AttributeError):
            raise KbError(f"{path} is damaged or cannot be read; train it again") from None
