"""Processes that do the tasks, so that a crash or a hang costs one task only."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from kb.errors import KbError
from kb.extract.pair import Extractor
from kb.ingest.tasks import Model, examine
from kb.read.report import Report

Tag = TypeVar("Tag")

_TASKS_AHEAD = 12  # for each worker: enough to stay busy while the store commits
_BYTES_AHEAD = 64_000_000
# Far above the papers' method, which is the slower at about 2,000 characters a second.
_SECONDS_A_REPORT = 120.0
_SECONDS_A_CHARACTER = 0.005


@dataclass(frozen=True)
class Task:
    """A call to make in a worker."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    size: int  # roughly, in bytes
    seconds: float  # past this it counts as hung


def extraction(how: Callable[[Report, Extractor], Any], report: Report, model: Any) -> Task:
    """The task that applies the model's extractor to a report."""
    length = sum(len(section.text) for section in report.sections)
    return Task(examine, (how, report, model), 3 * length, _SECONDS_A_REPORT + _SECONDS_A_CHARACTER * length)


@dataclass(frozen=True)
class Failure:
    """Why a task gave no result."""

    cause: str
    detail: str


class Workers(Protocol):
    """A local pool or a cluster."""

    count: int

    def share(self, model: Model) -> Any:
        """What to put among a task's arguments for it to receive the model."""

    def start(self, task: Task) -> Callable[[], Any]:
        """Start a task, and give the function that waits for its result."""

    def close(self) -> None: ...


class LocalWorkers:
    """Processes on this machine, started at the first task."""

    def __init__(self, count: int | None) -> None:
        import loky
        from pebble import ProcessPool

        self.count: int = count or loky.cpu_count()
        # Unlike multiprocessing's, these neither inherit our locks nor run the user's script again.
        context = loky.backend.get_context("loky")
        self._pool: Any = ProcessPool(
            self.count, initializer=_prepare_worker, initargs=[os.getpid()], context=context
        )

    def share(self, model: Model) -> Model:
        return model

    def start(self, task: Task) -> Callable[[], Any]:
        future: Future[Any] = self._pool.schedule(task.function, list(task.arguments), timeout=task.seconds)
        return future.result

    def close(self) -> None:
        self._pool.stop()
        self._pool.join()


def _prepare_worker(parent: int) -> None:
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ[variable] = "1"  # the cores are already shared out among the workers

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def in_order(workers: Workers, jobs: Iterable[tuple[Tag, Task | None]]) -> Iterator[tuple[Tag, Any]]:
    """Each tag with its task's result or Failure, in the order given, while later tasks run."""
    running: deque[tuple[Tag, Task | None, Callable[[], Any]]] = deque()
    tasks = size = 0
    for tag, task in jobs:
        running.append((tag, task, workers.start(task) if task else lambda: None))
        tasks, size = (tasks + 1, size + task.size) if task else (tasks, size)
        while running and (
            running[0][1] is None or tasks > _TASKS_AHEAD * workers.count or size > _BYTES_AHEAD
        ):
            tag, task, wait = running.popleft()
            tasks, size = (tasks - 1, size - task.size) if task else (tasks, size)
            yield tag, _outcome(task, wait)
    for tag, task, wait in running:
        yield tag, _outcome(task, wait)


def _outcome(task: Task | None, wait: Callable[[], Any]) -> Any:
    if task is None:
        return None
    try:
        return wait()
    except KbError:  # not this file's fault, so every other would fail too
        raise
    except TimeoutError:
        return Failure("timed out", f"it was still being worked on after {task.seconds:.0f} seconds")
    except Exception as error:
        return Failure("crashed", f"the process that worked on it failed ({type(error).__name__}: {error})")
