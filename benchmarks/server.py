"""Measure the throughput of `rapl serve` against `rapl extract`, and the server's memory over many requests.

python benchmarks/server.py [--model fast] [--clients 16] [--documents 400] [--requests 2000]

Each request has one document with given entities. Throughput uses CDR abstracts, and excludes both start-up times.
Memory uses FIRE sentences, which are short enough for thousands of requests.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import batched, cycle, islice
from pathlib import Path
from typing import Any

import httpx2
import psutil

from modeling_rapl.cli.main import main as run_command
from modeling_rapl.datasets_scripts.loading import load_documents
from modeling_rapl.datasets_scripts.validation_corpora import load_validation_domains
from modeling_rapl.io.reading import read_documents
from modeling_rapl.io.writing import write_documents

SERVE_COMMAND = (sys.executable, "-m", "modeling_rapl.cli", "serve", "--port", "0")
SUPPORT_COUNT, MEMORY_SAMPLE_COUNT = 3, 10


@contextmanager
def start_server(options: Sequence[str]) -> Iterator[tuple[httpx2.Client, psutil.Process]]:
    """Start `rapl serve` on a free loopback port, and yield a client and the server's process."""
    with subprocess.Popen([*SERVE_COMMAND, *options], stderr=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stderr or ():
                if match := re.search(r"http://127\.0\.0\.1:\d+", line):
                    break
                print(line, end="", file=sys.stderr)
            else:
                raise SystemExit("The server did not start.")
            with httpx2.Client(base_url=match[0], timeout=None, trust_env=False) as client:
                yield client, psutil.Process(process.pid)
        finally:
            process.terminate()


def send_requests(client: httpx2.Client, documents: Sequence[Any], client_count: int) -> list[Any]:
    """Send one request for each document from `client_count` threads, and return the predicted documents."""

    def send_request(document: Any) -> Any:
        return client.post("/extract", json={"documents": [document]}).raise_for_status().json()["documents"][0]

    with ThreadPoolExecutor(client_count) as pool:
        return list(pool.map(send_request, documents))


def time_command(documents: Sequence[Any], options: Sequence[str], directory: Path) -> tuple[float, list[Any]]:
    """Run `rapl extract` in this process, and return its duration in seconds and the predicted documents."""
    input_path, output_path = directory / "input.jsonl", directory / "output.jsonl"
    write_documents(documents, input_path)
    start = time.perf_counter()
    run_command(["extract", str(input_path), "-o", str(output_path), *options])
    return time.perf_counter() - start, list(read_documents(output_path))


def index_scores(documents: Sequence[Any]) -> dict[tuple[int, int, int, str], float]:
    """Map each predicted (document index, head, tail, label) to its score."""
    return {
        (index, relation["head"], relation["tail"], relation["label"]): relation["score"]
        for index, document in enumerate(documents)
        for relation in document["relations"]
    }


def measure_throughput(documents: Sequence[Any], options: Sequence[str], client_count: int, directory: Path) -> None:
    """Print the documents per second of the command and of the server, and how their results differ."""
    time_command(documents[:1], options, directory)  # Imports take long, and their duration varies.
    startup_seconds, _ = time_command(documents[:1], options, directory)
    total_seconds, expected = time_command(documents, options, directory)
    command_rate = (len(documents) - 1) / (total_seconds - startup_seconds)
    with start_server(options) as (client, _):
        send_requests(client, documents[:1], 1)
        start = time.perf_counter()
        actual = send_requests(client, documents, client_count)
        server_rate = len(documents) / (time.perf_counter() - start)
    print(f"Command: {command_rate:.1f} documents/s, without {startup_seconds:.1f} s of start-up")
    print(f"Server, {client_count} clients: {server_rate:.1f} documents/s, ratio {server_rate / command_rate:.2f}")
    expected_scores, actual_scores = index_scores(expected), index_scores(actual)
    differences = [abs(score - actual_scores[key]) for key, score in expected_scores.items() if key in actual_scores]
    print(
        f"Relations: {len(differences)} in both, {len(expected_scores.keys() ^ actual_scores.keys())} in only one; "
        f"largest score difference {max(differences, default=0):.6f}",
        flush=True,
    )


def measure_memory(documents: Sequence[Any], options: Sequence[str], client_count: int) -> None:
    """Print the server's resident memory at regular intervals."""
    with start_server(options) as (client, process):
        request_count = 0
        for chunk in batched(documents, max(1, len(documents) // MEMORY_SAMPLE_COUNT), strict=False):
            request_count += len(send_requests(client, chunk, client_count))
            print(f"After {request_count} requests: {process.memory_info().rss / 1e6:.0f} MB", flush=True)


def main() -> None:
    """Run the measurements that the command line describes."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--documents", type=int, default=400, help="for throughput; 0 omits that measurement")
    parser.add_argument("--requests", type=int, default=2000, help="for memory; 0 omits that measurement")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        support_path = Path(directory, "support.jsonl")
        options = ["--support", str(support_path), *(["--model", args.model] if args.model else [])]

        def prepare_queries(corpus: Sequence[Any], count: int) -> list[Any]:
            write_documents(corpus[:SUPPORT_COUNT], support_path)
            return list(islice(cycle(corpus[SUPPORT_COUNT:]), count))

        if args.documents:
            queries = prepare_queries(load_validation_domains("cdr", None)[0], args.documents)
            measure_throughput(queries, options, args.clients, Path(directory))
        if args.requests:
            measure_memory(prepare_queries(load_documents("fire", "dev"), args.requests), options, args.clients)


if __name__ == "__main__":
    main()
