"""A real `grader serve` on loopback, which can be killed and started again."""

import csv
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

GRADER = (sys.executable, "-m", "grader")


class Server:
    def __init__(self, course: Path, *options: str, grader: tuple[str, ...] = GRADER) -> None:
        self.course = course
        self.command = [*grader, "serve", *options]
        self.log = course / "server.log"
        self.port = 0
        self.start()

    def start(self) -> None:
        """Return once it listens: on a free port at first, and then on the same."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.course,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout is not None
        link = re.search(r"(\S+:(\d+))/staff/login\?token=(\w+)", self.process.stdout.readline())
        if link is None:
            self.kill()
            raise RuntimeError(f"The server did not start: {self.log.read_text()}")
        self.url, self.port, self.staff_token = link[1], int(link[2]), link[3]

    def kill(self) -> None:
        with self.process:
            self.process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()


def issue_tokens(course: Path, *names: str, grader: tuple[str, ...] = GRADER) -> dict[str, str]:
    text = subprocess.run(
        [*grader, "tokens", "issue", *names], cwd=course, capture_output=True, text=True, check=True
    ).stdout
    return {row["id"]: row["token"] for row in csv.DictReader(text.splitlines())}


def wait_for[Found](
    look: Callable[[], Found | None], seconds: float = 300, pause: float = 0.1
) -> Found:
    give_up = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Still nothing after {seconds} seconds.")
        time.sleep(pause)
    return found
