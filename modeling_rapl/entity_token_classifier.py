"""Finds mentions with a token-classification model, whose tags may be IO, BIO, BIOES or BILOU."""

from __future__ import annotations

import re
from collections.abc import Sequence

import torch
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer

from .devices import get_fastest_dtype
from .document import Document, InputError
from .entity_grouping import RecognizedMention
from .entity_words import Span, find_overlapping_ranges, split_words
from .hub_cache import load_cached_first
from .language import get_language_check
from .windows import compute_window_spans

DEFAULT_NER = "dslim/bert-base-NER"
_REVISIONS = {DEFAULT_NER: "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"}
_WINDOW_SIZE = 254  # NER models are trained on sentences, and miss names late in a longer window
_TAG = re.compile(r"(?:([BIESLU])[-_])?(.+)")
_NAME_TYPES = {
    "PER": "PER",
    "PERSON": "PER",
    "ORG": "ORG",
    "ORGANIZATION": "ORG",
    "LOC": "LOC",
    "LOCATION": "LOC",
    "GPE": "LOC",
}


class TokenClassifier:
    """Loads the model `name` on `device`.

    Raises:
        InputError: The model cannot be loaded, or is not a token-classification model.
    """

    def __init__(self, name: str, device: torch.device) -> None:
        self.name, options = name, {"revision": _REVISIONS.get(name), "trust_remote_code": False}
        try:
            config = load_cached_first(AutoConfig.from_pretrained, name, **options)
            if not any(architecture.endswith("ForTokenClassification") for architecture in config.architectures or []):
                raise InputError(f"{name} is not a token-classification model. Pass one, such as {DEFAULT_NER}.")
            self.tokenizer = load_cached_first(AutoTokenizer.from_pretrained, name, **options)
            loader = AutoModelForTokenClassification.from_pretrained
            self.model = load_cached_first(loader, name, dtype=get_fastest_dtype(device), **options).to(device)
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise InputError(f"The NER model {name} is neither a model directory nor reachable on the Hub.") from error
        self.window_size = min(_WINDOW_SIZE, getattr(config, "max_position_embeddings", 512) - 4)

    @torch.no_grad()
    def find_mentions(self, document: Document) -> list[RecognizedMention]:
        """Return the mentions in `document`. A word has the tag of its first token.

        Raises:
            DocumentError: The model cannot read the document's language.
        """
        get_language_check(self.tokenizer, f'Pass "entities", or a multilingual NER model in place of {self.name}.')(
            document
        )
        options = {"return_offsets_mapping": True, "return_special_tokens_mask": True, "split_special_tokens": True}
        encoding = self.tokenizer(document["text"], verbose=False, **options)
        content = [index for index, is_special in enumerate(encoding["special_tokens_mask"]) if not is_special]
        if not content:
            return []
        ids, (first, end) = encoding["input_ids"], (content[0], content[-1] + 1)
        logits = torch.zeros(end - first, self.model.config.num_labels)
        for span in compute_window_spans(end - first, self.window_size):
            window = torch.tensor([ids[:first] + ids[first:end][span] + ids[end:]], device=self.model.device)
            logits[span] += self.model(input_ids=window).logits[0, first:][: span.stop - span.start].float().cpu()
        tags = [self.model.config.id2label[index] for index in logits.argmax(1).tolist()]
        words = split_words(document["text"])
        ranges = find_overlapping_ranges(encoding["offset_mapping"][first:end], words).tolist()
        # A word that starts inside a token, as in Chinese, continues that token's mention.
        word_tags = [
            "O"
            if start == stop
            else re.sub(r"^[BSUEL](?=[-_])", "I", tags[start])
            if index and ranges[index - 1][0] == start
            else tags[start]
            for index, (start, stop) in enumerate(ranges)
        ]
        return decode_tags(words, word_tags)


def decode_tags(words: Sequence[Span], tags: Sequence[str]) -> list[RecognizedMention]:
    """Return the mentions that the tags of `words` mark, in any of the usual tagging schemes."""
    mentions: list[RecognizedMention] = []
    open_type = None
    for (start, end), tag in zip(words, tags, strict=True):
        prefix, entity_type = match.groups() if tag != "O" and (match := _TAG.fullmatch(tag)) else (None, None)
        if entity_type:
            if entity_type == open_type and prefix not in ("B", "S", "U"):
                start = mentions.pop().start
            mentions.append(RecognizedMention(start, end, entity_type, _NAME_TYPES.get(entity_type.upper())))
        open_type = None if prefix in ("E", "L", "S", "U") else entity_type
    return mentions
