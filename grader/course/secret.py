"""The course secret, from which hidden cases and variants are drawn."""

import hmac
import json
import secrets
from pathlib import Path

from grader.errors import CourseError
from grader.text import decode

SECRET = "reference_solutions/secret.txt"


def write_secret(root: Path) -> None:
    (root / SECRET).write_text(secrets.token_hex(32) + "\n")


def load_secret(root: Path, may_create: bool = True) -> bytes:
    path = root / SECRET
    if not path.exists():
        if not may_create:
            raise CourseError(
                f"{SECRET} is missing, so the students' numbers cannot be drawn again. Restore "
                "it. If nothing was handed out yet, `grader verify` makes a new one."
            )
        if not path.parent.is_dir():
            raise CourseError(f"{root} has no reference_solutions folder.")
        write_secret(root)
    if not (secret := decode(path.read_bytes()).strip()):
        raise CourseError(f"{SECRET} is empty. Restore it, or delete it to get a new one.")
    return secret.encode()


def derive(secret: bytes, *purpose: str | int) -> int:
    """A 256-bit number that is the same on every machine, and says nothing about the secret."""
    return int.from_bytes(hmac.digest(secret, json.dumps(purpose).encode(), "sha256"))
