"""Training of the learned extractor. Only this package needs the `train` extra."""

import os

# The ONNX exporter warns from C++ about shapes that it then gets right. Torch reads this on import.
os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")
