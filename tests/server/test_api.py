import http.client
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from servers import run_server, wait_until
from tiny import DOCUMENTS, EXAMPLES, SUPPORT

from modeling_rapl import Extractor
from modeling_rapl.server.api import create_api_app
from modeling_rapl.server.application import MAX_BODY_BYTES
from modeling_rapl.server.guards import AccessPolicy


def create_client(extractor, **options):
    return TestClient(create_api_app(extractor, AccessPolicy(), **options), "http://127.0.0.1")


def test_results_equal_those_of_the_command(rapl, model_dir):
    output = rapl(
        "extract", EXAMPLES / "documents.jsonl", "--support", EXAMPLES / "support.jsonl", "--model", model_dir
    )
    expected = [json.loads(line) for line in output.out.splitlines()]
    assert all(document["relations"] for document in expected)
    extractor = Extractor.load(model_dir)
    with create_client(extractor) as client:
        assert (
            client.post("/extract", json={"documents": DOCUMENTS, "support": SUPPORT}).json()["documents"] == expected
        )
        assert client.post("/extract", json={"documents": DOCUMENTS}).status_code == 422  # No support was retained.
    with create_client(extractor.fit(SUPPORT), threshold=1.0) as client:
        assert client.post("/extract", json={"documents": DOCUMENTS, "threshold": 0}).json()["documents"] == expected
        assert not client.post("/extract", json={"documents": DOCUMENTS}).json()["documents"][0]["relations"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("{}", "`documents` and `texts`"),
        ('{"texts": [], "documents": []}', "`documents` and `texts`"),
        ("[]", "body: expected a JSON object"),
        ('{"texts": [', "malformed JSON"),
        ('{"texts": ["a", 1]}', "texts[1]"),
        ('{"texts": ["a", "\\ud83d"]}', "texts[1]"),
        ('{"texts": "documents.jsonl"}', "texts"),
        ('{"documents": "documents.jsonl"}', "documents"),
        ('{"documents": [{"text": "a"}, 7]}', "documents[1]"),
        ('{"documents": [{"txt": "a"}]}', "documents[0]"),
        (
            '{"documents": [{"text": "a", "entities": [{"mentions": [{"start": 0, "end": 9}]}]}]}',
            "documents[0]: entity 0",
        ),
        ('{"texts": ["a"], "support": "support.jsonl"}', "support"),
        ('{"texts": ["a"], "support": [{"text": 1, "relations": []}]}', "support[0]"),
        ('{"texts": ["a"], "relations": "relations.json"}', "relations"),
        ('{"texts": ["a"], "relations": {"a": 1}}', "relations"),
        ('{"texts": ["a"], "model": "fast"}', "model"),
        ('{"texts": ["a"], "threshold": NaN}', "threshold"),
        (json.dumps({"texts": ["a"] * 1001}), "texts"),
    ],
    ids=lambda value: value[:40],
)
def test_invalid_input_names_the_field(extractor, body, expected):
    with create_client(extractor.fit([])) as client:
        response = client.post("/extract", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422 and expected in response.json()["detail"]


def test_a_path_is_only_a_text(extractor):
    path = str(EXAMPLES / "article.txt")
    with create_client(extractor.fit([])) as client:
        for field in ("texts", "documents"):
            assert client.post("/extract", json={field: [path]}).json()["documents"][0]["text"] == path


def test_concurrent_requests_share_a_batch_and_a_full_queue_answers_503(extractor):
    extractor.fit([]).is_unblocked.clear()
    with create_client(extractor, queue_capacity=4) as client, ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(client.post, "/extract", json={"texts": ["First"]})]
        wait_until(lambda: extractor.batch_sizes)
        futures += [pool.submit(client.post, "/extract", json={"texts": [f"A{i}", f"B{i}"]}) for i in range(3)]
        wait_until(lambda: client.get("/health").json()["pending_requests"] == 4)
        rejected = client.post("/extract", json={"texts": ["Last"]})
        extractor.is_unblocked.set()
        texts = [[document["text"] for document in future.result().json()["documents"]] for future in futures]
        assert client.post("/extract", json={"texts": []}).json() == {"documents": []}
    assert rejected.status_code == 503 and rejected.headers["Retry-After"] == "1"
    assert texts == [["First"], ["A0", "B0"], ["A1", "B1"], ["A2", "B2"]]
    assert extractor.batch_sizes[:2] == [1, 6]


def test_an_error_in_a_batch_reaches_only_its_own_client(extractor):
    extractor.fit([]).is_unblocked.clear()
    with create_client(extractor) as client, ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(client.post, "/extract", json={"texts": ["First"]})]
        wait_until(lambda: extractor.batch_sizes)
        futures += [pool.submit(client.post, "/extract", json={"texts": [text]}) for text in ("a", "unreadable", "b")]
        wait_until(lambda: client.get("/health").json()["pending_requests"] == 4)
        extractor.is_unblocked.set()
        assert [future.result().status_code for future in futures] == [200, 200, 422, 200]


def test_an_oversized_body_is_rejected_before_it_is_sent(extractor):
    with run_server(create_api_app(extractor, AccessPolicy())) as url:
        connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=60)
        headers = {"Content-Length": str(MAX_BODY_BYTES + 1), "Content-Type": "application/json"}
        connection.request("POST", "/extract", headers=headers)
        assert connection.getresponse().status == 413
        connection.close()


def test_an_oversized_body_without_a_length_is_rejected(extractor):
    with create_client(extractor) as client:
        assert client.post("/extract", content=iter([b" " * MAX_BODY_BYTES, b" "])).status_code == 413


def test_the_openapi_schema_describes_documents(extractor):
    schema = create_client(extractor).get("/openapi.json").json()
    assert set(schema["paths"]) == {"/extract", "/health"}
    assert "Document" in json.dumps(schema["components"]["schemas"]["ExtractRequest"]["properties"]["documents"])
