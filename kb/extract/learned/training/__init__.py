"""Training of the learned extractor. Only this package needs the `train` extra."""
