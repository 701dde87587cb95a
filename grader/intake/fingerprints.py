"""Tells whether a file is still as the handout gave it."""

import hashlib
import json
from contextlib import suppress


def file_fingerprint(content: bytes) -> str:
    """The same after Git for Windows has changed the line ends."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def starter_fingerprint(starter: bytes) -> str:
    """Also the same after Jupyter has saved it again."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        cells = ("".join(cell["source"]) for cell in json.loads(starter)["cells"])
        starter = json.dumps(list(filter(None, cells))).encode()
    return file_fingerprint(starter)


def recorded_in(handout: bytes, key: str) -> dict[str, str]:
    """A handout's fingerprints, by file name. A student may have damaged it."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        return dict(json.loads(handout)[key])
    return {}
