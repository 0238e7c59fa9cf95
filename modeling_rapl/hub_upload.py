"""Creates the Hub repository for a push, with the visibility that the model's content requires."""

from huggingface_hub import HfApi

from .document import InputError


def create_repository(api: HfApi, repo_id: str, private: bool | None) -> str:
    """Create a model repository unless it exists, and verify its visibility.

    Args:
        api: The Hub client.
        repo_id: The repository's id, with or without a namespace.
        private: True requires a private repository. False and None accept any existing one.

    Returns:
        The repository's id with its namespace.

    Raises:
        InputError: If `private` is True and the repository is public.
    """
    repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
    # `create_repo` does not change the visibility of an existing repository.
    if private and not api.model_info(repo_id).private:
        raise InputError(
            f"{repo_id} is a public repository, so nothing was uploaded. A fitted or fine-tuned model reveals its "
            "documents. Push to a private repository, or publish it with `private=False` (`--public`)."
        )
    return repo_id
