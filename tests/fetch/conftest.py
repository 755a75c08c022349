"""A local EDINET that follows the specification of API version 2."""

import io
import json
import threading
import zipfile
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

ENTRY = {
    "edinetCode": "E90001",
    "secCode": "99010",
    "filerName": "架空飲料株式会社",
    "fundCode": None,
    "ordinanceCode": "010",
    "docTypeCode": "120",
    "parentDocID": None,
    "withdrawalStatus": "0",
    "docInfoEditStatus": "0",
    "disclosureStatus": "0",
    "xbrlFlag": "1",
    "pdfFlag": "1",
    "legalStatus": "1",
}


class Edinet(HTTPServer):
    key = "5ecret+key/0123"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/v2"
        self.lists = defaultdict(list)
        self.requests = []  # the last part of each path
        self.faults = defaultdict(list)  # by that part: replies to send before the right one

    def add(self, day, doc_id, **fields):
        self.lists[str(day)].append(ENTRY | {"docID": doc_id} | fields)

    @staticmethod
    def zipped(name, content):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(zipfile.ZipInfo(name), content)
        return buffer.getvalue()

    def document(self, doc_id, form="1"):
        return self.zipped("XBRL/PublicDoc/a.xbrl", doc_id) if form == "1" else b"%PDF-1.4\n%%EOF\n"

    def answer(self, path, query):
        if query.get("Subscription-Key") != self.key:
            return {"StatusCode": 401, "message": "Access denied due to invalid subscription key."}
        if path == "/api/v2/documents.json":
            results = {"results": self.lists[query["date"]]} if query.get("type") == "2" else {}
            return {"metadata": {"status": "200", "message": "OK"}} | results
        if path.startswith("/api/v2/documents/"):
            return self.document(path.rpartition("/")[2], query["type"])
        return {"metadata": {"status": "404", "message": "Not Found"}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        name = url.path.rpartition("/")[2]
        self.server.requests.append(name)
        faults = self.server.faults[name]
        reply = faults.pop(0) if faults else self.server.answer(url.path, dict(parse_qsl(url.query)))
        if callable(reply):
            self.wfile.write(reply(self.path).encode())
            return
        body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def edinet():
    with Edinet() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client waited before each request, without the waiting."""
    seconds = []
    monkeypatch.setattr("kb.fetch.client.sleep", seconds.append)
    return seconds
