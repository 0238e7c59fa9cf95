"""The request and response bodies of the HTTP API."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from .application import RequestBody

MAX_DOCUMENTS_PER_REQUEST = 1000


class Span(BaseModel):
    """A range of the text, in Unicode code points."""

    start: int
    end: int = Field(description="Exclusive.")


class Entity(BaseModel):
    """One thing that the text mentions once or more."""

    type: str | None = None
    mentions: list[Span]


class Relation(BaseModel):
    """A directed, labelled link between two entities."""

    head: int | str = Field(description="An index into `entities`. In support, also a name that occurs in the text.")
    tail: int | str = Field(description="Like `head`.")
    label: str
    score: float | None = Field(None, description="In output: from 0 to 1.")
    evidence: Span | None = Field(None, description="In output: the sentence that shows the relation.")


class Document(BaseModel):
    """The shape of input, support and output. Other keys are copied to the output."""

    model_config = ConfigDict(extra="allow")
    id: str | int | None = None
    text: str
    entities: list[Entity] | None = Field(None, description="If absent, the entities are detected.")
    relations: list[Relation] | None = None


# `Document` is for the OpenAPI schema only. `read_documents` validates the values, as it does for `rapl extract`.
RawDocuments = Annotated[list[SkipValidation[Document]], Field(max_length=MAX_DOCUMENTS_PER_REQUEST)]


class ExtractRequest(RequestBody):
    """Exactly one of `documents` and `texts` is required."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "texts": ["Henri Nestlé founded Nestlé in Vevey."],
                    "support": [
                        {
                            "text": "Mara Lind founded Norvik in Oslo.",
                            "relations": [{"head": "Norvik", "tail": "Mara Lind", "label": "founded by"}],
                        }
                    ],
                }
            ]
        }
    )
    documents: RawDocuments | None = Field(None, description="The documents to extract from.")
    texts: Annotated[list[str], Field(max_length=MAX_DOCUMENTS_PER_REQUEST)] | None = Field(
        None, description="Plain texts to extract from."
    )
    support: RawDocuments | None = Field(
        None, description="Annotated documents, which replace the server's own support for this request."
    )
    relations: dict[str, Any] | None = Field(None, description="A description for each label.")
    threshold: float | None = Field(None, ge=0, le=1, description="Return the relations that score above this value.")


class ExtractResponse(BaseModel):
    """One document for each input, in order."""

    documents: list[Document]


class HealthResponse(BaseModel):
    """The state of the server."""

    status: str
    version: str
    pending_requests: int = Field(description="The requests that are queued or running.")


class ErrorResponse(BaseModel):
    """The reason that a request was rejected."""

    detail: str = Field(description="Names the field and the problem.")
