"""The files, the worker and the routes of the annotation page."""

import json
from collections import Counter
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient
from servers import wait_until
from tiny import document, make_random_documents, read_jsonl, write_jsonl

from modeling_rapl import Extractor, InputError
from modeling_rapl.server.annotation.files import ProjectFiles
from modeling_rapl.server.annotation.ordering import compute_uncertainty, select_candidate

LEGO = document("[Lego|Company] is in [Billund|City].", (0, 1, "in"))
SONY = document("[Sony|Company] is in [Tokyo|City].", (0, 1, "in"))
TEXTS = [LEGO["text"], SONY["text"], "Bosch is in Gerlingen."]


@pytest.fixture
def open_client(open_annotation_app):
    @contextmanager
    def open_test_client(documents, **options):
        with open_annotation_app(documents, **options) as app, TestClient(app, "http://127.0.0.1") as client:
            yield client

    return open_test_client


def get_record(client, index):
    key = client.get("/api/documents").json()["documents"][index]["key"]
    return client.get(f"/api/documents/{key}").json()


def save_document(client, record, status, source):
    annotation = {"entities": source["entities"], "relations": source["relations"], "rejected": []}
    body = {"revision": record["revision"], "status": status, "annotation": annotation}
    return client.put(f"/api/documents/{record['key']}", json=body)


def list_statuses(client):
    return [row["status"] for row in client.get("/api/documents").json()["documents"]]


def wait_until_idle(client):
    def get_idle_status():
        status = client.get("/api/status").json()
        return status if status["model"]["activity"] in ("idle", "failed") else None

    return wait_until(get_idle_status)


def extract_documents(client):
    client.post("/api/extraction")
    wait_until(lambda: client.get("/api/extraction").status_code == 200)
    return [json.loads(line) for line in client.get("/api/extraction/jsonl").text.splitlines()]


def test_drafts_skips_and_descriptions_survive_a_restart_with_reordered_input(open_client, support_path):
    with open_client(TEXTS) as client:
        save_document(client, get_record(client, 0), "finished", LEGO)
        save_document(client, get_record(client, 1), "draft", SONY)
        save_document(client, get_record(client, 2), "skipped", {"entities": [], "relations": []})
        client.put("/api/descriptions", json={"category": "labels", "name": "in", "description": "its city"})
    assert read_jsonl(support_path) == [LEGO]
    with open_client(TEXTS[::-1]) as client:
        assert list_statuses(client) == ["skipped", "draft", "finished"]
        record = get_record(client, 1)
        assert record["annotation"]["relations"] == SONY["relations"]
        assert client.get("/api/next").json()["key"] == record["key"]
        assert wait_until_idle(client)["schema"]["labels"] == [{"name": "in", "description": "its city", "count": 1}]


@pytest.mark.parametrize("suffix", [".jsonl", ".json"])
def test_an_existing_file_loses_nothing(open_client, tmp_path, suffix):
    by_names = {"text": "Ada met Bob.", "relations": [{"head": "Ada", "tail": "Bob", "label": "met"}], "n": 2**70}
    records = [by_names, LEGO | {"id": "old", "source": {"page": 3}}, {"text": "Not annotated."}]
    path = tmp_path / f"support{suffix}"
    path.write_text(json.dumps(records) if suffix == ".json" else "\r\n".join(map(json.dumps, records)), "utf-8-sig")
    with open_client([{"text": text, "row": index} for index, text in enumerate(TEXTS[:2])], path=path) as client:
        assert list_statuses(client) == ["finished", "new", "finished", "new"]
        save_document(client, get_record(client, 0), "finished", LEGO | {"relations": []})
        save_document(client, get_record(client, 1), "finished", SONY)
    actual = json.loads(path.read_bytes()) if suffix == ".json" else read_jsonl(path)
    assert actual == [by_names, records[1] | {"relations": [], "row": 0}, records[2], SONY | {"row": 1}]


def test_a_change_by_another_program_is_kept(open_client, support_path):
    with open_client(TEXTS) as client:
        record = get_record(client, 0)
        write_jsonl(support_path, [SONY])
        save_document(client, record, "finished", LEGO)
        assert read_jsonl(support_path) == [SONY, LEGO]
        record = get_record(client, 1)
        support_path.write_text('{"text": ')
        assert save_document(client, record, "finished", SONY | {"relations": []}).status_code == 422
    assert support_path.read_text() == '{"text": '


