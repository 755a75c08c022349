"""The errors that users are meant to read."""


class KbError(Exception):
    """A job could not run. The message is one line that says why and what to do."""


class UsageError(KbError, ValueError):
    """An argument or option is wrong."""


class Busy(KbError):
    """Another process is writing; the same job may succeed later."""


class NotFound(KbError):
    """Nothing goes by that name. `suggestions` holds names that are close."""

    def __init__(self, message: str, suggestions: list[str] | None = None) -> None:
        self.suggestions = suggestions or []
        super().__init__(f"{message} Try: {', '.join(self.suggestions)}" if self.suggestions else message)
