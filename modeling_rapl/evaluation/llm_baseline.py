"""The in-context baseline: a chat model receives the support as previous turns, and answers for the query."""

from collections.abc import Iterator, Mapping, Sequence

from transformers import TextGenerationPipeline, pipeline

from modeling_rapl.datasets_scripts.benchmarks import Benchmark
from modeling_rapl.devices import get_default_device, get_fastest_dtype
from modeling_rapl.document import Document, InputError, get_entity_name, normalize_name
from modeling_rapl.metrics.counts import Triple, filter_triples
from modeling_rapl.metrics.episode_scores import EpisodePredictions
from modeling_rapl.task import get_description

from .episodes import create_progress_bar

_MAX_NEW_TOKENS = 256
_INSTRUCTION = (
    "List the relations between the document's entities, one on each line, as: head | relation | tail. "
    "Copy the entities' names. If there is no relation, answer: none. Use only these relations:"
)


def load_chat_model(name: str) -> TextGenerationPipeline:
    """Load an instruction-tuned language model on the default device.

    Args:
        name: A Hub id or a directory.

    Returns:
        A text-generation pipeline.

    Raises:
        InputError: The model cannot be loaded, or has no chat template.
    """
    device = get_default_device()
    try:
        chat = pipeline(
            "text-generation", name, device=device, dtype=get_fastest_dtype(device), trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load {name} as a language model. Pass a chat model's Hub id.") from error
    if not getattr(chat.tokenizer, "chat_template", None):
        raise InputError(f"{name} has no chat template. Pass an instruction-tuned model.")
    return chat


def predict_with_llm(chat: TextGenerationPipeline, benchmark: Benchmark) -> Iterator[EpisodePredictions]:
    """Prompt a chat model once for each query of a benchmark.

    Args:
        chat: The result of `load_chat_model`.
        benchmark: The episodes and their documents.

    Yields:
        The predictions of each episode.

    Raises:
        InputError: A prompt exceeds the model's context length.
    """
    for episode in create_progress_bar(benchmark.episodes, "Prompting", "episode"):
        descriptions = {label: get_description(label, benchmark.descriptions) for label in episode.relations}
        support = [benchmark.documents[index] for index in episode.support]
        predictions = []
        for query in (benchmark.documents[index] for index in episode.query):
            answer = _generate_answer(chat, build_prompt(descriptions, support, query), query)
            predictions.append(parse_answer(answer, descriptions, query))
        yield EpisodePredictions(episode, predictions)


def build_prompt(descriptions: Mapping[str, str], support: Sequence[Document], query: Document) -> list[dict[str, str]]:
    """Build the chat messages for one query.

    Args:
        descriptions: "name: description" for each label.
        support: The documents whose relations are written as the assistant's previous answers.
        query: The document in the last message.

    Returns:
        Alternating user and assistant messages.
    """
    names, turns = _get_relation_names(descriptions), []
    for document in support:
        triples = sorted(filter_triples(document, names))
        lines = [
            f"{get_entity_name(document, h)} | {names[label]} | {get_entity_name(document, t)}"
            for h, t, label in triples
        ]
        turns += [_format_document(document), "\n".join(lines) or "none"]
    turns.append(_format_document(query))
    turns[0] = "\n".join([_INSTRUCTION, *(f"- {text}" for text in descriptions.values()), "", turns[0]])
    return [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(turns)]


def parse_answer(answer: str, descriptions: Mapping[str, str], query: Document) -> set[Triple]:
    """Parse the `head | relation | tail` lines of a model's answer, and ignore all other lines.

    Args:
        answer: The generated text.
        descriptions: "name: description" for each label.
        query: The document. An entity matches by any of its mentions, ignoring case.

    Returns:
        The triples whose relation and two different entities match.
    """
    labels = {_normalize_key(name): label for label, name in _get_relation_names(descriptions).items()}
    entities = {
        _normalize_key(query["text"][mention["start"] : mention["end"]]): index
        for index, entity in enumerate(query["entities"])
        for mention in entity["mentions"]
    }
    lines = ([_normalize_key(field) for field in line.lstrip("-* ").split("|")] for line in answer.splitlines())
    return {
        (entities[head], entities[tail], labels[name])
        for head, name, tail in (fields for fields in lines if len(fields) == 3)
        if name in labels and head in entities and tail in entities and entities[head] != entities[tail]
    }


def _generate_answer(chat: TextGenerationPipeline, messages: list[dict[str, str]], query: Document) -> str:
    length = len(chat.tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"])
    if length + _MAX_NEW_TOKENS > getattr(chat.model.config, "max_position_embeddings", length + _MAX_NEW_TOKENS):
        raise InputError(f"{query.location}: its prompt of {length:,} tokens exceeds the model's context length.")
    return chat(messages, max_new_tokens=_MAX_NEW_TOKENS, do_sample=False)[0]["generated_text"][-1]["content"]


def _format_document(document: Document) -> str:
    names = "; ".join(get_entity_name(document, index) for index in range(len(document["entities"])))
    return f"Document: {document['text']}\nEntities: {names}"


def _get_relation_names(descriptions: Mapping[str, str]) -> dict[str, str]:
    return {label: text.partition(":")[0] for label, text in descriptions.items()}


def _normalize_key(name: str) -> str:
    return normalize_name(name).casefold()
