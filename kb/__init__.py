"""A causal knowledge graph from Japanese company filings."""
