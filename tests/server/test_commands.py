"""`rapl annotate` and `rapl serve` as real processes."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import httpx2
from tiny import DOCUMENTS, EXAMPLES

from modeling_rapl.server.listener import create_listener


@contextmanager
def start_command(*argv):
    command = [sys.executable, "-m", "modeling_rapl.cli", *map(str, argv), "--port", "0"]
    # A background job ignores SIGINT, and its children would inherit that.
    restore_interrupt = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=restore_interrupt) as process:
        try:
            url = next(match[0] for line in process.stderr if (match := re.search(r"http://127\.0\.0\.1:\d+", line)))
            with httpx2.Client(base_url=url, timeout=300, trust_env=False) as client:
                yield process, client
        finally:
            process.kill()


def test_a_killed_annotation_server_loses_nothing(tmp_path, model_dir, support_path):
    (tmp_path / "input.csv").write_text("paragraph,author\nLego is in Billund.,Ada\n")
    argv = ["annotate", tmp_path / "input.csv", "--text-column", "paragraph", "--support", support_path]
    argv += ["--model", model_dir, "--no-browser"]
    annotation = {"entities": [{"mentions": [{"start": 0, "end": 4}]}], "relations": [], "rejected": []}
    with start_command(*argv) as (_, client):
        path = f"/api/documents/{client.get('/api/next').json()['key']}"
        body = {"revision": client.get(path).json()["revision"], "status": "draft", "annotation": annotation}
        client.put(path, json=body).raise_for_status()
    with start_command(*argv) as (_, client):
        assert client.get(path).json()["annotation"] == annotation


def test_serve_fits_its_support_and_stops_on_interrupt(model_dir):
    argv = ["serve", "--model", model_dir, "--support", EXAMPLES / "support.jsonl", "--token", "secret"]
    with start_command(*argv) as (process, client):
        assert client.get("/health").status_code == 401
        response = client.post("/extract", json={"documents": DOCUMENTS}, headers={"Authorization": "Bearer secret"})
        assert all(document["relations"] for document in response.json()["documents"])
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130 and "Traceback" not in process.stderr.read()


def test_invalid_server_options(run_cli_expecting_error, support_path, monkeypatch):
    monkeypatch.delenv("RAPL_TOKEN", raising=False)
    for argv in (["serve"], ["annotate", EXAMPLES / "article.txt", "--support", support_path]):
        assert "requires a token" in run_cli_expecting_error(*argv, "--host", "0.0.0.0")
        with create_listener("127.0.0.1", 0) as listener:
            assert "--port" in run_cli_expecting_error(*argv, "--port", listener.getsockname()[1])
