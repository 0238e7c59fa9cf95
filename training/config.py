"""Recipes: YAML files of training options, merged with command-line overrides and validated."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

import pydantic
from accelerate.tracking import get_available_trackers
from accelerate.utils import LoggerType
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from modeling_rapl.document import InputError

RECIPES = Path(__file__).parent / "recipes"


def at_least_one(default: int) -> Any:
    """Declare a dataclass field that must be >= 1. Other numeric fields must be >= 0."""
    return field(default=default, metadata={"ge": 1})


def fraction(default: float) -> Any:
    """Declare a dataclass field that must be between 0 and 1."""
    return field(default=default, metadata={"le": 1})


@dataclass
class Recipe:
    """One stage of training. docs/training.md documents each key."""

    task: str
    output: str
    encoder: str = ""
    start_from: str = ""
    architecture: str = "rapl"
    model: dict[str, Any] = field(default_factory=dict)
    encoder_settings: dict[str, Any] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    data_dir: str = ""
    steps: int = 1000
    epochs: float = 0.0
    accumulation: int = at_least_one(1)
    learning_rate: float = 1e-5
    head_learning_rate: float = 1e-5
    weight_decay: float = 0.0
    warmup: float = fraction(0.04)
    clip: float = 1.0
    mixed_precision: Literal["no", "bf16", "fp16", "auto"] = "no"
    validate_every: int = at_least_one(500)
    save_every: int = at_least_one(100)
    trackers: list[str] = field(default_factory=list)
    seed: int = field(default=0, metadata={"lt": 2**32})

    def __post_init__(self) -> None:
        for name in self.trackers:
            if name not in LoggerType:
                raise InputError(f"Unknown tracker {name!r} in `trackers`. Use: {', '.join(LoggerType.list())}.")
            if name != "all" and name not in map(str, get_available_trackers()):
                raise InputError(f"The tracker {name!r} is not installed. Install it, or remove it from `trackers`.")


def _coerce_string(value: Any) -> Any:
    """Undo YAML's parsing of `no` as False, and of a numeric name as a number."""
    return "no" if value is False else str(value) if type(value) in (int, float) else value


def _coerce_list(value: Any) -> Any:
    return [] if value == "" else [value] if isinstance(value, str | int) else value


def _coerce_mapping(value: Any) -> Any:
    return {} if value == "" else value


_String = Annotated[str, pydantic.BeforeValidator(_coerce_string)]
_VALIDATED_TYPES: dict[Any, Any] = {
    str: _String,
    list[str]: Annotated[list[_String], pydantic.BeforeValidator(_coerce_list)],
    dict[str, Any]: Annotated[dict[str, Any], pydantic.BeforeValidator(_coerce_mapping)],
    dict[str, int]: Annotated[dict[str, pydantic.NonNegativeInt], pydantic.BeforeValidator(_coerce_mapping)],
}


def _get_validated_type(config_field: Field[Any]) -> Any:
    if config_field.type in (int, float):
        number_type = int if config_field.type is int else pydantic.FiniteFloat
        return Annotated[number_type, pydantic.Field(**{"ge": 0, **config_field.metadata})]
    if getattr(config_field.type, "__origin__", None) is Literal:
        return Annotated[config_field.type, pydantic.BeforeValidator(_coerce_string)]
    return _VALIDATED_TYPES.get(config_field.type, config_field.type)


def check_keys(keys: Collection[str], valid_keys: Collection[str], prefix: str = "") -> None:
    """Reject misspelled keys.

    Args:
        keys: The keys of one section of a recipe.
        valid_keys: The keys that this section accepts.
        prefix: The section's name in error messages, such as "data.".

    Raises:
        InputError: A key is not in `valid_keys`.
    """
    for key in keys:
        if key not in valid_keys:
            raise InputError(f"Unknown key `{prefix}{key}`. Valid keys: {', '.join(valid_keys)}.")


def parse_config[Config](config_class: type[Config], values: Mapping[str, Any], prefix: str = "") -> Config:
    """Validate one section of a recipe against a dataclass.

    Args:
        config_class: A dataclass. The metadata of its numeric fields are pydantic constraints, such as `ge`.
        values: The section's keys and values.
        prefix: The section's name in error messages, such as "data.".

    Returns:
        An instance of `config_class`.

    Raises:
        InputError: A key is unknown, or a value has the wrong type or is out of range.
    """
    field_types = {item.name: _get_validated_type(item) for item in fields(config_class)}  # type: ignore[arg-type]
    check_keys(values, field_types, prefix)
    schema = TypedDict("schema", field_types, total=False)  # type: ignore[misc]
    try:
        return config_class(**pydantic.TypeAdapter(schema).validate_python(dict(values), strict=True))
    except pydantic.ValidationError as error:
        detail = error.errors()[0]
        key, requirement = ".".join(map(str, detail["loc"])), detail["msg"].replace("Input should", "must")
        raise InputError(f"`{prefix}{key}` {requirement}, got {detail['input']!r}.") from None


