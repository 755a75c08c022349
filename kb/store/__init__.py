"""The one source of truth: reports, pairs and term counts, in DuckDB."""
