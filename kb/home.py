"""Where a knowledge base keeps its files."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kb.errors import Busy, KbError


class Home:
    """The folder of one knowledge base. Only `store` is irreplaceable."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().absolute()
        self.store = self.folder / "store.duckdb"
        self.catalogue = self.folder / "catalogue.duckdb"  # what readers see while the store is locked
        self.tables = self.folder / "kb-tables"  # the scored graph as Parquet, a folder a revision
        self.graph = self.folder / "kb-graph"  # the embedded graph

    def require_store(self) -> None:
        """Refuse to go on where nothing was ever ingested."""
        if not self.store.exists():
            raise KbError(f"There is no knowledge base in {self.folder}. Start with: kb ingest PATH")

    def store_signature(self) -> list[tuple[int, int]]:
        """Changes whenever the store may have."""
        signature = []
        for file in (self.store, self.store.with_suffix(".duckdb.wal"), self.catalogue):
            with suppress(FileNotFoundError):
                signature.append(((status := file.stat()).st_mtime_ns, status.st_size))
        return signature

    @contextmanager
    def locked(self, patience: float) -> Iterator[None]:
        """Be the only writer. The system frees the lock if the process dies."""
        from filelock import FileLock, Timeout

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "writer.lock", timeout=patience):
                yield
        except Timeout:
            raise Busy(f"Another kb is writing to {self.folder}. Try again when it has finished.") from None
        except OSError as error:
            raise KbError(f"Cannot write to {self.folder}: {error.strerror or error}") from error
