"""The errors that users are meant to read."""


class KbError(Exception):
    """A job could not run. The message is one line that says why and what to do."""


class UsageError(KbError, ValueError):
    """An argument or option is wrong."""
