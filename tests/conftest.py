import os
import shutil
import socket
from pathlib import Path

import pytest
from hypothesis import settings

from kb import KnowledgeBase
from scripts.neo4j_server import DEFAULT_VERSION, LOOPBACK, MissingToolError, Neo4jServer
from tests.support import EXAMPLES

NO_CORPUS = "KB_CORPUS does not name a folder of real filings"
OWN_SETTINGS = ("NEO4J_", "EDINET_", "KB_HOME")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure():
    # Before any fixture runs, so that no test can reach the developer's own database or key.
    for name in [name for name in os.environ if name.startswith(OWN_SETTINGS)]:
        del os.environ[name]
    if os.environ.get("KB_CORPUS"):
        os.environ["KB_CORPUS"] = str(Path(os.environ["KB_CORPUS"]).resolve())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


def fail_if_skipped_in_ci(report):
    """CI can install everything but the real filings, so any other skip hides a fault."""
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if os.environ.get("CI") and skipped and NO_CORPUS not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def away_from_the_checkout(tmp_path_factory):
    """Keep ./.env and ./kb-data from fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("cwd"))
        yield


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """Give each test an empty working folder, and undo what a .env file of its own has set."""
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
    before = set(os.environ)
    yield
    for name in set(os.environ) - before:
        if name.startswith(OWN_SETTINGS):
            del os.environ[name]


@pytest.fixture(scope="session")
def corpus():
    """The folder of real filings and labels: corpus/, filings/, filings.tsv, labels/, reference/."""
    if not os.environ.get("KB_CORPUS"):
        pytest.skip(NO_CORPUS)
    return Path(os.environ["KB_CORPUS"])


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    """A real Neo4j, of the version in KB_TEST_NEO4J_VERSION if that is set."""
    with socket.create_server((LOOPBACK, 0)) as bolt, socket.create_server((LOOPBACK, 0)) as http:
        ports = bolt.getsockname()[1], http.getsockname()[1]
    version = os.environ.get("KB_TEST_NEO4J_VERSION") or DEFAULT_VERSION
    home = tmp_path_factory.mktemp("neo4j")
    server = Neo4jServer(home, "only-for-tests", *ports, version, heap="1g", page_cache="256m")
    try:
        server.start()
    except MissingToolError as error:
        pytest.skip(str(error))
    yield server
    server.kill()


@pytest.fixture
def neo4j(neo4j_server):
    """That server, running and with no data. Constraints and indexes stay."""
    from neo4j import GraphDatabase

    if neo4j_server.process is None:
        neo4j_server.start()
    auth = ("neo4j", neo4j_server.password)
    with GraphDatabase.driver(neo4j_server.uri, auth=auth) as driver, driver.session() as session:
        session.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 2000 ROWS").consume()
    return neo4j_server


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """A home with the example reports ingested. Copy it before writing; `home` does."""
    folder = tmp_path_factory.mktemp("examples")
    with KnowledgeBase(folder, neo4j=None) as base:
        assert not base.ingest(EXAMPLES).problems
    return folder


@pytest.fixture
def home(examples, tmp_path):
    return Path(shutil.copytree(examples, tmp_path / "home"))


@pytest.fixture(scope="session")
def base(examples):
    """The example reports on the embedded engine, for questions only."""
    with KnowledgeBase(examples, neo4j=None) as opened:
        yield opened
