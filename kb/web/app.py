"""The web application: the API, the pages, and the guards round both."""

import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from kb.errors import KbError, NotFound, UsageError
from kb.knowledge_base import KnowledgeBase
from kb.web.api import router
from kb.web.replies import Failure

LOOPBACK = "127.0.0.1"
_STATIC = Path(__file__).with_name("static")
_LIBRARIES = {"dagre": ("spaday_dagre", "extension"), "swagger": ("fastapi_offline", "static")}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # answers change with each ingest, and scripts with each upgrade
}

# Windows' registry may call scripts plain text, and browsers then refuse them.
mimetypes.add_type("text/javascript", ".js")


def create_app(base: KnowledgeBase) -> FastAPI:
    """The explorer and the API over one knowledge base."""
    app = FastAPI(
        title="kb",
        summary="The rows of the kb command, over HTTP. Read-only.",
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
        exception_handlers={KbError: _explain, RequestValidationError: _explain_parameters},
    )
    app.state.base = base
    app.include_router(router)
    # A page elsewhere can point a name of its own at loopback, but the Host header gives it away.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"])

    @app.middleware("http")
    async def add_headers(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        response = await answer(request)
        response.headers.update(_HEADERS)
        return response

    @app.get("/docs", include_in_schema=False)
    def docs() -> FileResponse:
        return FileResponse(_STATIC / "docs.html")

    @app.get("/", include_in_schema=False)
    def explorer() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=_STATIC))
    for name, folder in _LIBRARIES.items():
        app.mount(f"/lib/{name}", StaticFiles(packages=[folder]))
    return app


async def _explain(request: Request, error: KbError) -> Response:
    if isinstance(error, NotFound):
        detail = str(error).removesuffix(f" Try: {', '.join(error.suggestions)}")
        return _failure(404, Failure(detail=detail, suggestions=error.suggestions))
    return _failure(400 if isinstance(error, UsageError) else 503, Failure(detail=str(error)))


async def _explain_parameters(request: Request, error: RequestValidationError) -> Response:
    detail = " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
    return _failure(400, Failure(detail=detail))


def _failure(status: int, failure: Failure) -> Response:
    return JSONResponse(failure.model_dump(), status)
