"""The graph: its schema, declared once, and one thin adapter an engine."""
