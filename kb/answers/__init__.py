"""Questions, answered by the stored queries. Ranking is theirs; this finds their parameters and sources."""
