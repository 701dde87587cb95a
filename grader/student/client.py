"""Talks to the course server."""

import hashlib
import random
import secrets
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from grader.errors import GraderError
from grader.handout.address import check_address
from grader.handout.public import PUBLIC_FILE
from grader.messages import Message, Words, sentences
from grader.text import shorten

PATIENCE_SECONDS = 45
_TRY_AGAIN = (502, 503, 504)


class Refused(GraderError):
    def __init__(self, status: int, message: Words) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """`on_retry` is called once, when the server first fails to answer."""

    def __init__(
        self,
        server: str,
        assignment: str,
        on_retry: Callable[[], object] = lambda: None,
        language: str = "en",
    ) -> None:
        check_address(server, PUBLIC_FILE)
        self.server = server
        self.base = f"{server}/api/assignments/{quote(assignment, safe='')}"
        self.on_retry = on_retry
        self.language = language
        self.http = httpx.Client(
            transport=_transport(server),
            timeout=httpx.Timeout(60, connect=10),
            follow_redirects=False,
            headers={"Accept-Language": language.replace("_", "-")},
        )

    def submit(self, token: str, archive: bytes, handout: str, work: str = "") -> dict[str, Any]:
        """`handout` is the id of the student that the handout was made for, if any.

        `work` is equal for archives that are the same work, though their bytes may differ.
        """
        key = f"{secrets.token_hex(16)}/{work}" if work else secrets.token_hex(16)
        headers = {"Idempotency-Key": key, "Content-Type": "application/zip"}
        receipt = self._json(
            self._send("POST", "/attempts", token, headers, archive, {"handout": handout})
        )
        if receipt.get("received", receipt.get("digest")) != hashlib.sha256(archive).hexdigest():
            raise GraderError(
                Message(
                    "{server} did not confirm the file that was sent. Try again.",
                    server=self.server,
                )
            )
        return receipt

    def standing(self, token: str) -> dict[str, Any]:
        return self._json(self._send("GET", "", token, {}))

    def feedback(self, token: str) -> bytes:
        return self._send("GET", "/feedback", token, {}).content

    def _send(
        self,
        method: str,
        path: str,
        token: str,
        headers: dict[str, str],
        content: bytes | None = None,
        query: dict[str, str] | None = None,
    ) -> httpx.Response:
        """Repeating a request is safe: the server knows it again by its key and its digest."""
        headers = headers | {"Authorization": f"Bearer {token}"}
        give_up, pause = time.monotonic() + PATIENCE_SECONDS, 0.0
        while True:
            try:
                response = self.http.request(
                    method, self.base + path, content=content, headers=headers, params=query
                )
                if response.status_code not in _TRY_AGAIN:
                    break
                cause, is_lasting = _complaint(response), False
            except (httpx.TransportError, SOCKSError) as error:
                is_lasting = "CERTIFICATE" in str(error)
                cause = _advice(error, is_lasting)
            if is_lasting or time.monotonic() > give_up:
                silent = Message("No answer from {server}.", server=self.server)
                raise GraderError(sentences(silent, cause))
            if not pause:
                self.on_retry()
            pause = min(1.5 * pause or 0.2, 2)
            time.sleep(pause * random.uniform(0.5, 1.5))  # a class must not retry as one
        if not response.is_success:
            raise Refused(response.status_code, _complaint(response))
        return response

    def _json(self, response: httpx.Response) -> dict[str, Any]:
        try:
            return dict(response.json())
        except ValueError, TypeError:
            raise GraderError(
                Message("{server} does not answer like a course server.", server=self.server)
            ) from None

    def close(self) -> None:
        self.http.close()


def _transport(server: str) -> httpx.HTTPTransport:
    """Left to itself, httpx sets up every proxy in the environment, and fails on an unused one."""
    parts = urlsplit(server)
    if parts.scheme != "https":  # a proxy would carry a plain request off this machine
        return httpx.HTTPTransport(verify=False)  # it has no use for the certificates
    proxies = getproxies()
    kind = "https" if proxies.get("https") else "all"
    if not (proxy := proxies.get(kind)) or proxy_bypass(parts.netloc):
        return httpx.HTTPTransport()
    scheme, _, address = proxy.rpartition("://")
    scheme = {"": "http", "socks": "socks5"}.get(scheme, scheme)  # GNOME writes socks://
    try:
        return httpx.HTTPTransport(proxy=f"{scheme}://{address}")
    except ValueError, httpx.InvalidURL:
        raise GraderError(
            Message(
                "{variable} is not the address of an HTTP or SOCKS5 proxy. Correct it or unset it.",
                variable=f"{kind.upper()}_PROXY",
            )
        ) from None


def _advice(error: Exception, is_untrusted: bool) -> Words:
    if is_untrusted:
        advice = Message("This computer does not trust its certificate. Tell the staff.")
    else:
        advice = Message("Check your connection, and try again.")
    return sentences(advice, f"(`{shorten(str(error)) or type(error).__name__}`)")


def _complaint(response: httpx.Response) -> Words:
    try:
        return shorten(response.json()["error"], 600)
    except ValueError, TypeError, LookupError:  # the reply of a proxy, not of the server
        return Message("The server answered with HTTP status {code}.", code=response.status_code)
