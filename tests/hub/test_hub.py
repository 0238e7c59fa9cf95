import json
import os

from mock_hub import build_environment, mock_hub_server
from processes import python
from tiny import DOCUMENTS, ROOT, SUPPORT, document

from modeling_rapl import Extractor
from modeling_rapl.hub.auto import MODELS

FEW_SHOT = sorted(name for name, model in MODELS.items() if model.is_few_shot)
OTHERS_WITHOUT_THE_PACKAGE = """
import json, sys
for name in ("modeling_rapl", "datasets", "evaluate", "networkx"):
    sys.modules[name] = None
from transformers import AutoModel, pipeline

directories, sentence = json.load(sys.stdin)
results = []
for directory in directories:
    model = AutoModel.from_pretrained(directory, trust_remote_code=True)
    extract = pipeline("relation-extraction", model=directory, trust_remote_code=True)
    results.append(extract(sentence) if model.supports_extraction else model.embed([sentence]).tolist())
print(json.dumps(results))
"""
WITHOUT_THE_PACKAGE = """
import json, sys
for name in ("modeling_rapl", "datasets", "evaluate", "networkx"):
    sys.modules[name] = None
from transformers import AutoModel, AutoProcessor, pipeline

directories, support, documents = json.load(sys.stdin)
results = []
for directory in directories:
    extract = pipeline("relation-extraction", model=directory, trust_remote_code=True)
    results.append(extract(documents, support=support))
    assert extract(documents[0], support=support)["id"] == documents[0]["id"]
    assert AutoProcessor.from_pretrained(directory, trust_remote_code=True)(documents)[0].entity_count == 5

model = AutoModel.from_pretrained(directory, trust_remote_code=True)
model.push_to_hub("team/model")
pushed = pipeline("relation-extraction", model="team/model", trust_remote_code=True)
pushed.save_pretrained("again")
again = pipeline("relation-extraction", model="again", trust_remote_code=True)
print(json.dumps([results, pushed(documents), again(documents)]))
"""
REGISTRATION = """
import sys
from transformers import AutoModel

print(type(AutoModel.from_pretrained(sys.argv[1], trust_remote_code=True)).__module__.partition(".")[0])
from modeling_rapl import Extractor

print(type(AutoModel.from_pretrained(sys.argv[1])).__module__.partition(".")[0])
"""


def test_load_run_and_push_without_the_package(make_model, tmp_path):
    expected = []
    for architecture in FEW_SHOT:
        extractor = Extractor(make_model(architecture, threshold=0.0)).fit(SUPPORT)
        extractor.save_pretrained(tmp_path / architecture)
        expected.append(extractor.predict(DOCUMENTS))
    with mock_hub_server() as hub:
        environment = build_environment(hub, tmp_path / "home")
        stdin = json.dumps([[str(tmp_path / name) for name in FEW_SHOT], SUPPORT, DOCUMENTS])
        printed = python("-c", WITHOUT_THE_PACKAGE, input=stdin, env=environment, cwd=tmp_path)
    assert json.loads(printed) == [expected, expected[-1], expected[-1]]
    assert {name.rpartition(".")[2] for name in hub.files} == {"LICENSE", "json", "md", "py", "safetensors"}
    assert hub.private == {"team/model": True}
    assert (tmp_path / "again" / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    assert b'model="team/model"' in hub.files["README.md"]


def test_the_other_models_load_and_run_without_the_package(make_model, tmp_path):
    sentence, names, expected = document("[Lego] is in [Billund]."), sorted(MODELS.keys() - FEW_SHOT), []
    for name in names:
        labels = {"labels": ["a", "b"]} if hasattr(MODELS[name].config_class, "labels") else {}
        model = make_model(name, threshold=0.0, **labels)
        model.save_pretrained(tmp_path / name)
        embeds_only = not model.supports_extraction
        expected.append(model.embed([sentence]).tolist() if embeds_only else Extractor(model).predict(sentence))
        assert ("model.embed(" if embeds_only else "extract(documents)") in (tmp_path / name / "README.md").read_text()
    stdin = json.dumps([[str(tmp_path / name) for name in names], sentence])
    environment = os.environ | {"HF_HOME": str(tmp_path / "home")}
    assert json.loads(python("-c", OTHERS_WITHOUT_THE_PACKAGE, input=stdin, env=environment, cwd=tmp_path)) == expected


def test_importing_the_package_registers_its_models_even_after_remote_code(model_dir, tmp_path):
    environment = os.environ | {"HF_HOME": str(tmp_path / "home")}
    assert python("-c", REGISTRATION, model_dir, env=environment).split() == ["transformers_modules", "modeling_rapl"]


def test_export(rapl, run_cli_expecting_error, model_dir, tmp_path):
    rapl("export", "--model", model_dir, "-o", tmp_path / "copy")
    assert {file.name for file in (tmp_path / "copy").iterdir()} == {file.name for file in model_dir.iterdir()}
    assert "--push-to-hub" in run_cli_expecting_error("export")
