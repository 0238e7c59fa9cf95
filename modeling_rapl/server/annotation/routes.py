"""The routes of `rapl annotate`."""

import asyncio
import io
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field

from modeling_rapl.document import Document, check_document
from modeling_rapl.io.writing import get_writer, write_documents
from modeling_rapl.server.application import DocumentResponse, RequestBody, create_base_app, get_page_path
from modeling_rapl.server.guards import AccessPolicy
from modeling_rapl.server.views import serialize_document
lazy from modeling_rapl.inference.extractor import Extractor

from .extraction_job import ExtractionJob
from .project import Category, ConflictError, Entry, Project, Status
from .worker import ModelWorker

_EXCERPT_LENGTH = 80
router = APIRouter(prefix="/api")


class Annotation(RequestBody):
    """`check_document` validates the entities and relations. Only the page interprets `rejected`."""

    entities: list[dict[str, Any]]
    relations: list[dict[str, Any]]
    rejected: list[dict[str, Any]]


class SaveRequest(RequestBody):
    revision: str
    status: Literal["draft", "skipped", "finished"]
    annotation: Annotation


class SuggestionRequest(RequestBody):
    """Without `entities`, the input's entities are used, or else they are detected."""

    entities: list[dict[str, Any]] | None = None


class DescriptionRequest(RequestBody):
    category: Category
    name: str = Field(min_length=1)
    description: str


def create_annotation_app(project: Project, load_extractor: Callable[[], Extractor], policy: AccessPolicy) -> FastAPI:
    """Create the annotation page and its API.

    Args:
        project: The documents to annotate.
        load_extractor: Called on the worker thread when the application starts.
        policy: The requests to allow.

    Returns:
        An ASGI application.
    """
    worker = ModelWorker(project, load_extractor)

    @asynccontextmanager
    async def run_worker(app: FastAPI) -> AsyncIterator[None]:
        worker.start()
        yield
        await asyncio.to_thread(worker.close)

    app = create_base_app(policy, openapi_url=None, lifespan=run_worker)
    app.state.project, app.state.worker = project, worker
    app.include_router(router)

    @app.get("/")
    async def get_page() -> Response:
        return FileResponse(get_page_path("annotate"))

    return app


async def _get_project(request: Request) -> Project:
    return request.app.state.project


async def _get_worker(request: Request) -> ModelWorker:
    return request.app.state.worker


CurrentProject = Annotated[Project, Depends(_get_project)]
CurrentWorker = Annotated[ModelWorker, Depends(_get_worker)]


async def _get_entry(key: str, project: CurrentProject) -> Entry:
    if key not in project.entries:
        raise HTTPException(HTTPStatus.NOT_FOUND, f"key: there is no document {key!r}.")
    return project.entries[key]


async def _get_complete_job(worker: CurrentWorker) -> ExtractionJob:
    if (job := worker.extraction_job) is None or not job.is_complete:
        raise HTTPException(HTTPStatus.CONFLICT, "No extraction is complete. Start one, and wait for it.")
    return job


CurrentEntry = Annotated[Entry, Depends(_get_entry)]
CompleteJob = Annotated[ExtractionJob, Depends(_get_complete_job)]


@router.get("/status")
def get_status(project: CurrentProject, worker: CurrentWorker, key: str = "") -> Response:
    """Return the progress, the model's state, and the current revision of the document `key`."""
    project.reload_support()
    worker.notify()
    entry, job = project.entries.get(key), worker.extraction_job
    return DocumentResponse(
        {
            "support_name": project.files.support_path.name,
            "input_count": len(project.input_entries),
            "status_counts": Counter(entry.status for entry in project.get_entries()),
            "support_count": len(project.get_task()[0]),
            "task_version": project.task_version,
            "schema": project.summarize_schema(),
            "model": worker.summarize_document(),
            "extraction": job and job.summarize_document(),
            "revision": entry and entry.revision,
        }
    )


