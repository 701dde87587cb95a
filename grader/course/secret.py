"""The course secret, from which hidden cases and variants are drawn."""

import hashlib
import hmac
import json
import secrets
from pathlib import Path

from grader.course.releases import RELEASES
from grader.errors import CourseError
from grader.intake.unpack import HANDOUT
from grader.spec import STATE
from grader.text import decode

SECRET = "reference_solutions/secret.txt"

# Of the secret that is committed in the grader's own repository, which anyone can read.
_PUBLIC_SHA256 = "62c763e6be9f8ab6584c9426d2e3c8913d44376fd918c165140681cf56a1e810"
# Begins a secret that may have taken the place of a lost one, and so explains no earlier handout.
_REPLACEMENT = "replacement-"


def write_secret(root: Path, prefix: str = "") -> None:
    (root / SECRET).write_bytes(prefix.encode() + new_secret() + b"\n")


def load_secret(root: Path, may_create: bool = True, for_grading: bool = False) -> bytes:
    if not (root / SECRET).exists():
        if not may_create:
            raise CourseError(
                f"{SECRET} is missing, so the students' numbers cannot be drawn again. Restore "
                "it. If nothing was handed out yet, `grader verify` makes a new one."
            )
        if not (root / SECRET).parent.is_dir():
            raise CourseError(f"{root} has no reference_solutions folder.")
        may_be_lost = (for_grading or _has_been_used(root)) and _has_variants(root)
        write_secret(root, _REPLACEMENT if may_be_lost else "")
    return _read(root, SECRET)


def is_public(secret: bytes) -> bool:
    return hashlib.sha256(secret).hexdigest() == _PUBLIC_SHA256


def is_replacement(secret: bytes) -> bool:
    return secret.startswith(_REPLACEMENT.encode())


def own_secret_file(assignment: str) -> str:
    """Where an assignment has the secret that it uses if the course's is public."""
    return f"{RELEASES}/{assignment}/secret.txt"


def load_own_secret(root: Path, assignment: str) -> bytes | None:
    name = own_secret_file(assignment)
    return _read(root, name) if (root / name).exists() else None


def new_secret() -> bytes:
    return secrets.token_hex(32).encode()


def save_own_secret(root: Path, assignment: str, secret: bytes) -> None:
    path = root / own_secret_file(assignment)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(secret + b"\n")


def derive(secret: bytes, *purpose: str | int) -> int:
    """A 256-bit number that is the same on every machine, and says nothing about the secret."""
    return int.from_bytes(hmac.digest(secret, json.dumps(purpose).encode(), "sha256"))


def _read(root: Path, name: str) -> bytes:
    if not (secret := decode((root / name).read_bytes()).strip()):
        raise CourseError(f"{name} is empty. Restore it, or delete it to get a new one.")
    return secret.encode()


def _has_variants(root: Path) -> bool:
    return any("variants:" in decode(path.read_bytes()) for path in root.glob("exercises/*.yaml"))


def _has_been_used(root: Path) -> bool:
    return (root / STATE).exists() or any(root.glob(f"*/*/{HANDOUT}"))
