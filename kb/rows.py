"""Results."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kb.errors import KbError

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]


class Rows(list[Row]):
    """A list of dictionaries that knows its columns even when it is empty."""

    def __init__(self, rows: Iterable[Row] = (), columns: Iterable[str] = (), keyword: str = "") -> None:
        super().__init__(rows)
        self.columns = list(columns) or list(self[0] if self else ())
        self.keyword = keyword  # as the graph spells it, where the rows answer one

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a data frame."""
        try:
            import pandas
        except ImportError:
            raise KbError("to_pandas needs pandas: install kb with its `pandas` extra.") from None
        return pandas.DataFrame(self, columns=self.columns)
