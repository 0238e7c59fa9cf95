from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from modeling_rapl.document import InputError
from modeling_rapl.server.api import create_api_app
from modeling_rapl.server.guards import AccessPolicy

BASE_URL = "http://127.0.0.1:8000"


@pytest.fixture(params=["annotate", "serve"])
def create_client(request, open_annotation_app, extractor):
    """Return a function from a token to a client and a path that is not public."""
    with ExitStack() as stack:

        def create(token=None):
            if request.param == "serve":
                return TestClient(create_api_app(extractor, AccessPolicy(token=token)), BASE_URL), "/health"
            return TestClient(stack.enter_context(open_annotation_app(["Text."], token)), BASE_URL), "/api/documents"

        yield create


def test_other_hosts_and_origins_are_rejected(create_client):
    client, path = create_client()
    hosts = ["example.test", "localhost.example.test", "127.0.0.1.example.test:8000", "example.test@localhost", ""]
    origins = ["http://example.test", "null", "http://127.0.0.1:8001", f"{BASE_URL}.example.test", ""]
    for headers in [
        *({"Host": host} for host in hosts),
        *({"Origin": origin} for origin in origins),
        {"Host": "example.test:8000", "Origin": "http://example.test:8000"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ]:
        for method in ("GET", "POST", "OPTIONS"):
            response = client.request(method, path, headers=headers)
            assert response.status_code == 403, headers
            assert "access-control-allow-origin" not in response.headers


def test_loopback_names_and_the_own_origin_are_allowed(create_client):
    client, path = create_client()
    for host in ("localhost", "LocalHost:9000", "127.0.0.1:8000", "[::1]:8000"):
        headers = {"Host": host, "Origin": f"http://{host.lower()}", "Sec-Fetch-Site": "same-origin"}
        assert client.get(path, headers=headers).status_code == 200
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})  # A link from another page.
    assert page.status_code == 200 and "frame-ancestors 'none'" in page.headers["content-security-policy"]


def test_a_token_protects_everything_but_static_files(create_client):
    client, path = create_client("secret")
    for authorization in ("", "Bearer", "Bearer secre", "Bearer secret2", "Basic secret", b"Bearer \xe9"):
        assert client.get(path, headers={"Authorization": authorization}).status_code == 401
    assert client.get(path, headers={"Authorization": "Bearer secret"}).status_code == 200
    assert client.get("/assets/shared/dom.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/assets/%2e%2e/guards.py").status_code == 404
    assert client.get(f"/assets/%2e%2e{path}").status_code == 404


def test_another_address_requires_a_token(extractor):
    for host in ("0.0.0.0", "::", "", "example.test"):
        with pytest.raises(InputError, match="requires a token"):
            AccessPolicy(host)
    with pytest.raises(InputError, match="--token must be"):
        AccessPolicy("0.0.0.0", "")
    client = TestClient(create_api_app(extractor, AccessPolicy("0.0.0.0", "secret")), "http://example.test")
    assert client.get("/health").status_code == 401
    client.headers["Authorization"] = "Bearer secret"
    assert client.get("/health").status_code == 200
    assert client.get("/health", headers={"Origin": "http://other.test"}).status_code == 403
