"""What the parts share: their inputs, a stopwatch, and a Neo4j of their own."""

import gzip
import json
import random
import socket
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kb import KnowledgeBase, Neo4jSettings
from scripts.neo4j_server import LOOPBACK, Neo4jServer


@dataclass
class Bench:
    corpus: Path
    work: Path

    def filings(self, name, part):
        """Files of 500 filings each, holding that slice of the corpus in a fixed random order."""
        folder = self.work / "input" / name
        if not folder.exists():
            folder.mkdir(parents=True)
            files = sorted(self.corpus.glob("corpus/*.jsonl.gz"))
            lines = [line for file in files for line in gzip.decompress(file.read_bytes()).splitlines(True)]
            random.Random(0).shuffle(lines)
            chosen = lines[part]
            for first in range(0, len(chosen), 500):
                packed = gzip.compress(b"".join(chosen[first : first + 500]), compresslevel=1)
                (folder / f"{first:05}.jsonl.gz").write_bytes(packed)
        return folder

    def note(self, name, seconds):
        (self.work / f"{name}.seconds").write_text(json.dumps(seconds))

    def noted(self, name, part):
        """A time that an earlier part measured; that part is run now if it has not been."""
        if not (file := self.work / f"{name}.seconds").exists():
            part(self)
        return json.loads(file.read_text())

    @contextmanager
    def neo4j(self, name="neo4j", before_start=lambda server: None):
        server = Neo4jServer(self.work / name, "only-for-benchmarks", free_port(), free_port())
        before_start(server)
        server.start()
        try:
            yield Neo4jSettings(server.uri, server.password)
        finally:
            server.stop()

    def open(self, name, neo4j=None):
        return KnowledgeBase(self.work / name, neo4j=neo4j)


@dataclass
class Cost:
    seconds: float = 0.0
    cpu_seconds: float = 0.0  # of this process alone
    gigabytes: float = 0.0


@contextmanager
def measured():
    """Wall time, and the peak memory of this process and its workers together."""
    cost, done, me = Cost(), threading.Event(), psutil.Process()

    def watch():
        while not done.wait(0.5):
            with suppress(psutil.Error):
                family = [each for each in (me, *me.children(recursive=True)) if each.name() != "java"]
                cost.gigabytes = max(cost.gigabytes, sum(each.memory_info().rss for each in family) / 1e9)

    threading.Thread(target=watch, daemon=True).start()
    started, used = time.perf_counter(), time.process_time()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        cost.cpu_seconds = time.process_time() - used
        done.set()


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def gigabytes_in(path):
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 1e9
