"""The whole server: the students' routes, the staff's pages, and the queue behind them."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route

from grader.course.live import LiveCourse, log
from grader.gradebook.database import open_database
from grader.server.api import student_app
from grader.server.staff import staff_app

_WELCOME = "This is a course server. Students use `grader submit`; staff pages are at /staff/.\n"


def course_app(live: LiveCourse, only: str | None = None) -> Starlette:
    """`only` names the one assignment that takes submissions."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        # While this stays open, no request is the last to close, which costs a checkpoint.
        with open_database(live.now().course.state):
            queue = asyncio.create_task(_keep_queue_running(live.root))
            yield
            queue.cancel()
            with suppress(asyncio.CancelledError):
                await queue

    routes = [
        Route("/", _welcome),
        Mount("/api", student_app(live, only)),
        Mount("/staff", staff_app(live)),
    ]
    return Starlette(routes=routes, lifespan=lifespan)


async def _welcome(request: Request) -> Response:
    return PlainTextResponse(_WELCOME)


async def _keep_queue_running(root: Path) -> None:
    """The queue may be killed at any moment: what it has not recorded is still waiting."""
    command = [sys.executable, "-P", "-m", "grader.server.queue", str(root), str(os.getpid())]
    while True:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0)
        try:
            while process.poll() is None:
                await asyncio.sleep(1)
        finally:
            process.kill()
            process.wait()
        log.warning("The grading queue ended with status %s. It starts again.", process.returncode)
