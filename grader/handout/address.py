"""Which server addresses may be sent a token."""

import ipaddress
from urllib.parse import urlsplit

from grader.errors import GraderError
from grader.messages import Message
from grader.text import shorten


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def check_address(url: str, where: str) -> None:
    try:
        parts = urlsplit(url)
        is_plain = parts.port != 0 and not (parts.username or parts.query or parts.fragment)
    except ValueError:
        is_plain = False
    if not is_plain or parts.scheme not in ("http", "https") or not parts.hostname:
        raise GraderError(
            Message(
                "{where}: '{url}' is not an address like https://grader.example.edu.",
                where=where,
                url=shorten(url),
            )
        )
    if parts.scheme == "http" and not is_loopback(parts.hostname):
        raise GraderError(
            Message(
                "{where}: over {url}, anyone on the network could read a student's token. "
                "The address must begin with https://.",
                where=where,
                url=shorten(url),
            )
        )
