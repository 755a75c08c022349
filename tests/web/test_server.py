import socket
from urllib.parse import urlsplit

import httpx
import pytest

from tests.support import kb


@pytest.fixture(scope="module")
def http(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


def test_it_listens_on_loopback(url):
    assert urlsplit(url).hostname == "127.0.0.1"


@pytest.mark.parametrize("path", ["/", "/docs", "/api/rare?keyword=猛暑", "/static/js/main.js"])
def test_only_this_machines_names_are_answered(http, path):
    assert http.get(path, headers={"Host": "localhost:8000"}).status_code == 200
    assert "default-src 'none'" in http.get(path).headers["Content-Security-Policy"]
    for host in ("example.com", "127.0.0.1.example.com", "localhost.example.com:8000"):
        assert http.get(path, headers={"Host": host}).status_code == 400


def test_the_api_only_reads_and_lets_no_other_site_do_so(http):
    for path, methods in http.get("/openapi.json").json()["paths"].items():
        assert list(methods) == ["get"]
        assert http.post(path).status_code == 405
    response = http.get("/api/status", headers={"Origin": "https://example.com"})
    assert response.json()["reports"] > 0
    assert "Access-Control-Allow-Origin" not in response.headers


def test_a_download_holds_no_formula(http):
    assert ",'=1+1<img" in http.get("/api/company?code=0099&format=csv").text


def test_a_taken_port_is_one_line(examples):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = kb("serve", "--port", port, "--home", examples, timeout=120)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert f"Cannot listen on port {port}" in done.stderr


def test_a_missing_knowledge_base_is_one_line(tmp_path):
    done = kb("serve", "--port", 0, "--home", tmp_path / "none", timeout=120)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no knowledge base" in done.stderr
