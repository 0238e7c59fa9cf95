import json
import os
import shutil
import subprocess

import pytest
from processes import python
from tiny import EXAMPLES, ROOT

# The editable install must not supply a file that the wheel lacks.
PROGRAM = """
import sys
from modeling_rapl.cli.main import main
from modeling_rapl.training.config import load_stages

load_stages("matcher")
main(["report", sys.argv[2] + "/support.jsonl", "-o", "report.html"])
main(["extract", sys.argv[2] + "/documents.jsonl", "--support", sys.argv[2] + "/support.jsonl"])
main(["export", "-o", "exported"])
assert all(m.__file__.startswith(sys.argv[1]) for name, m in sys.modules.items() if name.startswith("modeling_rapl"))
"""


def test_the_wheel_that_pip_builds_from_a_git_url_runs_outside_the_checkout(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs a git checkout")
    target = tmp_path / "site"
    python("-m", "pip", "install", "--no-deps", "--target", target, f"git+{ROOT.as_uri()}")
    assert {path.name.split("-")[0] for path in target.iterdir()} == {"bin", "modeling_rapl", "rapl"}
    environment = os.environ | {"PYTHONPATH": str(target)}
    printed = python("-c", PROGRAM, target, EXAMPLES, cwd=tmp_path, env=environment)
    assert all(json.loads(line)["relations"] for line in printed.splitlines())
    assert (tmp_path / "exported" / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    assert subprocess.run([target / "bin" / "rapl", "--version"], cwd=tmp_path, env=environment).returncode == 0
