"""Puts pictures inside a page, since a page travels alone."""

import base64
import html
import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from markupsafe import Markup

_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
_ADDRESS = re.compile(r'(?<=<img src=")[^":]{1,200}(?=")')


def is_picture(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _TYPES


def data_url(name: str, content: bytes) -> str:
    mimetype = _TYPES[PurePosixPath(name).suffix.lower()]
    return f"data:{mimetype};base64,{base64.b64encode(content).decode()}"


def addresses(page: str) -> list[str]:
    """Of the pictures that the HTML expects beside it."""
    return [html.unescape(address) for address in _ADDRESS.findall(page)]


def with_pictures(page: str, course: Path) -> Markup:
    """Embed the pictures that an author's text takes from the course's exercises/ folder."""

    def embedded(found: re.Match[str]) -> str:
        name = unquote(html.unescape(found[0]))
        path = course / "exercises" / name
        is_inside = not name.startswith("/") and ".." not in name.split("/")
        if is_inside and is_picture(name) and path.is_file():
            return data_url(name, path.read_bytes())
        return found[0]

    return Markup(_ADDRESS.sub(embedded, page))
