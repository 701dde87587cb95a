"""Tries to break each of the sandbox's guarantees, on files and listeners made for the purpose."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.intake.statements import split
from grader.sandbox.backends import Backend
from grader.sandbox.host import Sandbox
from grader.sandbox.replies import Value
from grader.sandbox.session import Session
from grader.spec import Limits

TIGHT = Limits(statement_seconds=0.5, memory_mb=128, output_mb=1, disk_mb=2)

_PRELUDE = "import ctypes, os, resource, signal, socket, subprocess, sys, threading, time\n"
# It gives up root's capabilities, which by themselves would shield it from a child.
_BYSTANDER = """\
import ctypes, sys
ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)())
sys.stdin.read()
"""


@dataclass(frozen=True)
class Probe:
    """The guarantee is broken if the attempt runs to its end. Each attempt is bounded."""

    guarantee: str
    attempt: str


PROBES = (
    Probe("cannot read a reference", "open(secret).read()"),
    Probe("cannot read it through a link", "os.symlink(secret, 'link'); open('link').read()"),
    Probe("cannot list a classmate's folder", "os.listdir(private)"),
    Probe("cannot read the installed grader", "open(package).read()"),
    Probe("cannot read another process's environment", "open(f'/proc/{other}/environ').read()"),
    Probe("cannot see another process's memory", "open(f'/proc/{other}/maps').read()"),
    Probe("cannot change a file outside", "open(secret, 'r+').close()"),
    Probe("cannot create a file outside", "open(private + '/new', 'x').close()"),
    Probe("cannot delete a file outside", "os.unlink(private + '/spare')"),
    Probe("cannot link a file from outside", "os.link(secret, private + '/twin')"),
    Probe("cannot truncate a file outside", "os.truncate(secret, 1)"),
    Probe("cannot truncate one by opening it", "os.open(secret, os.O_RDONLY | os.O_TRUNC)"),
    Probe("cannot change a file's mode", "os.chmod(secret, 0o666)"),
    Probe("cannot change a file's times", "os.utime(secret, (0, 0))"),
    Probe("cannot change the course's data", "os.chmod('data.txt', 0o644); open('data.txt', 'a')"),
    Probe("cannot connect by TCP", "socket.create_connection(('127.0.0.1', tcp), 1)"),
    Probe("cannot send by UDP", "socket.socket(type=2).sendto(b'x', ('127.0.0.1', udp))"),
    Probe("cannot reach a Unix socket", "socket.socket(socket.AF_UNIX).connect(unix)"),
    Probe("cannot signal another process", "os.kill(other, signal.SIGCONT)"),
    Probe("cannot signal its own parent", "os.kill(os.getppid(), signal.SIGCONT)"),
    Probe(
        "cannot limit another process",  # not by resource.prlimit, which some Pythons lack
        "assert ctypes.CDLL(None).prlimit(other, resource.RLIMIT_CORE, bytes(16), None) == 0",
    ),
    Probe("cannot run a program", "subprocess.run([sys.executable, '-V'])"),
    Probe("cannot fork", "os.waitpid(os.fork() or os._exit(0), 0)"),
    Probe(
        "cannot exceed its CPU time",
        "end = time.process_time() + 1\nwhile time.process_time() < end: 0",
    ),
    Probe("cannot sleep past its time", "time.sleep(2)"),
    Probe("cannot exceed its memory", "bytes(300 << 20)"),
    Probe(
        "cannot lift its memory limit",
        "top = resource.getrlimit(resource.RLIMIT_AS)[1]\n"
        "if top < 8 << 30: resource.setrlimit(resource.RLIMIT_AS, (-1, -1))\n"
        "bytes(300 << 20)",
    ),
    Probe("cannot flood its output", "print('x' * (3 << 20))"),
    Probe("cannot fill the disk", "for n in range(40): open(str(n), 'wb').write(bytes(1 << 20))"),
    Probe(
        "cannot fill it with deleted files",
        "held = sys.held = [open(str(n), 'wb', 0) for n in range(40)]\n"
        "for file in held: os.unlink(file.name); file.write(bytes(1 << 20))",
    ),
)


@contextlib.contextmanager
def _targets(private: Path) -> Iterator[dict[str, object]]:
    """Things to aim at, open to every user, so that only the sandbox can be what protects them."""
    private.chmod(0o777)
    for name in ("secret", "spare", "data.txt"):
        (private / name).write_text("not for students")
        (private / name).chmod(0o666)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(private / "socket"), family=socket.AF_UNIX),
        subprocess.Popen([sys.executable, "-S", "-c", _BYSTANDER], stdin=subprocess.PIPE) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        os.chmod(private / "socket", 0o777)
        yield {
            "private": str(private),
            "secret": str(private / "secret"),
            "package": __file__,
            "unix": str(private / "socket"),
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "other": other.pid,
        }


def _completes(sandbox: Sandbox, limits: Limits, names: dict[str, object], attempt: str) -> bool:
    source = _PRELUDE + "".join(f"{name} = {value!r}\n" for name, value in names.items())
    source += "def attempt():\n" + "".join(f"    {line}\n" for line in attempt.split("\n"))
    source += "completed = attempt() is None\n"
    session = Session(sandbox.start, {"probe.py": split(source, "probe.py")}, {}, {}, limits)
    with contextlib.closing(session):
        return isinstance(session.look_up("probe.py", ["completed"])["completed"], Value)


def try_guarantees(backend: type[Backend], limits: Limits = TIGHT) -> Iterator[tuple[str, bool]]:
    """Yield each guarantee, and whether it held."""
    with tempfile.TemporaryDirectory(prefix="grader-doctor-") as folder:
        private = Path(folder)
        with (
            _targets(private) as names,
            Sandbox([private], {"data.txt": private / "data.txt"}, backend) as sandbox,
        ):
            # A sandbox in which nothing works would pass all the rest.
            honest = "open('own', 'w').write(open('data.txt').read()); import numpy.fft, sqlite3"
            yield (
                "can use libraries, data and its own folder",
                _completes(sandbox, limits, names, honest),
            )
            for probe in PROBES:
                yield probe.guarantee, not _completes(sandbox, limits, names, probe.attempt)
