"""A rule-based extractor, and servers on 127.0.0.1 for the tests."""

import re
import threading
import time
from contextlib import contextmanager
from itertools import permutations

from modeling_rapl.document import DocumentError, InputError, check_documents
from modeling_rapl.server.listener import create_listener, create_server, format_url


class FakeExtractor:
    """Entities are the capitalized words, and a label applies to every pair with the types of one of its examples."""

    def __init__(self, types_by_name=None):
        self.types_by_name = types_by_name or {}
        self.labels_by_types = None
        self.fit_calls, self.batch_sizes, self.thread_ids = [], [], set()
        self.is_unblocked = threading.Event()
        self.is_unblocked.set()

    def fit(self, support, relations=None):
        self._wait()
        self.fit_calls.append((support, relations))
        self.labels_by_types = {
            tuple(document["entities"][relation[role]].get("type") for role in ("head", "tail")): relation["label"]
            for document in support
            for relation in document["relations"]
        }
        return self

    def cross_validate(self, support, relations=None):
        self._wait()
        return {"macro_f1": 0.75, "per_relation": {label: {"f1": 0.75} for label in self.labels_by_types.values()}}

    def predict(self, documents):
        return list(self.stream(documents))

    def stream(self, documents, support=None, relations=None, threshold=None):
        if self.labels_by_types is None:
            raise InputError("The model has no task.")
        self.batch_sizes.append(len(documents))
        self._wait()
        return [self._predict_document(document) for document in check_documents(documents)]

    def _wait(self):
        self.thread_ids.add(threading.get_ident())
        assert self.is_unblocked.wait(120)

    def _predict_document(self, document):
        text = document["text"]
        if "unreadable" in text:
            raise DocumentError(f"{document.location}: unreadable text.")
        detected_entities = [
            {"type": self.types_by_name.get(match[0]), "mentions": [{"start": match.start(), "end": match.end()}]}
            for match in re.finditer(r"[A-Z]\w+", text)
        ]
        entities = document.get("entities", detected_entities)
        relations = [
            {"head": head, "tail": tail, "label": label, "score": 0.6, "evidence": {"start": 0, "end": len(text)}}
            for head, tail in permutations(range(len(entities)), 2)
            if (label := self.labels_by_types.get((entities[head].get("type"), entities[tail].get("type"))))
        ]
        return document.replace_fields(entities=entities, relations=relations)


def wait_until(get_value, timeout=120):
    """Return the first truthy result of `get_value`."""
    deadline = time.monotonic() + timeout
    while not (value := get_value()):
        assert time.monotonic() < deadline, f"No result within {timeout} s."
        time.sleep(0.05)
    return value


@contextmanager
def run_server(app, port=0):
    """Serve `app` on a thread, and yield its URL."""
    server = create_server(app)
    with create_listener("127.0.0.1", port) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = format_url(listener)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
