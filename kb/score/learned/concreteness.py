"""The chance that an effect names a particular product, market or behaviour."""

import pyarrow as pa

from kb.score.learned.features import Feature, Features
from kb.score.learned.model import Model
from kb.score.learned.vectors import WordVectors
from kb.store.database import Connection


def _meanings(scores: Connection, table: pa.Table) -> Features:
    return {"effect_vector": Feature(WordVectors.shipped().of_numbers(table["words"]))}


CONCRETENESS = Model("concreteness", ("id", "words"), _meanings)
