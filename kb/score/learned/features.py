"""Numbers, vectors and texts, as matrices that a linear model can weigh."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kb.score.learned.vectors import Floats

_BUCKET_BITS = 16
_ODD = np.uint32(2_654_435_761)


@dataclass(frozen=True)
class Feature:
    """Examples that share a value, such as a text, share a row of `values`."""

    values: Floats | csr_array
    rows: NDArray[np.integer] | slice = field(default_factory=lambda: slice(None))


Features = dict[str, Feature]


def features_of(table: pa.Table) -> Features:
    """A feature for each column of numbers or of text."""
    return {
        name: _text(column) if pa.types.is_string(column.type) else number(column.to_numpy())
        for name, column in zip(table.column_names, table.columns, strict=True)
    }


def number(values: NDArray[np.generic]) -> Feature:
    return Feature(values.astype(np.float32)[:, None])


def _text(column: pa.ChunkedArray) -> Feature:
    """Each character, and each two side by side, counted in hashed buckets."""
    distinct = column.combine_chunks().dictionary_encode()
    texts = pc.replace_substring_regex(distinct.dictionary, "[0-9０-９]+", "0").to_pylist()
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
    characters = np.frombuffer("\0".join(["", *texts, ""]).encode("utf-32-le"), np.uint32) * _ODD
    pieces = np.stack([characters[:-1], (characters[:-1] + 1) * _ODD + characters[1:]], axis=1)
    buckets = (pieces.ravel() >> (32 - _BUCKET_BITS)).view(np.int32)
    counts = np.repeat((2 * lengths + 10).astype(np.float32) ** -0.5, 2 * lengths)
    ends = np.concatenate([[0], np.cumsum(2 * lengths)]).astype(np.int32)
    return Feature(
        csr_array((counts, buckets, ends), (len(texts), 1 << _BUCKET_BITS)), distinct.indices.to_numpy()
    )
