"""The students' routes. The token alone says whose work is meant: no URL holds an id."""

import asyncio
import hashlib
import sqlite3
import tempfile
import threading
import time
import zipfile
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import IO

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from grader.course.roster import id_key
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.handout.public import DEFAULT_UPLOAD_MB
from grader.server.commits import Committer
from grader.server.live import LiveCourse, Served, log
from grader.server.seat import SUBMISSIONS_PER_MINUTE, Refusal, Seat, Upload
from grader.server.store import Store, server_folder
from grader.server.tokens import Role, owner_of
from grader.text import shorten

UPLOAD_SECONDS = 600
REQUESTS_PER_MINUTE = 120  # of one student, besides their submissions
_IN_MEMORY = 1 << 18
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


@dataclass(frozen=True)
class _Caller:
    student: str
    name: str
    served: Served
    max_bytes: float
    per_minute: float


class _Api:
    def __init__(self, live: LiveCourse) -> None:
        self.live = live
        self.state = live.now().course.state
        self.recent: dict[str, deque[float]] = defaultdict(deque)
        self.counting = threading.Lock()
        self.committer = Committer()

    def _caller(self, request: Request) -> _Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        with Store(self.state) as store:
            student = owner_of(store, token, Role.STUDENT) if scheme.lower() == "bearer" else None
        if student is None:
            raise Refusal(401, "This token is unknown or was revoked. Ask the staff for a new one.")
        snapshot = self.live.now()
        settings = snapshot.course.settings.get("server", {})
        per_minute = settings.get("submissions_per_minute", SUBMISSIONS_PER_MINUTE)
        self._count(student, REQUESTS_PER_MINUTE + per_minute)
        listed = snapshot.roster.find(student)
        if listed is None or id_key(listed.id) != id_key(student):
            raise Refusal(403, f"{student} is not on this course's roster. Ask the staff.")
        if (served := snapshot.served.get(name := request.path_params["name"])) is None:
            raise Refusal(404, f"This server takes no assignment called {shorten(name, 60)}.")
        max_bytes = settings.get("max_upload_mb", DEFAULT_UPLOAD_MB) * (1 << 20)
        return _Caller(student, listed.name, served, max_bytes, per_minute)

    def _count(self, student: str, limit: float) -> None:
        with self.counting:
            times, now = self.recent[student], time.monotonic()
            while times and times[0] < now - 60:
                times.popleft()
            if len(times) >= limit:
                raise Refusal.too_fast(times[0] + 60 - now)
            times.append(now)

    def _seated[Answer](self, caller: _Caller, act: Callable[[Seat], Answer]) -> Answer:
        with Store(self.state) as store, Gradebook(caller.served.assignment) as book:
            terms = caller.served.terms_for(book, caller.student)
            return act(Seat(store, book, caller.student, caller.name, terms, caller.per_minute))

    def standing(self, request: Request) -> Response:
        return JSONResponse(self._seated(self._caller(request), Seat.standing), headers=_PRIVATE)

    def feedback(self, request: Request) -> Response:
        return HTMLResponse(self._seated(self._caller(request), Seat.feedback), headers=_PRIVATE)

    async def submit(self, request: Request) -> Response:
        caller = await run_in_threadpool(self._caller, request)
        folder = str(server_folder(self.state))
        with tempfile.SpooledTemporaryFile(_IN_MEMORY, dir=folder) as content:
            upload = await _receive(request, content, caller.max_bytes)
            submit = partial(Seat.submit, upload=upload, committer=self.committer)
            receipt = await run_in_threadpool(self._seated, caller, submit)
        return JSONResponse(receipt, 200 if receipt["repeated"] else 201, _PRIVATE)


async def _receive(request: Request, content: IO[bytes], max_bytes: float) -> Upload:
    too_large = Refusal(413, f"The upload is larger than {max_bytes / (1 << 20):g} MB.")
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise too_large
    digest, size = hashlib.sha256(), 0
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                if (size := size + len(chunk)) > max_bytes:
                    raise too_large
                digest.update(chunk)
                content.write(chunk)
    except TimeoutError, ClientDisconnect:
        raise Refusal(408, "The upload did not arrive whole.") from None
    arrived = datetime.now(UTC)
    # Only its end is looked at. It is opened by the queue, within the limits of intake.
    if not zipfile.is_zipfile(content):
        raise Refusal(400, "The upload is not a zip file. Send it with `grader submit`.")
    key = request.headers.get("idempotency-key", "")[:100]
    handout = request.query_params.get("handout", "")
    return Upload(content, digest.hexdigest(), size, arrived, key, handout)


def _refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, Refusal):
        log.error("A student's request failed: %s", error)
        error = Refusal(503, "The server cannot use its files at the moment. Tell the staff.")
    headers = {"Retry-After": str(error.retry_seconds)} if error.retry_seconds else {}
    headers |= {"WWW-Authenticate": "Bearer"} if error.status == 401 else {}
    return JSONResponse({"error": str(error)}, error.status, headers | _PRIVATE)


def student_app(live: LiveCourse) -> Starlette:
    api = _Api(live)
    return Starlette(
        routes=[
            Route("/assignments/{name}", api.standing),
            Route("/assignments/{name}/attempts", api.submit, methods=["POST"]),
            Route("/assignments/{name}/feedback", api.feedback),
        ],
        exception_handlers=dict.fromkeys([Refusal, GraderError, OSError, sqlite3.Error], _refuse),
    )
