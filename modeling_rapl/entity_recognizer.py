"""Finds the entities of raw text: with the types learned from a support, or with a token-classification model."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import regex

from .batching import batch_documents
from .document import Document, DocumentError, check_document
from .entity_anaphora import resolve_anaphors
from .entity_detector import MentionDetector
from .entity_features import WordFeatures, compute_word_features
from .entity_grouping import RecognizedMention, get_majority, group_mentions
from .entity_support import add_entities, infer_types, is_partial
from .entity_tagger import EntityTagger, fit_tagger
from .entity_token_classifier import DEFAULT_NER, TokenClassifier
from .sentences import split_sentences

if TYPE_CHECKING:
    from .modeling_base import RelationModel

Entities = list[dict[str, Any]]

_MAX_SUPPORT_CHARACTERS = 250_000  # bounds the time and the memory of fitting a tagger
_EDGE = r"[^\s,;:\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\u200d\ufe0f]"
_NAME = regex.compile(rf"(?s){_EDGE}(?:.*{_EDGE})?")  # a mention without emoji or separators at either end


class EntityRecognizer:
    """Models are loaded when the first document needs them.

    Args:
        name: A token-classification model. With None, a model's own mention detector is used if it has one, and
            `dslim/bert-base-NER` otherwise.
    """

    def __init__(self, name: str | None = None) -> None:
        self.name = name and str(name)
        self._load_classifier = cache(TokenClassifier)

    def get_detector(self, model: RelationModel) -> MentionDetector | None:
        """Return the detector that recognizes entities for `model`, or None if a token classifier does."""
        return None if self.name else model.mention_detector

    def recognize(
        self, model: RelationModel, documents: Sequence[Document], tagger: EntityTagger | None = None
    ) -> Iterator[Entities | DocumentError]:
        """Find the entities of a batch of documents.

        Args:
            model: The relation model, which provides the detector and the device.
            documents: Validated documents.
            tagger: The task's entity types. With None, names, dates and numbers are found.

        Yields:
            The `entities` of each document, or the error if a token classifier cannot read its language.

        Raises:
            InputError: A model cannot be loaded.
        """
        if detector := self.get_detector(model):
            for document, features in zip(documents, _iter_features(detector, documents), strict=True):
                yield _build_entities(document["text"], (tagger or EntityTagger()).find_mentions(detector, features))
            return
        for document in documents:
            try:
                classifier = self._load_classifier(self.name or DEFAULT_NER, model.device)
                yield _build_entities(document["text"], classifier.find_mentions(document))
            except DocumentError as error:
                yield error

    def add_missing_entities(self, model: RelationModel, documents: Sequence[Document]) -> list[Document]:
        """Return `documents`, with recognized entities in those that have none. The arguments are `recognize`'s."""
        recognized = self.recognize(model, [document for document in documents if "entities" not in document])
        return [
            d if "entities" in d else d.replace_fields(entities=_raise_if_error(next(recognized))) for d in documents
        ]

    def complete_support(self, model: RelationModel, support: Sequence[Document]) -> list[Document]:
        """Add the unlisted entities to the documents that were annotated by names, so that they serve as negatives.

        Returns:
            The documents. Those whose entities are complete are unchanged.
        """
        partial = {index: document for index, document in enumerate(support) if is_partial(document)}
        if partial and (detector := self.get_detector(model)):
            features = list(_iter_features(detector, support))
            typed = infer_types(
                detector, [d.replace_fields(entities_complete=not is_partial(d)) for d in support], features
            )
            count = _count_fitted_documents(typed)
            tagger, partial = fit_tagger(detector, typed[:count], features[:count]), {i: typed[i] for i in partial}
            recognized = [
                _build_entities(d["text"], tagger.find_mentions(detector, features[i])) for i, d in partial.items()
            ]
        else:
            recognized = list(map(_raise_if_error, self.recognize(model, list(partial.values()))))
        completed = {
            index: add_entities(partial[index], found) for index, found in zip(partial, recognized, strict=True)
        }
        return [check_document(completed[i], d.origin) if i in completed else d for i, d in enumerate(support)]


def create_tagger_factory(detector: MentionDetector, support: Sequence[Document]) -> Callable[[], EntityTagger]:
    """Return a function that learns the entity types of `support` on its first call. Given entities never need them."""
    documents = [document for document in support if "entities" in document]
    documents = documents[: _count_fitted_documents(documents)]

    @cache
    def get_tagger() -> EntityTagger:
        features = list(_iter_features(detector, documents))
        return fit_tagger(detector, infer_types(detector, documents, features), features)

    return get_tagger


def _raise_if_error(result: Entities | DocumentError) -> Entities:
    if isinstance(result, DocumentError):
        raise result
    return result


def _count_fitted_documents(documents: Sequence[Document]) -> int:
    total = 0
    for count, document in enumerate(documents, start=1):
        if (total := total + len(document["text"])) >= _MAX_SUPPORT_CHARACTERS:
            return count
    return len(documents)


def _iter_features(detector: MentionDetector, documents: Sequence[Document]) -> Iterator[WordFeatures]:
    for batch in batch_documents(documents, detector.encoder.device):
        yield from compute_word_features(detector, batch)


def _build_entities(text: str, mentions: Sequence[RecognizedMention]) -> Entities:
    trimmed = [
        RecognizedMention(*match.span(), mention.type, mention.name_type)
        for mention in mentions
        if (match := _NAME.search(text, mention.start, mention.end)) and any(map(str.isalnum, match[0]))
    ]
    groups = group_mentions(text, trimmed)
    return [
        {
            "type": get_majority(mention.type for mention in group),
            "mentions": [{"start": m.start, "end": m.end, "text": text[m.start : m.end]} for m in group],
        }
        for group in resolve_anaphors(text, split_sentences({"text": text}), groups)
    ]
