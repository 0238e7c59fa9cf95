import json

from mock_hub import build_environment, mock_hub_server
from processes import python
from tiny import EXAMPLES

PROGRAM = """
import json, sys
from modeling_rapl import Extractor, InputError, RelationExtractionPipeline

models = {name: Extractor.load(sys.argv[1]).model for name in ("unfitted", "fitted", "tuned")}
Extractor(models["fitted"]).fit(sys.argv[2])
models["tuned"].train().eval()
methods = {
    "push": lambda model, repo_id, **options: model.push_to_hub(repo_id, **options),
    "save": lambda model, repo_id, **options: model.save_pretrained(
        "saved", push_to_hub=True, repo_id=repo_id, **options
    ),
    "pipeline": lambda model, repo_id, **options: RelationExtractionPipeline(model).push_to_hub(repo_id, **options),
    "pipeline-save": lambda model, repo_id, **options: RelationExtractionPipeline(model).save_pretrained(
        "saved", push_to_hub=True, repo_id=repo_id, **options
    ),
}
rejected = []
for repo_id, (method, model, options) in json.load(sys.stdin).items():
    try:
        methods[method](models[model], repo_id, **options)
    except InputError as error:
        assert "private=False" in str(error)
        rejected.append(repo_id)
print(json.dumps(rejected))
"""
# (model, options, the existing repository's visibility) -> the visibility after the push, or "rejected"
FITTED_CASES = [
    ("fitted", {}, None, "private"),
    ("fitted", {}, "public", "rejected"),
    ("fitted", {"private": False}, "public", "public"),
]
OTHER_CASES = [
    ("fitted", {}, "private", "private"),
    ("fitted", {"private": False}, None, "public"),
    ("tuned", {}, None, "private"),
    ("tuned", {}, "public", "rejected"),
    ("unfitted", {}, "public", "public"),
    ("unfitted", {"private": True}, "public", "rejected"),
]


def test_user_data_reaches_a_public_repository_only_on_request(model_dir, tmp_path):
    cases = [(method, *case) for method in ("push", "save", "pipeline", "pipeline-save") for case in FITTED_CASES]
    cases += [("push", *case) for case in OTHER_CASES]
    cases = {f"team/{case[0]}-{index}": case for index, case in enumerate(cases)}
    with mock_hub_server() as hub:
        hub.private = {repo_id: case[3] == "private" for repo_id, case in cases.items() if case[3]}
        stdin = json.dumps({repo_id: case[:3] for repo_id, case in cases.items()})
        environment = build_environment(hub, tmp_path / "home")
        output = python(
            "-c", PROGRAM, model_dir, EXAMPLES / "support.jsonl", input=stdin, env=environment, cwd=tmp_path
        )
    actual = {repo_id: "private" if hub.private[repo_id] else "public" for repo_id in hub.commits}
    assert not actual.keys() & json.loads(output)
    assert actual | dict.fromkeys(json.loads(output), "rejected") == {key: case[4] for key, case in cases.items()}
