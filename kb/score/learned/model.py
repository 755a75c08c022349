"""A model: logistic regressions in a row, each a test that an example must pass."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.special import expit

from kb.score.learned.features import Features, features_of
from kb.store.database import Connection

_FOLDER = Path(__file__).parent
_EXAMPLES_A_SLICE = 100_000


@dataclass(frozen=True)
class Model:
    """NAME.sql makes NAME_examples, the macro NAME_features, and the table NAME that the chances go into."""

    name: str
    keys: tuple[str, ...]  # the columns that are no features
    meanings: Callable[[Connection, pa.Table], Features]  # the features that come from word vectors

    @property
    def weights_file(self) -> Path:
        return _FOLDER / f"weights/{self.name}.npz"

    def examples(self, scores: Connection) -> Iterator[tuple[pa.Table, Features]]:
        """The rows to be scored and their features, a slice at a time."""
        scores.execute((_FOLDER / f"{self.name}.sql").read_text(encoding="utf-8"))
        [(count,)] = scores.sql(f"SELECT count(*) FROM {self.name}_examples").fetchall()
        slices = 1 + count // _EXAMPLES_A_SLICE
        for part in range(slices):
            if table := scores.sql(f"FROM {self.name}_features({slices}, {part})").to_arrow_table():
                features = features_of(table.drop_columns(self.keys)) | self.meanings(scores, table)
                yield table, features

    def apply(self, scores: Connection) -> None:
        """Fill the model's table with each example's `chance` of passing all the tests, or `first_chance`."""
        with np.load(self.weights_file) as file:
            weights = {name: each.astype(np.float32) for name, each in file.items()}
        for table, features in self.examples(scores):
            odds = weights["bias"] + sum((f.values @ weights[name])[f.rows] for name, f in features.items())
            chances = expit(odds)
            scored = table.append_column("first_chance", pa.array(chances[:, 0]))
            scored = scored.append_column("chance", pa.array(chances.prod(axis=1)))
            scores.from_arrow(scored.select(scores.table(self.name).columns)).insert_into(self.name)