def load_stages(name: str, overrides: Sequence[str] = ()) -> list[Recipe]:
    """Load a recipe and apply command-line overrides.

    Args:
        name: The path of a YAML file, or the name of a bundled recipe.
        overrides: Arguments such as `steps=10`, `--steps 10` or `stages.pairs.steps=10`. An override that names no
            stage applies to all stages.

    Returns:
        One `Recipe` per stage. Each later stage starts from the best model of the previous one. The `data` and
        `model` sections depend on the training method, so `validation.validate_stages` validates them.

    Raises:
        InputError: The recipe does not exist or is malformed, or a top-level value is invalid.
    """
    path = Path(name) if Path(name).is_file() else RECIPES / f"{Path(name).name.removesuffix('.yaml')}.yaml"
    file_config: dict[str, Any] = {"output": f"runs/{path.stem}"} | _read_recipe(path, name)
    override_config = _merge_configs(*_parse_overrides(overrides))
    stage_configs = file_config.pop("stages", None) or {"": {}}
    stage_overrides = override_config.pop("stages", None) or {}
    check_keys(stage_overrides, [stage for stage in stage_configs if stage], "stages.")
    recipes: list[Recipe] = []
    for stage, stage_config in stage_configs.items():
        config = _merge_configs(file_config, stage_config, override_config, stage_overrides.get(stage, {}))
        if "task" not in config:
            raise InputError(f"{name} has no `task`. Add a line such as `task: episodes`.")
        recipe = parse_config(Recipe, config)
        recipe.output = str(Path(recipe.output, str(stage)))
        if recipes:
            recipe.start_from = str(Path(recipes[-1].output, "best"))
        recipes.append(recipe)
    return recipes


def _read_recipe(path: Path, name: str, extended_by: tuple[Path, ...] = ()) -> dict[str, Any]:
    if not path.is_file():
        bundled_names = ", ".join(sorted(recipe.stem for recipe in RECIPES.glob("*.yaml")))
        raise InputError(f"Unknown recipe {name!r}. Pass a YAML file, or one of: {bundled_names}.")
    if path.resolve() in extended_by:
        raise InputError(f"{path}: `extends` forms a cycle.")
    with _convert_parse_errors(str(path)), path.open("rb") as stream:
        config = _normalize_layer(OmegaConf.to_container(OmegaConf.load(stream), throw_on_missing=True), str(path))
    if base_name := config.pop("extends", None):
        sibling = path.parent / str(base_name)
        base_path = sibling if sibling.is_file() else RECIPES / f"{base_name}.yaml"
        return _merge_configs(_read_recipe(base_path, base_name, (*extended_by, path.resolve())), config)
    return config


def _parse_overrides(argv: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Yield one nested mapping for each `steps=10`, `--steps 10` or `--model.nota-mix=0`."""
    remaining = iter(argv)
    for argument in remaining:
        key, separator, inline_value = argument.partition("=")
        value = inline_value if separator else next(remaining, None) if argument.startswith("-") else None
        if value is None:
            raise InputError(f"Write the override {argument!r} as name=value, such as steps=100.")
        key = "output" if key == "-o" else key.lstrip("-").replace("-", "_")
        with _convert_parse_errors(f"The override {argument!r}"):
            layer = OmegaConf.to_container(OmegaConf.from_dotlist([f"{key}={value or "''"}"]), throw_on_missing=True)
        yield _normalize_layer(layer, argument)


def _normalize_layer(layer: Any, origin: str) -> dict[str, Any]:
    """Check the structure, and let `steps` reset `epochs`: both set the length of a run, and the later one applies."""
    if not isinstance(layer, dict) or not isinstance(layer.get("stages") or {}, dict):
        raise InputError(f"{origin}: a recipe, its `stages` and each stage must be mappings, such as `steps: 1000`.")
    if layer.get("stages"):
        layer["stages"] = {name: _normalize_layer(stage, origin) for name, stage in layer["stages"].items()}
    return {"epochs": 0} | layer if "steps" in layer else layer


def _merge_configs(*layers: dict[str, Any]) -> Any:
    with _convert_parse_errors("The recipe"):
        return OmegaConf.to_container(OmegaConf.merge({}, *layers))


@contextmanager
def _convert_parse_errors(origin: str) -> Iterator[None]:
    try:
        yield
    except (YAMLError, OmegaConfBaseException, OSError, TypeError) as error:
        raise InputError(f"{origin} is invalid: {' '.join(str(error).split())}") from None
