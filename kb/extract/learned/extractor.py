"""Running a learned model."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from kb.errors import KbError
from kb.extract.impact import with_plain_impact
from kb.extract.learned import folder
from kb.extract.learned.arrays import Floats, Ints
from kb.extract.learned.candidates import Candidate, reconcile
from kb.extract.learned.decode import CAUSE, CLUE, EFFECT, NO_SUBJECT, SUBJECT, decode
from kb.extract.learned.units import Units, Vocabulary
from kb.extract.learned.windows import LEAST_GATE, Windows, open_windows, similar_lengths
from kb.extract.pair import IMPACTS, KINDS, Pair
from kb.text.sentences import Span
from kb.text.tokens import Passage

# F1 is highest when a pair is kept at a little under half of F1.
LEAST_CONFIDENCE = 0.38
_LEAST_CLUE = 0.15
_BATCH_UNITS = 2_048
_BATCH_PADDING = 100
_CLUES_AT_ONCE = 512


class _Clues(NamedTuple):
    """What the network says of some clues, a row each."""

    chances: Floats
    places: Ints
    place_chances: Floats
    impacts: Ints
    kinds: Ints


class LearnedExtractor:
    """Extracts with the model in a folder, on one thread."""

    def __init__(self, model: Path, least_gate: float = LEAST_GATE) -> None:
        self._least_gate = least_gate
        try:
            self._vocabulary = Vocabulary.load(model / folder.VOCABULARY)
            self._calibration = np.array(json.loads((model / folder.CALIBRATION).read_bytes()), float)
            self._gate = _session(model / folder.GATE)
            self._encoder = _session(model / folder.ENCODER)
            self._pointer = _session(model / folder.POINTER)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise KbError(f"{model}: the model is damaged; train it again ({error})") from error

    def extract(self, passage: Passage) -> list[Pair]:
        """The pairs that are likely enough, in the order of their clues."""
        likely = (pair for pair, _, _ in self.candidates(passage) if pair.confidence >= LEAST_CONFIDENCE)
        return [with_plain_impact(passage, pair) for pair in likely]

    def candidates(self, passage: Passage) -> list[Candidate]:
        """A reading of every possible clue, however unlikely."""
        if not passage.sentences:
            return []
        units = self._vocabulary.units(passage)
        gate = self._gate.run(None, {"features": units.features})[0]
        windows = open_windows(units, gate, self._least_gate)
        batches = similar_lengths(windows.ends - windows.starts, _BATCH_UNITS, _BATCH_PADDING)
        found = [clues for batch in batches for clues in self._read(units, windows.take(batch))]
        if not found:
            return []
        columns = [np.concatenate(column) for column in zip(*found, strict=True)]
        candidates: list[Candidate] = []
        for first in range(0, len(columns[0]), _CLUES_AT_ONCE):
            clues = _Clues(*(column[first : first + _CLUES_AT_ONCE] for column in columns))
            candidates += self._decode(units, clues)
        return reconcile(candidates)

    def _read(self, units: Units, windows: Windows) -> Iterator[_Clues]:
        """Find the clues in a batch of windows, and point at each one's parts."""
        lengths = windows.ends - windows.starts
        grid = windows.starts + np.arange(lengths.max())[:, None]
        features = units.features.take(grid, axis=0, mode="clip")
        states, chances = self._encoder.run(None, {"features": features, "lengths": lengths})
        anchors, rows, chances = _peaks(chances * ((grid > windows.openings) & (grid < windows.ends)))
        step = max(2 * _BATCH_UNITS // len(grid), 1)
        for first in range(0, len(rows), step):
            some = slice(first, first + step)
            inputs = {
                "states": states[:, rows[some]],
                "lengths": lengths[rows[some]],
                "anchors": anchors[some],
            }
            places, *rest = self._pointer.run(None, inputs)
            starts, ends = windows.starts[rows[some], None, None], windows.ends[rows[some], None, None]
            # From places in a window to units of the passage.
            places = np.where(places == 0, NO_SUBJECT, np.minimum(starts + places, ends - 1))
            yield _Clues(chances[some], places.astype(np.int32), *rest)

    def _decode(self, units: Units, clues: _Clues) -> Iterator[Candidate]:
        parts, chances = decode(units, clues.places, clues.place_chances)
        evidence = _evidence(clues.chances, chances)
        confidences = (1 / (1 + np.exp(-evidence @ self._calibration))).round(3).tolist()
        starts, ends = units.starts[parts[..., 0]].tolist(), units.ends[parts[..., 1]].tolist()
        sentences = units.sentences[parts[..., 0]].tolist()
        for row in np.flatnonzero(chances).tolist():
            spans = list(zip(starts[row], ends[row], strict=True))
            bare = parts[row, SUBJECT, 0] == NO_SUBJECT
            effect = (spans[EFFECT],) if bare else (spans[SUBJECT], spans[EFFECT])
            pattern = _pattern(spans[CAUSE], effect, sentences[row][CAUSE] - sentences[row][EFFECT])
            impact, kind = IMPACTS[clues.impacts[row]], KINDS[clues.kinds[row]]
            pair = Pair((spans[CAUSE],), spans[CLUE], effect, pattern, impact, kind, confidences[row])
            yield Candidate(pair, float(clues.chances[row]), evidence[row].tolist())


def _session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])


def _peaks(chances: Floats) -> tuple[Ints, Ints, Floats]:
    """Where clues start. Neighbours pool their chances: labels differ on whether こと is part of a clue."""
    before, after = np.zeros_like(chances), np.zeros_like(chances)
    before[1:], after[:-1] = chances[:-1], chances[1:]
    pooled = chances + before + after
    anchors, rows = np.nonzero((chances > before) & (chances >= after) & (pooled >= _LEAST_CLUE))
    return anchors, rows, pooled[anchors, rows]


def _evidence(clue: Floats, spans: Floats) -> Floats:
    """The log odds that clue and spans are both right, the log chance of the clue alone, and a constant."""
    both = (clue.clip(max=1) * spans).clip(1e-3, 1 - 1e-3)
    return np.stack([np.log(both / (1 - both)), np.log(clue.clip(max=1)), np.ones_like(both)], axis=1)


def _pattern(cause: Span, effect: tuple[Span, ...], sentences_apart: int) -> str:
    if sentences_apart:
        return "D" if sentences_apart > 0 else "E"
    if effect[-1] < cause:
        return "C"
    return "B" if effect[0] < cause else "A"
