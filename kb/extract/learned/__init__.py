"""The learned extractor: a gate picks sentences, a network points at spans, and a decoder makes pairs."""
