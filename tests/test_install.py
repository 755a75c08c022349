"""Installed away from the checkout, the package brings all that it needs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# The dependencies and the build backend are those already installed, so nothing is downloaded.
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, **environment):
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A new repository with the working tree as its one commit."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    run("git", "init", "--bare", folder)
    git = ["git", f"--git-dir={folder}", f"--work-tree={ROOT}", "-c", "user.name=kb", "-c", "user.email="]
    run(*git, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Snapshot")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_kb_ingests_and_answers(source, tmp_path):
    target, home = tmp_path / "installed", tmp_path / "home"
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", target, source(tmp_path / "source"))
    installed = {"PYTHONPATH": str(target)}
    assert run(sys.executable, "-c", "import kb; print(kb.__file__)", **installed).startswith(str(target))

    kb = target / "bin" / "kb"
    run(kb, "ingest", ROOT / "examples" / "reports", "--home", home, **installed)
    answer = run(kb, "rare", "猛暑", "--home", home, "--format", "jsonl", **installed)

    causes = [json.loads(line)["cause"] for line in answer.splitlines()]
    assert causes
    assert all("猛暑" in cause for cause in causes)
