"""The word tables that the event rules read. Each entry is a regular expression; there is no logic here."""


def any_of(entries: str) -> str:
    """One expression that matches any of the space-separated entries, the longest first."""
    return "(?:" + "|".join(sorted(entries.split(), key=len, reverse=True)) + ")"
