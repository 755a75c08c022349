import json
import shutil
import socket
import subprocess
import sys

import pytest

from kb import KbError, KnowledgeBase, Progress
from kb.extract.learned.folder import MODEL_DIR
from kb.ingest import cluster as cluster_module
from tests.support import EXAMPLES, wait_until, whole_graph


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address and two worker processes, which start in a folder with no filings."""
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()

    def start(program, *arguments):
        common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *common, *arguments]
        processes.append(subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL))
        return processes[-1]

    processes, contact = [], elsewhere / "scheduler.json"
    try:
        start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        workers = [start("worker", address, "--no-nanny", "--nthreads", "2") for _ in range(2)]
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_result_though_a_worker_is_killed_midway(cluster, tmp_path, base):
    class Midway(Progress):
        reports = 0

        def stage(self, name, total=None):
            if "extracting" in name:  # the workers cannot count on this machine's disk
                shutil.rmtree(model)

        def advance(self, amount):
            self.reports += 1
            if self.reports == 3:
                workers[0].kill()

    address, workers = cluster
    model = shutil.copytree(MODEL_DIR, tmp_path / "model")
    with KnowledgeBase("remote", progress=Midway()) as remote:
        summary = remote.ingest(EXAMPLES, scheduler=address, model=model)
        assert (summary.added, summary.problems, workers[0].wait()) == (26, [], -9)
        assert whole_graph(remote) == whole_graph(base)


def test_no_scheduler_is_one_clear_error(monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_WITHIN", 1)
    with socket.socket() as unused, pytest.raises(KbError, match="No Dask scheduler"):
        unused.bind(("127.0.0.1", 0))
        KnowledgeBase().ingest(EXAMPLES, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
