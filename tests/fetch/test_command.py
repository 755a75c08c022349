import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path


def test_kb_fetch_saves_what_it_can_and_never_prints_the_key(edinet):
    day = str(date.today() - timedelta(30))
    edinet.add(day, "S1000001")
    edinet.faults["documents.json"] = [lambda path: f"HTTP/1.0 503 {path}\r\n\r\n{path}"]
    Path(".env").write_text(f"EDINET_API_KEY={edinet.key}\nEDINET_API_URL={edinet.url}\n")
    command = [sys.executable, "-m", "kb", "fetch", "filings", "--since", day, "--until", day]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert Path("filings/S1000001.zip").read_bytes() == edinet.document("S1000001")
    assert "5ecret" not in done.stdout + done.stderr
