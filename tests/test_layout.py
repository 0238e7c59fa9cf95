"""The structure of the source: import direction, the files that saved models carry, and function names."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "modeling_rapl"
MAPPED_DIRECTORIES = ("cli", "datasets_scripts", "metrics", "training")
# A module imports from its own subpackage and from lower layers. "" is the flat files.
LAYERS = [[""], ["io", "hub", "metrics"], ["datasets_scripts"], ["evaluation"], ["training"], ["inference"], ["server"]]
RANKS = {name: rank for rank, names in enumerate([*LAYERS, ["cli"]]) for name in names}
MAX_VERBLESS_FRACTION = 0.15
FRAMEWORK_HOOKS = {"forward", "main", "preprocess", "postprocess", "state_dict", "_info"}
VERB_PATTERN = re.compile(
    r"""(?x)(?:re|un|de)?(?:
    accept|adapt|add|adopt|aggregate|align|analyse|annotate|append|apply|assign|attach|audit|augment|average|batch|
    build|calibrate|call|can|check|choose|classify|clean|clear|clip|close|cluster|collate|collect|combine|compare|
    complete|compute|concatenate|contains|convert|copy|count|create|crop|cross|code|delete|describe|detect|disable|
    discover|distil|distill|do|download|drop|embed|encode|ensure|escape|estimate|evaluate|expand|explain|export|extend|
    extract|fetch|fill|filter|find|fine|finish|fit|flatten|format|freeze|from|gather|generate|get|group|handle|has|hash|
    identify|index|infer|init|initialize|insert|is|iter|join|label|limit|list|load|locate|log|make|map|mark|mask|match|
    matches|measure|merge|migrate|move|name|normalize|open|pack|pad|parse|play|pool|predict|prepare|print|process|
    project|propagate|push|raise|rank|read|recognize|record|reduce|register|reject|remove|render|replace|report|
    require|reset|resolve|restore|resume|run|sample|save|scale|score|select|send|serialize|serve|set|shift|should|
    shuffle|skip|sort|split|stack|start|stop|store|stream|strip|submit|summarize|swap|to|tokenize|train|translate|trim|
    truncate|unify|update|validate|verify|wait|walk|warn|wrap|write)(?:_|$)"""
)


def list_modules():
    """Return the path of each source file by its module name within the package, as a tuple."""
    modules = {path.relative_to(PACKAGE).with_suffix("").parts: path for path in PACKAGE.rglob("*.py")}
    for name in MAPPED_DIRECTORIES:
        modules |= {path.relative_to(ROOT).with_suffix("").parts: path for path in (ROOT / name).rglob("*.py")}
    return modules


def get_subpackage(module):
    return module[0] if module[0] in RANKS else ""


def iter_imports(module, tree):
    """Yield the names within the package that `module` imports, as tuples."""
    for node in ast.walk(tree):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parent = ["modeling_rapl", *module][: -node.level] if node.level else []
            names = [[*parent, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names]
        yield from (tuple(name[1:]) for name in names if name[0] == "modeling_rapl" and name[1:])


@pytest.fixture(scope="module")
def trees():
    modules = list_modules()
    del modules["__init__",]  # the public interface imports from every layer
    return {module: ast.parse(path.read_text(encoding="utf-8")) for module, path in modules.items()}


def test_imports_run_one_way(trees):
    violations = [
        f"{'.'.join(module)} imports {'.'.join(name)}"
        for module, tree in trees.items()
        for name in iter_imports(module, tree)
        if RANKS[get_subpackage(name)] > RANKS[get_subpackage(module)]
    ]
    assert violations == []


def test_the_flat_files_are_those_that_saved_models_carry():
    from transformers.dynamic_module_utils import get_relative_import_files

    from modeling_rapl.hub.auto import MODELS

    model_files = {PACKAGE / f"{model.__module__.rpartition('.')[2]}.py" for model in MODELS.values()}
    carried_files = model_files | {*map(Path, get_relative_import_files(path)) for path in model_files}
    assert {path.name for path in PACKAGE.glob("*.py")} - {"__init__.py"} == {path.name for path in carried_files}


def test_flat_files_use_only_imports_that_saving_follows(trees):
    violations = [
        f"{module[0]}: {ast.unparse(node)}"
        for module, tree in trees.items()
        if len(module) == 1
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and re.match(r"lazy |(from|import) modeling_rapl|from \.(?!\w+ import)", ast.unparse(node))
    ]
    assert violations == []


def test_function_names_start_with_a_verb(trees):
    names = [
        node.name
        for tree in trees.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        and not node.name.endswith("__")
        and node.name not in FRAMEWORK_HOOKS
        and not any(re.search("property|setter", ast.unparse(decorator)) for decorator in node.decorator_list)
    ]
    verbless_names = sorted(name for name in names if not VERB_PATTERN.match(name.lstrip("_")))
    assert len(verbless_names) / len(names) < MAX_VERBLESS_FRACTION, verbless_names
