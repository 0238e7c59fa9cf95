"""A loopback server with the few routes of the Hub that a push and a download use."""

import base64
import hashlib
import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlparse

COMMIT = "a" * 40


class Handler(BaseHTTPRequestHandler):
    def reply(self, body, status=200, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content_Length": len(body)}).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_POST(self):
        body, path = self.rfile.read(int(self.headers["Content-Length"])), urlparse(self.path).path
        repo_id = "/".join(path.split("/")[3:5])
        if "/preupload/" in path:
            files = json.loads(body)["files"]
            self.reply({"files": [{"path": f["path"], "uploadMode": "regular", "shouldIgnore": False} for f in files]})
        elif "/commit/" in path:
            for item in map(json.loads, body.splitlines()):
                if item["key"] == "file":
                    self.server.files[item["value"]["path"]] = base64.b64decode(item["value"]["content"])
            self.server.commits.append(repo_id)
            self.reply({"commitUrl": f"{self.server.endpoint}/{repo_id}/commit/{COMMIT}", "commitOid": COMMIT})
        elif path == "/api/repos/create":
            request = json.loads(body)
            repo_id = f"{request.get('organization') or 'team'}/{request['name']}"
            # As on the Hub, an existing repository keeps its visibility.
            self.server.private.setdefault(repo_id, request.get("private") or request.get("visibility") == "private")
            self.reply({"url": f"{self.server.endpoint}/{repo_id}"})
        else:
            self.reply({})

    def do_GET(self):
        path, files = urlparse(self.path).path, self.server.files
        name = path.rpartition("/")[2]
        self.server.requests.append(path)
        if self.server.unavailable:
            self.reply({}, 503)
        elif "/resolve/" in path and name in files:
            self.reply(files[name], ETag=hashlib.sha1(files[name]).hexdigest(), X_Repo_Commit=COMMIT)
        elif "/tree/" in path and name in ("main", COMMIT):
            self.reply([{"type": "file", "path": n, "size": len(data), "oid": COMMIT} for n, data in files.items()])
        elif path.startswith("/api/models/") and "/tree/" not in path:
            repo_id = "/".join(path.split("/")[3:5])
            siblings = [{"rfilename": n} for n in files]
            self.reply(
                {"id": repo_id, "sha": COMMIT, "siblings": siblings, "private": self.server.private.get(repo_id)}
            )
        else:
            self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=COMMIT)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def build_environment(server, hf_home):
    """Return the environment variables of a process that uses `server` as its Hub."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
    environment |= {"HF_ENDPOINT": server.endpoint, "HF_HOME": str(hf_home), "HF_TOKEN": "hf_mock"}
    return environment | {"HF_HUB_DISABLE_XET": "1", "NO_PROXY": "127.0.0.1"}


@contextmanager
def mock_hub_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.endpoint = {}, f"http://127.0.0.1:{server.server_port}"
        server.private, server.commits, server.requests, server.unavailable = {}, [], [], False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
