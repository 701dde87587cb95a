"""The irreversible steps that a child takes before it sees any student code."""

import ctypes
import os
import resource
import signal
import struct
from typing import Any

_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
_capget, _capset = _libc.capget, _libc.capset


def _check(status: int, action: str) -> None:
    if status != 0:
        raise OSError(ctypes.get_errno(), f"{action}: {os.strerror(ctypes.get_errno())}")


def die_with_parent() -> None:
    _check(_libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0), "parent-death signal")


class Confinement:
    """Prepared once by the warm parent, so that each child makes only a few system calls."""

    def __init__(self, setup: dict[str, Any]) -> None:
        # A key that is missing must stop everything, and never mean "no confinement".
        files = setup["files_confined_by"]
        if files not in ("landlock", "jail", "wrapper", "nothing"):
            raise ValueError(f"{files!r} is no way to confine files")
        self.jail: str | None = os.fspath(setup["jail"]) if files == "jail" else None
        self.uid: int = setup["uid"] if files == "jail" else 0
        self.ruleset = _landlock_ruleset(setup) if files == "landlock" else None
        bpf: bytes = setup["seccomp"]
        if (files == "jail" and not self.uid) or (files != "nothing" and not bpf):
            raise ValueError("the setup lacks a user or a system call filter")
        self.filter = ctypes.create_string_buffer(bpf, len(bpf)) if bpf else None
        if self.filter is not None:
            sock_fprog = struct.pack("HP", len(bpf) // 8, ctypes.addressof(self.filter))
            self.program = ctypes.create_string_buffer(sock_fprog)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        _check(_libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no new privileges")
        if self.jail is None:
            _drop_capabilities()

    def restrict_files(self) -> None:
        if self.jail is not None:
            os.chroot(self.jail)
            os.setgroups([])
            os.setresgid(self.uid, self.uid, self.uid)
            os.setresuid(self.uid, self.uid, self.uid)
            # The grader must see its open files, and a container's root may not trace others.
            _check(_libc.prctl(_PR_SET_DUMPABLE, 1, 0, 0, 0), "staying visible")
        if self.ruleset is not None:
            ctypes.set_errno(0)  # the binding takes any errno, however old, for a failure
            self.ruleset.apply()
        die_with_parent()  # after the change of user, which clears it

    def restrict_system_calls(self) -> None:
        if self.filter is not None:
            address = ctypes.addressof(self.program)
            _check(_libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, address, 0, 0), "seccomp")


def lower_limit(kind: int, amount: int, ceiling: int | None = None) -> None:
    """Set a resource limit, within what the host already imposes."""
    hard = resource.getrlimit(kind)[1]
    ceiling = ceiling or amount
    if hard != resource.RLIM_INFINITY:
        ceiling = min(ceiling, hard)
    resource.setrlimit(kind, (min(amount, ceiling), ceiling))


def _drop_capabilities() -> None:
    """Leave root only the power to enter folders, as its Python may be in another's home."""
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION_3, 0))
    sets = (ctypes.c_uint32 * 6)()
    _check(_capget(header, sets), "reading capabilities")
    kept = sets[0] & _CAP_DAC_READ_SEARCH
    _check(_capset(header, (ctypes.c_uint32 * 6)(kept, kept)), "dropping capabilities")


def _landlock_ruleset(setup: dict[str, Any]) -> Any:
    from landlock import FSAccess, Ruleset, plumbing

    # The binding looks these up at their first use, which would be in every child.
    plumbing.get_prctl()
    plumbing.get_restrict_self()
    ctypes.set_errno(0)
    ruleset = Ruleset()
    for path in setup["readable"]:
        listing = FSAccess.READ_DIR if os.path.isdir(path) else 0
        ruleset.allow(path, rules=FSAccess.READ_FILE | listing)
    ruleset.allow(*setup["listable"], rules=FSAccess.READ_DIR)
    ruleset.allow(*setup["devices"], rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    ruleset.allow(setup["scratch"])
    return ruleset