def test_an_outdated_revision_conflicts_and_a_repeated_request_does_not(open_client, support_path):
    with open_client(TEXTS) as client:
        record = get_record(client, 0)
        assert [save_document(client, record, "finished", LEGO).status_code for _ in range(2)] == [200, 200]
        conflict = save_document(client, record, "finished", LEGO | {"relations": []})
        assert conflict.status_code == 409 and conflict.json()["annotation"]["relations"] == LEGO["relations"]
        invalid = LEGO | {"entities": [{"mentions": [{"start": 0, "end": 99}]}]}
        assert save_document(client, conflict.json(), "finished", invalid).status_code == 422
    assert read_jsonl(support_path) == [LEGO]


def test_a_finished_document_stays_in_the_support_until_it_is_removed(open_client, support_path):
    write_jsonl(support_path, [LEGO | {"note": "kept"}])
    with open_client(TEXTS[1:2]) as client:
        assert wait_until_idle(client)["model"]["has_task"]
        save_document(client, get_record(client, 1), "draft", LEGO | {"relations": []})
        assert read_jsonl(support_path) == [LEGO | {"note": "kept"}]
        save_document(client, get_record(client, 1), "skipped", LEGO)
        assert read_jsonl(support_path) == []
        assert not wait_until_idle(client)["model"]["has_task"]
    with open_client(TEXTS[1:2]) as client:
        save_document(client, get_record(client, 1), "finished", LEGO)
    assert read_jsonl(support_path) == [LEGO | {"note": "kept"}]


def test_equal_texts_are_separate_documents(open_client, support_path):
    write_jsonl(support_path, [LEGO | {"id": "b"}])
    with open_client([{"text": LEGO["text"], "id": name} for name in "abc"]) as client:
        assert list_statuses(client) == ["new", "finished", "new"]


def test_a_second_process_and_other_formats_are_rejected(open_client, support_path):
    with open_client(TEXTS), pytest.raises(InputError, match="Another `rapl annotate` process"):
        ProjectFiles(support_path)
    with pytest.raises(InputError, match="rapl convert"):
        ProjectFiles(support_path.with_suffix(".csv"))


def test_annotation_continues_if_the_model_does_not_load(open_client):
    def raise_load_error():
        raise InputError("There is no model 'x'.")

    with open_client(TEXTS, load_extractor=raise_load_error) as client:
        assert save_document(client, get_record(client, 0), "finished", LEGO).status_code == 200
        assert wait_until_idle(client)["model"]["error"] == "There is no model 'x'."


def test_the_extraction_keeps_annotations_and_lists_unreadable_documents(open_client, support_path):
    write_jsonl(support_path, [LEGO | {"relations": [{"head": 1, "tail": 0, "label": "hosts"}]}])
    with open_client([*TEXTS, "An unreadable text."] * 3) as client:
        assert client.get("/api/extraction/csv").status_code == 409
        documents = extract_documents(client)
        assert client.get("/api/status").json()["extraction"]["error_count"] == 3
    assert [source["text"] for source in documents] == [*TEXTS, "An unreadable text."] * 3
    assert [["score" in relation for relation in source["relations"]] for source in documents[:4]] == [
        [False], [True], [True], []
    ]  # fmt: skip


def test_the_loop_with_a_model(open_client, model_dir, support_path):
    documents = make_random_documents(6)
    queries = [source | {"relations": []} for source in documents]
    with open_client(queries, load_extractor=lambda: Extractor.load(model_dir)) as client:
        for index in range(3):
            save_document(client, get_record(client, index), "finished", documents[index])
        model = wait_until_idle(client)["model"]
        record = client.get(f"/api/documents/{client.get('/api/next').json()['key']}").json()
        actual = extract_documents(client)
    extractor = Extractor.load(model_dir).fit(support_path)
    assert model["error"] is None
    assert model["scores"]["per_relation"] == extractor.cross_validate(support_path)["per_relation"]
    assert record["status"] == "new" and record["suggestions"]["relations"]
    assert actual == documents[:3] + extractor.predict(queries[3:])


def test_the_uncertainty_order_prefers_uncertain_scores_and_rare_labels():
    def create_prediction(label, score):
        return {"relations": [{"label": label, "score": score}]}

    predictions = {"certain": create_prediction("in", 0.99), "uncertain": create_prediction("in", 0.5)}
    assert select_candidate(predictions, [LEGO], "uncertainty") == "uncertain"
    assert select_candidate(predictions | {"rare": create_prediction("new", 0.5)}, [LEGO], "uncertainty") == "rare"
    assert select_candidate(predictions, [LEGO], "random") == "certain"
    assert compute_uncertainty({"relations": []}, Counter()) == 0
