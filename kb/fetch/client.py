"""Requests to EDINET: paced, retried, and never showing the key that travels in their URLs."""

import json
from collections.abc import Callable
from http.client import HTTPException
from time import sleep
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

from kb.errors import KbError, UsageError
from kb.read.limits import LARGEST_FILE, MEGABYTE

T = TypeVar("T")

PACE = 1.0  # seconds between requests; the specification names no limit, but the service sends 429
BACKOFF = (2, 4, 8, 16, 32)  # paces to wait before each further attempt
LONGEST_WAIT = 300
TIMEOUT = 60
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Refused(Exception):
    """EDINET will not give this one thing, however often it is asked."""


class Unavailable(Exception):
    """A request failed in a way that may pass."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Client:
    """Asks for what lies under one URL. No error of the HTTP library leaves it, for those hold the key."""

    def __init__(self, url: str, api_key: str = "", pace: float = PACE) -> None:
        _check_url(url)
        self._url = url
        self._key = {"Subscription-Key": api_key} if api_key else {}
        self._pace = pace
        self._wait = 0.0

    def get(self, path: str, parse: Callable[[bytes], T], **query: str) -> T:
        """What `parse` makes of the reply. It raises Unavailable where the reply is incomplete."""
        url = "?".join(filter(None, [self._url + path, urlencode(query | self._key)]))
        for paces in (*BACKOFF, 1):
            sleep(self._wait)
            self._wait = self._pace
            try:
                return parse(self._reply(url))
            except Unavailable as error:
                self._wait = max(paces * self._pace, min(error.retry_after, LONGEST_WAIT))
                reason = str(error)
        raise Unavailable(reason)

    def _reply(self, url: str) -> bytes:
        status, body, retry_after = _request(url)
        if status == 200 and body.lstrip().startswith(b"<"):
            raise Unavailable("the reply was a web page, as during maintenance")
        if status == 200:
            status = _status_inside(body)
        if status == 401 and self._key:
            raise KbError("EDINET refused the API key; check EDINET_API_KEY")
        if status in (403, 408, 429) or status >= 500:
            raise Unavailable(f"the reply had status {status}", retry_after)
        if status != 200:
            raise Refused(f"EDINET refused it with status {status}")
        return body


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        private = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)
        if private and parts.hostname and parts.port != 0 and not parts.query:
            return
    except ValueError:
        pass
    raise UsageError("EDINET's address must be an https:// URL with no query (or http:// on this machine)")


def _request(url: str) -> tuple[int, bytes, float]:
    """The HTTP status, the body and the seconds of any Retry-After."""
    try:
        with urlopen(Request(url, headers={"User-Agent": "kb"}), timeout=TIMEOUT) as response:
            body = response.read(LARGEST_FILE + 1)
            if len(body) > LARGEST_FILE:
                raise Refused(f"it is over the limit of {LARGEST_FILE // MEGABYTE} MB")
            if not response.length:
                return response.status, body, 0
            reason = "the download was cut short"
    except HTTPError as error:
        with error:
            seconds = error.headers.get("Retry-After", "")
            return error.code, b"", float(seconds) if seconds.isdecimal() else 0
    except (OSError, HTTPException, ValueError) as error:
        # Only the system's own words: an exception's text may quote the URL.
        cause = getattr(error, "reason", None)
        cause = cause if isinstance(cause, Exception) else error
        reason = f"the connection failed ({getattr(cause, 'strerror', None) or type(cause).__name__})"
    raise Unavailable(reason)  # outside the handlers, so that it chains to none of their errors


def parse_json(body: bytes) -> dict[str, Any]:
    """The JSON object in the body, or an empty one."""
    try:
        value = json.loads(body) if body.lstrip().startswith(b"{") else {}
    except (ValueError, RecursionError):
        return {}
    return dict(value)


def _status_inside(body: bytes) -> int:
    """EDINET sends its errors with HTTP 200, in two shapes."""
    match parse_json(body):
        case {"metadata": {"status": status}} | {"StatusCode": status} | {"statusCode": status}:
            return int(status) if str(status).isdecimal() and len(str(status)) == 3 else 500
    return 200
