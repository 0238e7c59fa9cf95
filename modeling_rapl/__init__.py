"""Few-shot, document-level relation extraction.

The imports are lazy, so that commands without a model do not import torch. Models and configs are imported through
`hub.auto`, which registers them with the Auto classes.
"""

from .document import Document, DocumentError, InputError
from .version import VERSION
lazy from .data_collator import RelationCollator
lazy from .hub import loading, shipping
lazy from .hub.auto import (
    KdDocreConfig,
    KdDocreModel,
    MatcherConfig,
    MatcherModel,
    MnavConfig,
    MnavModel,
    PretrainingConfig,
    PretrainingModel,
    RaplConfig,
    RaplModel,
    RclConfig,
    RclModel,
    SentenceClassifier,
    SentenceClassifierConfig,
    SentencePrototypeConfig,
    SentencePrototypeModel,
)
lazy from .inference.extractor import Extractor
lazy from .io.reading import read_documents
lazy from .pipeline_rapl import RelationExtractionPipeline
lazy from .processing_rapl import RaplProcessor

__version__ = VERSION
__all__ = [
    "Document",
    "DocumentError",
    "Extractor",
    "InputError",
    "KdDocreConfig",
    "KdDocreModel",
    "MatcherConfig",
    "MatcherModel",
    "MnavConfig",
    "MnavModel",
    "PretrainingConfig",
    "PretrainingModel",
    "RaplConfig",
    "RaplModel",
    "RaplProcessor",
    "RclConfig",
    "RclModel",
    "RelationCollator",
    "RelationExtractionPipeline",
    "SentenceClassifier",
    "SentenceClassifierConfig",
    "SentencePrototypeConfig",
    "SentencePrototypeModel",
    "loading",
    "read_documents",
    "shipping",
]
