"""GiNZA, behind the Parse type."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.extract.paper.parse import NO_VECTOR, ROOT, Parse, Phrase
from kb.text.normalise import fold
from kb.text.tokens import Passage, Sentence

_BATCH = 32
# spaCy keeps every string that it has seen, so a long run starts afresh now and then.
_SENTENCES_A_PIPELINE = 50_000


class Parser:
    """Parses sentences. Threads take turns, for a pipeline cannot be shared."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pipeline = _load_pipeline()
        self._parsed = 0

    def word_vectors(self) -> NDArray[np.float32]:
        """The table that `Phrase.vector` points into, each row of length one."""
        vectors = np.asarray(self._pipeline.vocab.vectors.data)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9), np.float32)

    def parse(self, passage: Passage, sentences: Sequence[Sentence]) -> list[Parse]:
        texts = [fold(passage.text[sentence.start : sentence.end]) for sentence in sentences]
        with self._lock:
            if self._parsed > _SENTENCES_A_PIPELINE:
                self._pipeline, self._parsed = _load_pipeline(), 0
            self._parsed += len(texts)
            docs = self._pipeline.pipe(map(self._one_sentence, texts), batch_size=_BATCH)
            return [to_parse(doc, sentence) for doc, sentence in zip(docs, sentences, strict=True)]

    def _one_sentence(self, text: str) -> Any:
        doc = self._pipeline.make_doc(text)
        for token in doc:
            token.is_sent_start = token.i == 0
        return doc


def _load_pipeline() -> Any:
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # NumPy's own BLAS is several times faster
    return spacy.load("ja_ginza", exclude=["ner"])


def to_parse(doc: Any, sentence: Sentence) -> Parse:
    """The phrases of GiNZA's document of this sentence."""
    from ginza import bunsetu_bi_labels

    firsts = [index for index, label in enumerate(bunsetu_bi_labels(doc)) if label == "B"]
    spans = [doc[first:stop] for first, stop in zip(firsts, [*firsts[1:], len(doc)], strict=True)]
    phrase_of = [index for index, span in enumerate(spans) for _ in span]
    phrases = []
    for index, span in enumerate(spans):
        text = span.text.rstrip()
        start = sentence.start + span.start_char
        end = start + len(text)
        # Japanese is head-final; the few arcs that GiNZA points backwards go to the next phrase instead.
        head = ROOT if index == len(spans) - 1 else max(phrase_of[span.root.head.i], index + 1)
        vector = doc.vocab.vectors.key2row.get(span.root.orth, NO_VECTOR)
        phrases.append(Phrase(start, end, text, sentence.words_in((start, end)), head, vector))
    return Parse(phrases)
