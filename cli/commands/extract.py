"""`rapl extract`."""

import hashlib
import json
import os
from argparse import Namespace
from collections import deque
from functools import partial
from typing import Any

from tqdm import tqdm
lazy import torch
lazy from accelerate import PartialState

from modeling_rapl.cli.inputs import (
    filter_documents,
    get_input_paths,
    get_invalid_handler,
    is_stream,
    load_extractor,
    read_input,
    read_task_inputs,
)
from modeling_rapl.cli.journal import open_journal
from modeling_rapl.cli.outputs import Output
from modeling_rapl.document import InputError
from modeling_rapl.io.terminal import log_message
from modeling_rapl.version import VERSION
lazy from modeling_rapl.batching import iter_batches
lazy from modeling_rapl.cli.sharding import process_in_order
lazy from modeling_rapl.inference.extractor import Extractor


def run_extract(args: Namespace) -> None:
    """Validate the whole input, unless it is a pipe, and then write its documents with their predicted relations."""
    output = Output(args.output, get_input_paths(args), args.to)
    is_pipe = is_stream(args.input)
    if is_pipe and os.environ.get("WORLD_SIZE", "1") != "1":
        raise InputError("Several processes cannot share one pipe. Pass INPUT as a file.")
    args.skip_log.is_enabled = os.environ.get("RANK", "0") == "0"  # every process validates the whole input
    read_documents = partial(read_input, args.input, args, args.input_format)
    support, relations = read_task_inputs(args)
    if not is_pipe:
        deque(read_documents(), maxlen=0)  # reports format errors before the slow import of torch

    state = PartialState(cpu=args.device == "cpu" or not torch.accelerator.is_available())
    extractor = load_extractor(args, state.device)
    journal_path = output.get_working_path("journal") if state.is_main_process else None
    digest = _compute_digest(extractor, [support, relations, args.threshold, args.skip_invalid]) if journal_path else ""
    if support is not None or relations is not None or extractor.model.task is None:
        extractor.fit(support and filter_documents(extractor, support, args), relations)
    total = None
    if not is_pipe:
        total = sum(len(filter_documents(extractor, batch, args)) for batch in iter_batches(read_documents()))
    args.skip_log.is_enabled = True

    if journal_path and journal_path.exists():
        log_message(f"Resuming from {journal_path}.")
    predict = partial(extractor.predict, threshold=args.threshold, on_invalid=get_invalid_handler(args))
    with open_journal(journal_path, digest) as journal:
        results = process_in_order(read_documents(), predict, journal)
        if state.is_main_process:
            results = tqdm(results, "Extracting", total, leave=False, unit=" documents", disable=None, smoothing=0)
            output.write(results)
        else:
            deque(results, maxlen=0)
    state.wait_for_everyone()
    state.destroy_process_group()


def _compute_digest(extractor: Extractor, options: list[Any]) -> str:
    """Hash everything besides the documents that determines the results."""
    config = [VERSION, extractor.model.config.to_dict(), extractor.entity_recognizer.name, options]
    digest = hashlib.sha256(json.dumps(config, default=str).encode())
    for tensor in extractor.model.state_dict().values():
        digest.update(tensor.cpu().flatten().contiguous().view(torch.uint8).numpy().data)
    return digest.hexdigest()
