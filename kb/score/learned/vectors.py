"""Word vectors, learned from filings: 暖冬 is near 防寒 and far from 水道."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kb.text.normalise import search_key
from kb.text.tokens import tokenise

Floats = NDArray[np.float32]
FILE = Path(__file__).parent / "weights/words.npz"


@dataclass(frozen=True)
class WordVectors:
    """A word's weight is the logarithm of how rare it is among companies."""

    words: list[str]
    weights: Floats
    vectors: Floats

    @classmethod
    @cache
    def shipped(cls) -> Self:
        with np.load(FILE) as file:
            return cls(file["words"].tolist(), file["weights"], unit(file["vectors"].astype(np.float32)))

    def save(self) -> None:
        whole = np.round(127 * self.vectors / np.abs(self.vectors).max()).astype(np.int8)
        np.savez_compressed(FILE, words=self.words, weights=self.weights, vectors=whole)

    def table(self) -> pa.Table:
        return pa.table({"word": self.words, "number": np.arange(len(self.words)), "weight": self.weights})

    def of_numbers(self, bags: pa.ChunkedArray) -> Floats:
        """The direction of each list of word numbers, in which rare words count most."""
        lists = bags.combine_chunks()
        numbers, ends = lists.flatten().to_numpy(), lists.offsets.to_numpy()
        shape = len(lists), len(self.words)
        return unit(csr_array((self.weights[numbers] ** 2, numbers, ends - ends[0]), shape) @ self.vectors)

    def of_texts(self, texts: pa.ChunkedArray) -> tuple[Floats, NDArray[np.integer]]:
        """The direction of each distinct text, and the row there of each text."""
        distinct = texts.combine_chunks().dictionary_encode()
        number_of = cache(lambda word: self._numbers.get(search_key(word.surface)))
        words = (tokenise(text).words_in((0, len(text))) for text in distinct.dictionary.to_pylist())
        bags = [[number for number in map(number_of, each) if number is not None] for each in words]
        return self.of_numbers(pa.chunked_array([bags], pa.list_(pa.int64()))), distinct.indices.to_numpy()

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}


def unit(vectors: Floats) -> Floats:
    """Rows of length one; a row of zeros stays so."""
    lengths: Floats = np.maximum(np.sqrt(cosines(vectors, vectors)), 1e-9)
    return vectors / lengths[:, None]


def cosines(these: Floats, those: Floats) -> Floats:
    """Row by row."""
    products: Floats = np.einsum("ij,ij->i", these, those)
    return products