@router.get("/documents")
def list_documents(
    project: CurrentProject, query: str = "", status: Status | None = None, limit: Annotated[int, Query(ge=1)] = 50
) -> Response:
    """Return the first `limit` documents that have `status` and contain `query`."""
    query = query.casefold()
    entries = [
        entry
        for entry in project.get_entries()
        if status in (None, entry.status) and (not query or query in f"{entry.name} {entry.source['text']}".casefold())
    ]
    rows = [
        {
            "key": entry.key,
            "name": entry.name,
            "status": entry.status,
            "excerpt": entry.source["text"][:_EXCERPT_LENGTH],
        }
        for entry in entries[:limit]
    ]
    return DocumentResponse({"documents": rows, "count": len(entries)})


@router.get("/next")
def select_next_document(worker: CurrentWorker, after: str | None = None) -> Response:
    """Return the key of the document to annotate after the document `after`, or null."""
    entry = worker.select_next_entry(after)
    return DocumentResponse({"key": entry and entry.key})


@router.get("/documents/{key}")
def get_document(entry: CurrentEntry, project: CurrentProject, worker: CurrentWorker) -> Response:
    """Return a document with the suggestions that are ready: the input's own predictions, or the model's."""
    has_input_predictions = any("score" in relation for relation in entry.source.get("relations", []))
    version, prediction = (-1, entry.source) if has_input_predictions else worker.get_cached_prediction(entry)
    suggestions = _serialize_suggestions(version, prediction) | {"is_from_input": has_input_predictions}
    return DocumentResponse(project.serialize_entry(entry) | {"suggestions": suggestions})


@router.put("/documents/{key}")
def save_document(entry: CurrentEntry, body: SaveRequest, project: CurrentProject, worker: CurrentWorker) -> Response:
    """Save a document, or answer 409 if another client saved it first. Both responses have its current state."""
    try:
        project.save(entry, body.revision, body.status, body.annotation.model_dump())
    except ConflictError:
        return DocumentResponse(project.serialize_entry(entry), HTTPStatus.CONFLICT)
    worker.notify()
    return DocumentResponse(project.serialize_entry(entry))


@router.post("/documents/{key}/suggestions")
async def predict_suggestions(entry: CurrentEntry, body: SuggestionRequest, worker: CurrentWorker) -> Response:
    """Wait for the model's prediction."""
    document = entry.source
    if body.entities is not None:
        document = check_document(document | {"entities": body.entities, "relations": []}, document.origin)
    return DocumentResponse(_serialize_suggestions(*await asyncio.wrap_future(worker.request_prediction(document))))


@router.put("/descriptions")
def save_description(body: DescriptionRequest, project: CurrentProject, worker: CurrentWorker) -> Response:
    """Store the description of a label or an entity type."""
    project.set_description(body.category, body.name, body.description)
    worker.notify()
    return DocumentResponse({})


@router.post("/extraction")
def start_extraction(project: CurrentProject, worker: CurrentWorker) -> Response:
    """Start to extract from the whole input. `/status` reports the progress."""
    project.reload_support()
    worker.start_extraction()
    return DocumentResponse({}, HTTPStatus.ACCEPTED)


@router.delete("/extraction")
def cancel_extraction(worker: CurrentWorker) -> Response:
    """Stop the extraction, and discard its results."""
    worker.extraction_job = None
    worker.notify()
    return DocumentResponse({})


@router.get("/extraction")
def get_extraction_preview(job: CompleteJob) -> Response:
    """Return the first results, for the table and the graph."""
    return DocumentResponse(job.create_preview())


@router.get("/extraction/{output_format}")
def download_extraction(output_format: str, job: CompleteJob) -> Response:
    """Return all results in one of the formats of `rapl extract --to`."""
    stream, writer = io.BytesIO(), get_writer(output_format)
    write_documents(job.documents, stream, output_format)
    headers = {"Content-Disposition": f'attachment; filename="relations{writer.suffix}"'}
    return Response(stream.getvalue(), media_type=writer.media_type, headers=headers)


def _serialize_suggestions(fitted_version: int, prediction: Document | None) -> dict[str, Any]:
    view = serialize_document(prediction or {"text": ""}, "")
    return {"fitted_version": fitted_version, "entities": view["entities"], "relations": view["relations"]}
