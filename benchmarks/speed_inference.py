"""Times the models in evaluation mode: extraction, fitting, discovery and evaluation."""

from functools import partial
from itertools import islice, permutations
from typing import cast

import torch
from speed_commands import time_command
from speed_inputs import (
    DOCUMENTS_PER_LONG_DOCUMENT,
    SpeedConfig,
    describe_input,
    load_distinct_queries,
    load_queries,
    load_task,
    write_documents,
)
from timing import compare_times, create_baseline_timer, get_peak_gigabytes, print_ratio, time_call, time_encoder
from transformers import AutoModel, AutoTokenizer

from modeling_rapl import Document, Extractor, KdDocreModel, RelationExtractionPipeline
from modeling_rapl.batching import iter_batches
from modeling_rapl.datasets_scripts.benchmarks import load_benchmark
from modeling_rapl.datasets_scripts.loading import load_documents, stream
from modeling_rapl.datasets_scripts.validation_corpora import concatenate_documents
from modeling_rapl.devices import get_default_device
from modeling_rapl.document import get_labels
from modeling_rapl.evaluation.episodes import evaluate_benchmarks
from modeling_rapl.training.data.soft_labels import write_soft_labels

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REFERENCE_ENCODER = "google-bert/bert-base-cased"
REFERENCE_NER = "dslim/bert-base-NER"
_WARMUP_DOCUMENT_COUNT = 4


def measure_extraction(config: SpeedConfig) -> None:
    """Time the matcher on documents with given entities."""
    _time_interfaces(_load_fitted_extractor(config.matcher_name), config)


def measure_supervised(config: SpeedConfig) -> None:
    """Time KD-DocRE on documents with given entities."""
    _time_interfaces(Extractor(_load_supervised_model(config)), config)


def measure_default_model(config: SpeedConfig) -> None:
    """Time the default model with given entities, against float32 bert-base-cased on the text without markers.

    The model caches scores by content, so no document is read twice. The corpus therefore limits the large input.
    """
    extractor, queries = _load_fitted_extractor(None), iter(load_distinct_queries())
    tokenizer = AutoTokenizer.from_pretrained(REFERENCE_ENCODER)
    encoder = AutoModel.from_pretrained(REFERENCE_ENCODER, dtype=torch.float32).to(extractor.model.device).eval()

    def time_baseline(documents: list[Document]) -> float:
        return time_encoder(encoder, map(torch.tensor, tokenizer([d["text"] for d in documents])["input_ids"]))

    warmup_documents = list(islice(queries, _WARMUP_DOCUMENT_COUNT))
    extractor.predict(warmup_documents)
    time_baseline(warmup_documents)
    short_document, long_document = (
        next(queries),
        concatenate_documents(list(islice(queries, DOCUMENTS_PER_LONG_DOCUMENT))),
    )
    large_input = list(islice(queries, config.document_count))
    for documents, length in (([short_document], "short"), (large_input, "short"), ([long_document], "long")):
        timer = partial(time_call, extractor.predict, documents)
        compare_times(partial(time_baseline, documents), {describe_input(documents, length): timer})


def measure_raw_text(config: SpeedConfig) -> None:
    """Time the matcher on raw text with its learned recognizer, against the same model with `REFERENCE_NER`."""
    extractor = _load_fitted_extractor(config.matcher_name)
    reference = Extractor(extractor.model, ner=REFERENCE_NER)
    warmup_texts = [document["text"] for document in load_distinct_queries()[-_WARMUP_DOCUMENT_COUNT:]]
    extractor.predict(warmup_texts)  # learns the support's entity types
    reference.predict(warmup_texts)  # loads the token classifier
    for documents, length in (
        (load_queries(1), "short"),
        (load_queries(config.document_count), "short"),
        ([concatenate_documents(load_queries(DOCUMENTS_PER_LONG_DOCUMENT))], "long"),
    ):
        texts = [document["text"] for document in documents]
        timer = partial(time_call, extractor.predict, texts)
        compare_times(partial(time_call, reference.predict, texts), {f"{len(texts):,} {length}": timer})


def measure_soft_labels(config: SpeedConfig) -> None:
    """Measure the peak memory of storing a teacher's logits, for two corpus sizes."""
    model = _load_supervised_model(config)
    for count in (config.document_count, 4 * config.document_count):
        documents = islice(stream("docred", "train"), count)
        seconds = time_call(write_soft_labels, model, documents, config.directory / str(count))
        print(f"  {count:,} documents: {seconds:.1f} s, peak {get_peak_gigabytes():.2f} GB", flush=True)


