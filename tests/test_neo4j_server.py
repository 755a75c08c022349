import socket
import urllib.request
from pathlib import Path

import pytest
from dotenv import dotenv_values
from neo4j import GraphDatabase

from scripts.neo4j_server import LOOPBACK, Neo4jServer, ServerError, read_password


def ask(server, query):
    with GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
        return [record.values() for record in driver.execute_query(query).records]


def test_server_is_the_version_asked_for_and_starts_empty(neo4j):
    assert [[neo4j.version]] in ask(neo4j, "CALL dbms.components() YIELD versions RETURN versions")
    assert ask(neo4j, "MATCH (n) RETURN n") == []


def test_server_keeps_to_this_machine(neo4j):
    settings = dict(ask(neo4j, "SHOW SETTINGS YIELD name, value"))
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"
    assert settings["server.bolt.listen_address"] == f"127.0.0.1:{neo4j.bolt_port}"
    assert settings["server.http.listen_address"] == f"127.0.0.1:{neo4j.http_port}"


def test_browser_is_served(neo4j):
    with urllib.request.urlopen(f"{neo4j.http_url}/browser/") as page:
        assert b"Neo4j Browser" in page.read()


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ServerError, match=f"port {port}"):
            Neo4jServer(tmp_path, "long-enough", port, port).start()


def test_a_missing_password_is_refused_before_any_download(tmp_path):
    with pytest.raises(ServerError, match="NEO4J_PASSWORD"):
        Neo4jServer(tmp_path, "", 0, 0).start()


@pytest.mark.parametrize(
    "text",
    [
        "NEO4J_PASSWORD=a#b=c\r\nNEO4J_URI=x\r\n",
        "export NEO4J_PASSWORD = 'two words' # mine",
        '# NEO4J_PASSWORD=old\nNEO4J_PASSWORD=first\nNEO4J_PASSWORD="x # y"',
        "NEO4J_PASSWORD=\nNEO4J_URI=x",
    ],
)
def test_password_is_read_as_kb_reads_it(text):
    Path(".env").write_bytes(text.encode())
    assert read_password() == dotenv_values(".env")["NEO4J_PASSWORD"]
