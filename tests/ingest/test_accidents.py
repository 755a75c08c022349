"""Whatever happens to an ingest, nothing is lost and nothing is wrong."""

import os
import resource
import signal
import subprocess
from functools import partial
from pathlib import Path

import psutil
import pytest

from kb import Busy, KnowledgeBase
from kb.ingest import reading
from tests.support import (
    EXAMPLES,
    HEAT,
    KB,
    filing,
    jsonl,
    kb,
    many_filings,
    wait_until,
    whole_graph,
    write_filings,
)

REPORTS = 240

# No real PDF is known to do this to today's PDFium, so the workers start with one that does.
FAULTY_PDFIUM = """
import ctypes, sys
if "popen_loky" in " ".join(sys.orig_argv):
    import pypdfium2.raw as pdfium
    def load(data, *rest):
        if b"hang" in bytes(data):
            ctypes.PyDLL(None).sleep(600)
        ctypes.string_at(0)
    pdfium.FPDF_LoadMemDocument64 = load
"""


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """A file of many filings, and the graph that an undisturbed ingest makes of it."""
    folder = tmp_path_factory.mktemp("unbroken")
    file = many_filings(folder / "many.jsonl", REPORTS)
    with KnowledgeBase(folder / "home") as base:
        base.ingest(file)
        return file, whole_graph(base)


def start(file, home):
    command = [*KB, "ingest", str(file), "--home", str(home), "--jobs", "1"]
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    return subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, process_group=0, preexec_fn=hear_ctrl_c
    )


def has_committed(home):
    log = home / "store.duckdb.wal"
    return lambda: log.exists() and log.stat().st_size > 100_000


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_resumes(file, home, graph):
    with KnowledgeBase(home) as base:
        stored = base.reports()
        summary = base.ingest(file)
        assert (summary.unchanged, summary.added) == (len(stored), REPORTS - len(stored))
        assert whole_graph(base) == graph
    return len(stored)


@pytest.mark.parametrize("moment", ["extracting", "Scoring", "Building"])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_killed_at_any_moment(how, moment, unbroken, tmp_path):
    file, graph = unbroken
    with start(file, tmp_path) as ingest:
        if moment == "extracting":
            wait_until(has_committed(tmp_path))
        else:
            next(line for line in ingest.stderr if moment in line)
        workers = psutil.Process(ingest.pid).children(recursive=True)
        # Ctrl-C reaches the whole group; a kill, the parent alone.
        (os.killpg if how == signal.SIGINT else os.kill)(ingest.pid, how)
        assert "Traceback" not in ingest.stderr.read()
    assert ingest.returncode in (-how, 128 + how)
    wait_until(lambda: not any(map(running, workers)), seconds=20)
    stored = assert_resumes(file, tmp_path, graph)
    assert moment == "extracting" or stored == REPORTS


def test_a_full_disk(unbroken, tmp_path):
    def allow_small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))

    file, graph = unbroken
    done = kb("ingest", file, "--home", tmp_path, preexec_fn=allow_small_files_only)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "File too large" in done.stderr.splitlines()[-1]
    assert_resumes(file, tmp_path, graph)


def test_a_file_that_crashes_or_hangs_the_pdf_library_costs_that_file_only(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTY_PDFIUM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(reading, "SECONDS_A_FILE", 8)
    for name in ("crash", "hang"):
        Path(f"{name}.pdf").write_bytes(b"%PDF-1.7 " + name.encode())
    write_filings("later.jsonl", filing("good", HEAT))
    with KnowledgeBase(tmp_path / "home") as base:
        assert base.ingest(".").added == 1
    [status] = jsonl("status", "--home", tmp_path / "home")
    causes = {problem["source"]: problem["cause"] for problem in status["problems"]}
    assert causes == {"crash.pdf": "crashed", "hang.pdf": "timed out"}


def test_queries_go_on_during_an_ingest_and_a_second_writer_is_told(unbroken, home):
    with KnowledgeBase(home) as reader, start(unbroken[0], home) as ingest:
        before = reader.rare("猛暑")
        wait_until(has_committed(home))
        ingest.send_signal(signal.SIGSTOP)
        try:
            assert reader.rare("猛暑") == jsonl("rare", "猛暑", "--home", home) == before
            assert len(reader.reports()) == 26
            with pytest.raises(Busy, match="Another kb is writing"):
                reader.ingest(EXAMPLES)
        finally:
            ingest.send_signal(signal.SIGCONT)
        while ingest.poll() is None:
            assert reader.chain("猛暑")
        assert ingest.returncode == 0
        assert any("麦茶" in row["effect"] for row in reader.rare("猛暑", limit=100))
        assert len(reader.reports()) == 26 + REPORTS
