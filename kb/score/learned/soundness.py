"""The chance that a statement bears out a link between two events, as a step in a chain."""

import numpy as np
import pyarrow as pa

from kb.score.learned.features import Feature, Features, number
from kb.score.learned.model import Model
from kb.score.learned.vectors import WordVectors, cosines
from kb.store.database import Connection


def _meanings(scores: Connection, table: pa.Table) -> Features:
    events = pa.chunked_array([*table["cause"].chunks, *table["effect"].chunks])
    vectors, rows = WordVectors.shipped().of_texts(events)
    causes, effects = np.split(rows, 2)
    likeness = cosines(vectors[causes], vectors[effects])
    return {
        "cause_vector": Feature(vectors, causes),
        "effect_vector": Feature(vectors, effects),
        "likeness": number(likeness),
        "restatement": number(np.maximum(likeness - 0.6, 0)),
    }


SOUNDNESS = Model("soundness", ("id",), _meanings)
