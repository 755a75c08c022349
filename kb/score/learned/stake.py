"""The chances that a statement shows an event to do its company good, or harm."""

import pyarrow as pa

from kb.score.learned.features import Feature, Features
from kb.score.learned.model import Model
from kb.score.learned.vectors import WordVectors
from kb.store.database import Connection


def _meanings(scores: Connection, table: pa.Table) -> Features:
    return {"effect_vector": Feature(*WordVectors.shipped().of_texts(table["outcome"]))}


STAKE = Model("stake", ("cause", "id", "outcome"), _meanings)
