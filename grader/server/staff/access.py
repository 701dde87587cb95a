"""Who may see the staff pages, and from where."""

import base64
import hashlib
import hmac
import ipaddress
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import Request

COOKIE = "grader_staff"

HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def content_policy(style: str, has_web_picture: bool) -> str:
    """`style` is the text of the page's one <style>, if it has any."""
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return (
        f"default-src 'none'; style-src 'self' 'sha256-{digest}'; script-src 'self'; "
        f"img-src data:{' https:' if has_web_picture else ''}; font-src data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


def cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, and one machine may serve several courses."""
    return f"{COOKIE}_{(request.scope.get('server') or (0, 0))[1]}"


def is_known_host(request: Request, settings: Mapping[str, Any]) -> bool:
    """DNS rebinding needs a name of the attacker's, so any address is safe, but few names are."""
    own = urlsplit(settings.get("server", {}).get("url", "")).hostname
    try:
        host = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
        return host in ("localhost", own) or bool(ipaddress.ip_address(host))
    except ValueError:
        return False


def is_same_origin(request: Request) -> bool:
    """Every current browser says where a request comes from; the form's key covers the rest."""
    return request.headers.get("sec-fetch-site", "same-origin") in ("same-origin", "none")


def form_key(token: str) -> str:
    """In every form. Another site can send the cookie along, but cannot read or derive this."""
    return hmac.digest(token.encode(errors="replace"), b"form", "sha256").hex()


def has_form_key(given: object, token: str) -> bool:
    return hmac.compare_digest(str(given).encode(errors="replace"), form_key(token).encode())
