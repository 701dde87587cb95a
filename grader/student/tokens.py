"""A student's tokens, one for each server, kept with their other settings."""

import contextlib
import json
import os
from pathlib import Path

import click

VARIABLE = "GRADER_TOKEN"


def _file() -> Path:
    return Path(click.get_app_dir("grader")) / "tokens.json"


def _all_saved() -> dict[str, str]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_file().read_bytes()))
    return {}


def saved_token(server: str) -> str:
    return _all_saved().get(server, "")


def forget_tokens() -> None:
    _file().unlink(missing_ok=True)


def save_token(server: str, token: str, handout: Path) -> bool:
    """An empty token forgets the saved one. Handout folders get shared, so none is put there."""
    path = _file()
    if path.resolve().is_relative_to(handout.resolve()):
        return False
    tokens = {url: one for url, one in (_all_saved() | {server: token}).items() if one}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            json.dump(tokens, file, indent=1)
    except OSError:  # a read-only home costs only the convenience
        return False
    return True