def measure_fit(config: SpeedConfig) -> None:
    """Time `Extractor.fit`, and `rapl fit`, which also cross-validates."""
    extractor = Extractor.load(config.matcher_name)
    for count in (1, config.document_count // 10 + 2):
        support = load_queries(count)
        baseline_seconds = create_baseline_timer(extractor.model, support)()
        print_ratio(f"{count} documents, Python", time_call(extractor.fit, support), baseline_seconds)
        path, output_directory = write_documents(support, config.directory / "in.jsonl"), config.directory / str(count)
        seconds = time_command(
            "fit", "--support", path, "--model", config.matcher_name, "-o", output_directory, "--json"
        )
        print_ratio(f"{count} documents, command", seconds, baseline_seconds)


def measure_discovery(config: SpeedConfig) -> None:
    """Time the clustering of annotated pairs, and of all pairs of 260 documents."""
    extractor, directory = Extractor.load(config.matcher_name), config.directory
    all_pair_documents = list(map(_annotate_all_pairs, load_queries(260)))
    for documents in (load_queries(1), load_queries(config.document_count), all_pair_documents):
        name = f"{len(documents):,} documents with {sum(len(d['relations']) for d in documents):,} relations"
        baseline_seconds = create_baseline_timer(extractor.model, documents)()
        print_ratio(f"{name}, Python", time_call(extractor.discover, documents), baseline_seconds)
        path = write_documents(documents, directory / "in.jsonl")
        seconds = time_command("discover", path, "--model", config.matcher_name, "-o", directory / "out.jsonl")
        print_ratio(f"{name}, command", seconds, baseline_seconds)


def measure_evaluation(config: SpeedConfig) -> None:
    """Time all episodes of `fredo-in-1doc`. The baseline is extrapolated from every fifth document, by token count."""
    model, benchmark = Extractor.load(config.matcher_name).model, load_benchmark("fredo-in-1doc")
    token_counts = [len(tokens.input_ids) for tokens in model.processor(benchmark.documents)]
    scale, baseline = sum(token_counts) / sum(token_counts[::5]), create_baseline_timer(model, benchmark.documents[::5])
    timer = partial(time_call, evaluate_benchmarks, model, {"fredo-in-1doc": benchmark})
    compare_times(lambda: scale * baseline(), {f"{len(benchmark.episodes):,} episodes": timer})


def _load_fitted_extractor(model_name: str | None) -> Extractor:
    return Extractor.load(model_name).fit(*load_task())


def _load_supervised_model(config: SpeedConfig) -> KdDocreModel:
    """Load `--model`, or else create an untrained model, which runs the same computation as a trained one."""
    if config.model_name:
        return cast(KdDocreModel, Extractor.load(config.model_name).model)
    labels = sorted({*get_labels(document) for document in load_documents("redocred", "dev")})
    return KdDocreModel.from_encoder(SMALL_ENCODER, labels=labels, hints=True).to(get_default_device())


def _time_interfaces(extractor: Extractor, config: SpeedConfig) -> None:
    """Time Python, the pipeline and the command. There are a fortieth as many long documents as short ones."""
    model, directory = extractor.model, config.directory
    pipeline, model_directory = RelationExtractionPipeline(model), directory / "model"
    extractor.save_pretrained(model_directory)
    extractor.predict(load_queries(_WARMUP_DOCUMENT_COUNT))
    print(f"  {len(model.task.labels) if model.task else 0} labels")
    short_documents = load_queries(max(DOCUMENTS_PER_LONG_DOCUMENT, config.document_count))
    long_documents = list(map(concatenate_documents, iter_batches(short_documents, DOCUMENTS_PER_LONG_DOCUMENT)))
    for documents, length in (
        (short_documents[:1], "short"),
        (short_documents, "short"),
        (long_documents[:1], "long"),
        (long_documents[: config.document_count // 40], "long"),
    ):
        if not documents:
            continue
        name, path = describe_input(documents, length), write_documents(documents, directory / "in.jsonl")
        timers = {
            f"{name}, Python": partial(time_call, extractor.predict, documents),
            f"{name}, pipeline": partial(time_call, pipeline, documents),
            f"{name}, command": partial(
                time_command, "extract", path, "--model", model_directory, "-o", directory / "out.jsonl"
            ),
        }
        compare_times(create_baseline_timer(model, documents), timers)


def _annotate_all_pairs(document: Document) -> Document:
    pairs = permutations(range(len(document["entities"])), 2)
    return document.replace_fields(relations=[{"head": head, "tail": tail, "label": "any"} for head, tail in pairs])
