"""The FastAPI setup that the HTTP API and the annotation page share: guards, limits, errors and static files."""

import mimetypes
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict

from modeling_rapl.document import InputError
from modeling_rapl.io.writing import format_json_line
from modeling_rapl.version import VERSION

from .guards import AccessPolicy, GuardMiddleware
from .views import ASSET_DIRECTORY

MAX_BODY_BYTES = 16 * 2**20
_MAX_REPORTED_ERRORS = 5


class RequestBody(BaseModel):
    """A JSON body whose unknown fields and mistyped values are errors."""

    model_config = ConfigDict(extra="forbid", strict=True)


class DocumentResponse(Response):
    """JSON serialized as `rapl extract` writes it, since users' extra fields may contain any value."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return format_json_line(content).encode(errors="backslashreplace")


def create_base_app(policy: AccessPolicy, **options: Any) -> FastAPI:
    """Create an application without routes.

    Args:
        policy: The requests to allow.
        **options: Passed to `FastAPI`.

    Returns:
        An application that serves `/assets` and answers an `InputError` with status 422.
    """
    # FastAPI's own documentation pages load scripts from a CDN.
    app = FastAPI(version=VERSION, docs_url=None, redoc_url=None, max_body_size=MAX_BODY_BYTES, **options)
    app.add_middleware(GuardMiddleware, policy=policy)
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may map .js to text/plain.
    app.mount("/assets", StaticFiles(directory=ASSET_DIRECTORY))

    @app.exception_handler(InputError)
    async def handle_input_error(request: Request, error: InputError) -> Response:
        return DocumentResponse({"detail": str(error)}, HTTPStatus.UNPROCESSABLE_CONTENT)

    @app.exception_handler(RequestValidationError)
    async def handle_validation_error(request: Request, error: RequestValidationError) -> Response:
        detail = " ".join(map(_format_validation_error, error.errors()[:_MAX_REPORTED_ERRORS]))
        return DocumentResponse({"detail": detail}, HTTPStatus.UNPROCESSABLE_CONTENT)

    return app


def get_page_path(name: str) -> Path:
    """Return the path of the HTML file of the page `name`, "annotate" or "docs"."""
    return ASSET_DIRECTORY / name / "index.html"


def _format_validation_error(error: dict[str, Any]) -> str:
    _, *path = error["loc"]
    if error["type"] == "json_invalid":
        return f"body: malformed JSON at character {path[0]}: {error['ctx']['error']}."
    if not path:
        return "body: expected a JSON object, with the header `Content-Type: application/json`."
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return f"{field.removeprefix('.')}: {error['msg']}."
