"""Loads Hub models from the local cache where that is correct, because the Hub client retries a failure for 100 s."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_url
from transformers import PreTrainedTokenizerBase

_PROBE_TIMEOUT_SECONDS = 2


def load_cached_first[Loaded](loader: Callable[..., Loaded], name: str | Path, **options: Any) -> Loaded:
    """Call `loader(name, **options)`, with `local_files_only=True` if the Hub cannot supply a newer version.

    A revision that is a commit hash is immutable, so its cached files are used without a request. A branch or tag is
    read from the cache only if one request without retries fails. Files that are not cached are downloaded.

    Args:
        loader: A function such as `AutoModel.from_pretrained`, which raises `OSError` for a missing file.
        name: A Hub id or a local directory.
        **options: Passed to `loader`. `revision`, `token` and `local_files_only` are also read here.

    Returns:
        The result of `loader`.

    Raises:
        OSError: If the files are neither cached nor downloadable.
    """
    if not (Path(name).exists() or options.get("local_files_only") or options.get("force_download")):
        revision = options.get("revision")
        if re.fullmatch(r"[0-9a-f]{40}", revision or "") or not _can_reach_hub(name, revision, options.get("token")):
            with suppress(OSError):
                return _check_loaded(loader(name, **options | {"local_files_only": True}), name)
    return _check_loaded(loader(name, **options), name)


def _can_reach_hub(name: str | Path, revision: str | None, token: str | bool | None) -> bool:
    try:
        url = hf_hub_url(str(name), "config.json", revision=revision)
        get_hf_file_metadata(url, token=token, timeout=_PROBE_TIMEOUT_SECONDS)
    except Exception:  # the client's transport and HTTP errors have no common base class
        return False
    return True


def _check_loaded[Loaded](loaded: Loaded, name: str | Path) -> Loaded:
    """With `config.json` but no vocabulary file, `AutoTokenizer` returns a tokenizer of special tokens only."""
    if isinstance(loaded, PreTrainedTokenizerBase) and len(loaded) <= len(loaded.all_special_ids):
        raise OSError(f"{name} has no tokenizer files.")
    return loaded
