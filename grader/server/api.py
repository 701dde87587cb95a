"""The students' routes. The token alone says whose work is meant: no URL holds an id."""

import asyncio
import hashlib
import re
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

from grader.course.live import LiveCourse, LoadedAssignment, log
from grader.course.roster import Roster, Student, id_key
from grader.errors import GraderError
from grader.gradebook.assignments import present_name
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import DatabaseError
from grader.gradebook.database import open_database
from grader.gradebook.following import follow_course
from grader.gradebook.received import server_folder
from grader.gradebook.tokens import Role, owner_of
from grader.handout.public import DEFAULT_UPLOAD_MB
from grader.messages import Message, show, words_of
from grader.server.commits import Committer
from grader.server.student_view import SUBMISSIONS_PER_MINUTE, Arrival, Refusal, StudentView
from grader.text import shorten

UPLOAD_SECONDS = 600
REQUESTS_PER_MINUTE = 120  # of one student, besides their submissions
_KEYS_KEPT = 20  # of each student
_IN_MEMORY = 1 << 18
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


@dataclass(frozen=True)
class _Caller:
    student: Student
    roster: Roster
    loaded: LoadedAssignment
    max_bytes: float
    per_minute: float


class _Api:
    def __init__(self, live: LiveCourse, only: str | None) -> None:
        self.live, self.only = live, only
        self.state = live.now().course.state
        self.recent: dict[str, deque[float]] = defaultdict(deque)
        self.first_tries: dict[str, dict[str, datetime]] = defaultdict(dict)
        self.counting = threading.Lock()
        self.committer = Committer()

    def _caller(self, request: Request) -> _Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        now, name = self.live.now(), request.path_params["name"]
        with open_database(self.state) as db:
            student = owner_of(db, token, Role.STUDENT) if scheme.lower() == "bearer" else None
            if name not in now.assignments:  # handouts that are out still bear the old name
                name = present_name(db, name)
        if student is None:
            unknown = Message("This token is unknown or was revoked. Ask the staff for a new one.")
            raise Refusal(401, unknown)
        settings = now.course.settings.get("server", {})
        per_minute = settings.get("submissions_per_minute", SUBMISSIONS_PER_MINUTE)
        self._count(student, REQUESTS_PER_MINUTE + per_minute)
        listed = now.roster.find(student)
        if listed is None or id_key(listed.id) != id_key(student):
            unlisted = Message("{id} is not on this course's roster. Ask the staff.", id=student)
            raise Refusal(403, unlisted)
        if (loaded := now.assignments.get(name)) is None or self.only not in (None, name):
            name = shorten(name, 60)
            raise Refusal(404, Message("This server takes no assignment called {name}.", name=name))
        request.state.language = listed.language or loaded.assignment.language
        max_bytes = settings.get("max_upload_mb", DEFAULT_UPLOAD_MB) * (1 << 20)
        return _Caller(listed, now.roster, loaded, max_bytes, per_minute)

    def _count(self, student: str, limit: float) -> None:
        with self.counting:
            times, now = self.recent[student], time.monotonic()
            while times and times[0] < now - 60:
                times.popleft()
            if len(times) >= limit:
                raise Refusal.too_fast(times[0] + 60 - now)
            times.append(now)

    def _first_try(self, student: str, key: str, now: datetime) -> datetime:
        """A retry keeps its place before work that the student sent in the meantime."""
        tries = self.first_tries[student]
        if len(tries) > _KEYS_KEPT:
            del tries[next(iter(tries))]
        return tries.setdefault(key, now) if key else now

    def _as[Answer](
        self, request: Request, caller: _Caller, act: Callable[[StudentView], Answer]
    ) -> Answer:
        with Gradebook(caller.loaded.assignment, caller.roster) as book:
            try:
                follow_course(book)
            except GraderError as error:  # a damaged file of decisions must not stop submissions
                log.warning("%s", error)
            language = _language(request)
            return act(
                StudentView(book, caller.loaded, caller.student, language, caller.per_minute)
            )

    def standing(self, request: Request) -> Response:
        standing = self._as(request, self._caller(request), StudentView.standing)
        return JSONResponse(standing, headers=_PRIVATE)

    def feedback(self, request: Request) -> Response:
        page = self._as(request, self._caller(request), StudentView.feedback)
        return HTMLResponse(page, headers=_PRIVATE)

    async def submit(self, request: Request) -> Response:
        now, key = datetime.now(UTC), request.headers.get("idempotency-key", "")[:100]
        caller = await run_in_threadpool(self._caller, request)
        began = self._first_try(caller.student.id, key, now)
        folder = str(server_folder(self.state))
        with tempfile.SpooledTemporaryFile(_IN_MEMORY, dir=folder) as content:
            digest = await _receive(request, content, caller.max_bytes)
            handout = request.query_params.get("handout", "")
            arrival = Arrival(content, digest, began, datetime.now(UTC), key, handout)
            submit = partial(StudentView.submit, arrival=arrival, committer=self.committer)
            receipt = await run_in_threadpool(self._as, request, caller, submit)
        return JSONResponse(receipt, 200 if receipt["repeated"] else 201, _PRIVATE)


def _language(request: Request) -> str:
    """The client's, which is that of the handout; else the student's own, once they are known."""
    asked = re.match(r"[\w-]{0,20}", request.headers.get("accept-language", ""))
    return (asked and asked[0]) or getattr(request.state, "language", "en")


async def _receive(request: Request, content: IO[bytes], max_bytes: float) -> str:
    """Return its digest."""
    too_large = Refusal(413, Message("The upload is larger than {n} MB.", n=max_bytes / (1 << 20)))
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
        raise Refusal(408, Message("The upload did not arrive whole.")) from None
    # Only its end is looked at. It is opened by the queue, within the limits of intake.
    if not zipfile.is_zipfile(content):
        raise Refusal(400, Message("The upload is not a zip file. Send it with `grader submit`."))
    return digest.hexdigest()


def _refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, Refusal):
        log.error("A student's request failed: %s", error)
        error = Refusal(
            503, Message("The server cannot use its files at the moment. Tell the staff.")
        )
    headers = {"Retry-After": str(error.retry_seconds)} if error.retry_seconds else {}
    headers |= {"WWW-Authenticate": "Bearer"} if error.status == 401 else {}
    return JSONResponse(
        {"error": show(words_of(error), _language(request))}, error.status, headers | _PRIVATE
    )


def student_app(live: LiveCourse, only: str | None) -> Starlette:
    api = _Api(live, only)
    return Starlette(
        routes=[
            Route("/assignments/{name}", api.standing),
            Route("/assignments/{name}/attempts", api.submit, methods=["POST"]),
            Route("/assignments/{name}/feedback", api.feedback),
        ],
        exception_handlers=dict.fromkeys([Refusal, GraderError, OSError, DatabaseError], _refuse),
    )
