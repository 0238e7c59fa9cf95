"""The routes of `rapl serve`."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer

from modeling_rapl.document import Document, InputError, create_document
from modeling_rapl.io.reading import read_documents
from modeling_rapl.io.support import read_support
from modeling_rapl.task import check_relations
from modeling_rapl.version import VERSION
lazy from modeling_rapl.inference.extractor import Extractor

from .application import MAX_BODY_BYTES, DocumentResponse, create_base_app, get_page_path
from .guards import AccessPolicy
from .request_queue import MAX_PENDING_REQUESTS, ExtractionOptions, QueueFullError, RequestQueue
from .schemas import ErrorResponse, ExtractRequest, ExtractResponse, HealthResponse

_ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    401: {"model": ErrorResponse, "description": "The server has a token, and the request lacks it."},
    403: {"model": ErrorResponse, "description": "The Host or Origin header is not allowed."},
    413: {"description": f"The body is larger than {MAX_BODY_BYTES // 2**20} MiB."},
    422: {"model": ErrorResponse, "description": "A field is invalid."},
    503: {"model": ErrorResponse, "description": "The queue is full. Retry after `Retry-After` seconds."},
}


def create_api_app(
    extractor: Extractor,
    policy: AccessPolicy,
    threshold: float | None = None,
    queue_capacity: int = MAX_PENDING_REQUESTS,
) -> FastAPI:
    """Create the HTTP API.

    Args:
        extractor: If it is fitted, requests need no support.
        policy: The requests to allow.
        threshold: The default for requests without a threshold. None selects the model's.
        queue_capacity: The number of pending requests above which the API answers 503.

    Returns:
        An ASGI application.
    """
    queue = RequestQueue(extractor, queue_capacity)

    @asynccontextmanager
    async def close_queue_on_exit(app: FastAPI) -> AsyncIterator[None]:
        yield
        queue.close()

    app = create_base_app(
        policy,
        title="RAPL",
        summary="Few-shot, document-level relation extraction.",
        lifespan=close_queue_on_exit,
        # This only declares the token in the OpenAPI schema. `GuardMiddleware` checks it.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if policy.token else [],
    )

    @app.post("/extract", response_model=ExtractResponse, responses=_ERROR_RESPONSES)
    async def extract_relations(body: ExtractRequest) -> Response:
        """Find the relations in documents or texts. The results equal those of `rapl extract`."""
        documents, options = await run_in_threadpool(_parse_request, body, threshold)
        try:
            future = queue.submit(documents, options)
        except QueueFullError as error:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, str(error), {"Retry-After": "1"}) from None
        return DocumentResponse({"documents": await asyncio.wrap_future(future)})

    @app.get("/health")
    async def get_health() -> HealthResponse:
        """Report that the model is loaded. This does not wait for the queue."""
        return HealthResponse(status="ok", version=VERSION, pending_requests=queue.pending_count)

    @app.get("/", include_in_schema=False)
    @app.get("/docs", include_in_schema=False)
    async def get_documentation() -> Response:
        return FileResponse(get_page_path("docs"))

    return app


def _parse_request(body: ExtractRequest, default_threshold: float | None) -> tuple[list[Document], ExtractionOptions]:
    if (body.documents is None) == (body.texts is None):
        raise InputError("body: exactly one of `documents` and `texts` is required.")
    field = "documents" if body.texts is None else "texts"
    documents = list(read_documents(_add_origins(getattr(body, field), field)))
    return documents, ExtractionOptions(
        None if body.support is None else read_support(list(_add_origins(body.support, "support")), documents),
        None if body.relations is None else check_relations(body.relations),
        default_threshold if body.threshold is None else body.threshold,
    )


def _add_origins(records: Sequence[Any], field: str) -> Iterator[Document]:
    """Make error messages name each record as `field[index]`."""
    for index, record in enumerate(records):
        origin = f"{field}[{index}]"
        if not isinstance(record, str | dict):
            raise InputError(f'{origin}: expected a document such as {{"text": "..."}}, got {type(record).__name__}.')
        yield create_document({"text": record} if isinstance(record, str) else record, origin)
