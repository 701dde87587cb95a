"""What a source calls a student, such as `folder/ann`, before the roster has its say."""

import hashlib
import re

from grader.course.roster import id_key

FOLDER = "folder"
EARLIER = "earlier"  # the source of what version 1 recorded, which did not note it


def earlier_origin(label: str, name: str) -> str:
    """The same whichever way round a source writes the name."""
    letters = "".join(sorted(re.findall(r"[^\W_]", name.casefold())))
    return f"{EARLIER}/{label}/{hashlib.sha256(ascii(letters).encode()).hexdigest()[:8]}"


def unlisted_student(origin: str) -> str:
    """Who an origin is while the roster does not say. Staff name folders as they name students."""
    source, _, label = origin.partition("/")
    return id_key(label) if source == FOLDER else origin
