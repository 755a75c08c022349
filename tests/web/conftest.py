import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from kb import KnowledgeBase
from tests.support import KB, filing, write_filings

PATIENCE = 60_000  # milliseconds, for a busy machine
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="session")
def url(examples, tmp_path_factory):
    """`kb serve` on the examples, and on one filing whose text a page or a spreadsheet could misread."""
    folder = tmp_path_factory.mktemp("served")
    home = shutil.copytree(examples, folder / "home")
    text = f"𠮷田店{MARKUP}では、暖冬により、除雪機の販売が減少しました。"
    odd = filing("odd", text, "0099", company=f"=1+1{MARKUP}", sector=MARKUP)
    with KnowledgeBase(home, neo4j=None) as base:
        assert not base.ingest(write_filings(folder / "odd.jsonl", odd), jobs=1).problems
    with subprocess.Popen([*KB, "serve", "--port", "0", "--home", home], stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


@pytest.fixture
def page(chromium, url):
    """A tab that fails the test on a script error, a dialog, a policy violation or an outside request."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def note(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    screen = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
    with chromium.new_context(
        base_url=url, permissions=["clipboard-read", "clipboard-write"], **screen
    ) as context:
        context.set_default_timeout(PATIENCE)
        context.route(lambda address: not address.startswith(f"{url}/"), refuse)
        tab = context.new_page()
        tab.on("console", note)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        yield tab
    assert faults == []
