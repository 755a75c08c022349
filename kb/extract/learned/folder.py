"""The files of a learned model."""

from pathlib import Path

MODEL_DIR = Path(__file__).parent / "model"
# Raise it when the same files would give other pairs, so that stored pairs are extracted again.
DECODER_VERSION = 3

VOCABULARY = "vocabulary.json"
GATE = "gate.onnx"
ENCODER = "encoder.onnx"
POINTER = "pointer.onnx"
CALIBRATION = "calibration.json"
FILES = (VOCABULARY, GATE, ENCODER, POINTER, CALIBRATION)

# Where training starts when it is given no corpus. It has seen no label.
LANGUAGE = "language.safetensors"
