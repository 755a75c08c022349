"""The pairs and the graph as files for other programs."""
