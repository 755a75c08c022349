"""Whatever happens to an ingest, nothing is lost and nothing is wrong."""

import os
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from kb import Busy, KnowledgeBase
from kb.ingest import reading
from tests.support import EXAMPLES, HEAT, filing, jsonl, kb, wait_until, whole_graph, write_filings

# The real command, which commits every report and says when it is so far into a stage.
WATCHED = """
import signal, sys
from kb.cli import main, progress
from kb.store import writer

wanted, steps, hold = sys.argv.pop(1), int(sys.argv.pop(1)), sys.argv.pop(1) == "hold"

def stage(self, name, total=None):
    self.left = steps + 1 if wanted in name else -1
    advance(self, 0)

def advance(self, amount):
    self.left -= 1
    if self.left == 0:
        print("now", flush=True)
        if hold:
            sys.stdin.readline()

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
writer._COMMIT_EVERY = 0
progress.TerminalProgress.stage, progress.TerminalProgress.advance = stage, advance
main()
"""

# No real PDF is known to do this to today's PDFium, so the workers start with one that does.
FAULTY_PDFIUM = """
import ctypes, sys
if "popen_loky" in " ".join(sys.orig_argv):
    import pypdfium2
    def document(data, *rest, **options):
        if b"hang" in data:
            ctypes.PyDLL(None).sleep(600)
        ctypes.string_at(0)
    pypdfium2.PdfDocument.__init__ = lambda self, *arguments, **options: document(*arguments)
"""


@contextmanager
def ingesting(files, home, stage, steps, hold):
    watch = [sys.executable, "-c", WATCHED, stage, str(steps), "hold" if hold else "go"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*watch, "ingest", files, "--home", home], text=True, process_group=0, **pipes
    ) as run:
        assert run.stdout.readline() == "now\n", run.stderr.read()
        yield run


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def resumed(home, unbroken):
    """Finish the ingest, check it against an unbroken one, and give the number of reports that were kept."""
    with KnowledgeBase(home) as base:
        kept = len(base.reports())
        summary = base.ingest(EXAMPLES)
        assert (summary.unchanged, summary.added) == (kept, 26 - kept)
        assert whole_graph(base) == whole_graph(unbroken)
    return kept


@pytest.mark.parametrize(("stage", "steps"), [("extracting", 12), ("Scoring", 0), ("Building", 3)])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_killed_at_any_moment(how, stage, steps, base, tmp_path):
    with ingesting(EXAMPLES, tmp_path, stage, steps, hold=False) as ingest:
        workers = psutil.Process(ingest.pid).children(recursive=True)
        # Ctrl-C reaches the whole group; a kill, the parent alone.
        (os.killpg if how == signal.SIGINT else os.kill)(ingest.pid, how)
        errors = ingest.stderr.read()
    assert (ingest.returncode in (-how, 128 + how), "Traceback" in errors) == (True, False), errors
    wait_until(lambda: not any(map(running, workers)), seconds=20)
    assert resumed(tmp_path, base) >= (8 if stage == "extracting" else 26)


@pytest.mark.parametrize("room", [100_000, 2_000_000])
def test_a_full_disk(room, base, tmp_path):
    def allow_small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    KnowledgeBase(tmp_path).ingest(min(EXAMPLES.iterdir()))
    done = kb("ingest", EXAMPLES, "--home", tmp_path, preexec_fn=allow_small_files_only)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    assert str(tmp_path) in done.stderr.splitlines()[-1]
    assert resumed(tmp_path, base) >= 3


def test_a_file_that_crashes_or_hangs_the_pdf_library_costs_that_file_only(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTY_PDFIUM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(reading, "SECONDS_A_FILE", 6)
    for name in ("crash", "hang"):
        Path(f"{name}.pdf").write_bytes(b"%PDF-1.7 " + name.encode() + b" %%EOF")
    write_filings("later.jsonl", filing("good", HEAT))
    with KnowledgeBase(tmp_path / "home") as base:
        assert base.ingest(".").added == 1
    [status] = jsonl("status", "--home", tmp_path / "home")
    causes = {problem["source"]: problem["cause"] for problem in status["problems"]}
    assert causes == {"crash.pdf": "crashed", "hang.pdf": "timed out"}


def test_queries_go_on_during_an_ingest_and_a_second_writer_is_told(home):
    file = write_filings("new.jsonl", filing("new", HEAT))
    with KnowledgeBase(home) as reader:
        before = reader.rare("猛暑", limit=100)
        with ingesting(file, home, "extracting", 1, hold=True) as ingest:
            assert (
                reader.rare("猛暑", limit=100)
                == jsonl("rare", "猛暑", "--limit", 100, "--home", home)
                == before
            )
            assert len(reader.reports()) == 26
            with pytest.raises(Busy, match="Another kb is writing"):
                reader.ingest(EXAMPLES)
            ingest.stdin.close()
            while ingest.poll() is None:
                assert reader.chain("猛暑")
        assert ingest.returncode == 0
        assert "new" in {row["report"] for row in reader.rare("猛暑", limit=100)}
        assert len(reader.reports()) == 27
