"""Workers on a Dask cluster."""

import warnings
from collections.abc import Callable
from typing import Any

from kb.errors import KbError
from kb.ingest.tasks import Model
from kb.ingest.workers import Task

_CONNECT_WITHIN = 10  # seconds


class ClusterWorkers:
    """The workers of a running scheduler. Dask runs a lost worker's tasks again on the others."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise KbError("--scheduler needs Dask: install kb with its `cluster` extra.") from None
        self._address = address
        connect: Any = Client
        try:
            self._client = connect(address, timeout=_CONNECT_WITHIN, set_as_default=False)
        except (OSError, ValueError):
            raise KbError(f"No Dask scheduler answers at {address}.") from None
        try:
            self._require_workers()
        except KbError:
            self.close()
            raise
        self.count = len(self._client.nthreads())

    def share(self, model: Model) -> Any:
        # As a task's result, it crosses to each worker once and is made again if a worker is lost.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(_same, model.packed(), pure=False)

    def start(self, task: Task) -> Callable[[], Any]:
        future = self._client.submit(task.function, *task.arguments, pure=False)

        def wait() -> Any:
            try:
                return future.result(timeout=task.seconds)
            except BaseException as error:
                if not isinstance(error, KeyboardInterrupt):
                    self._require_workers()
                raise
            finally:
                future.release()

        return wait

    def close(self) -> None:
        self._client.close()

    def _require_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_CONNECT_WITHIN)
        except Exception:
            raise KbError(f"The Dask cluster at {self._address} has no workers, or has stopped.") from None


def _same(model: Model) -> Model:
    return model
