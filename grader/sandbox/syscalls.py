"""The system calls that student code may make, as a seccomp program. All others fail."""

import contextlib
import errno
import os
import tempfile
from typing import Any

from grader.errors import SandboxError

# Calls on the process's own memory, clocks, signals and open files, and path calls that the
# file confinement governs. Absent on purpose: networking, signals to others, exec, hard links,
# and changes of mode, owner, times or attributes, which Landlock does not see.
_ALWAYS = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek close
    dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate sendfile fadvise64 flock
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir rename renameat unlink unlinkat rmdir symlink symlinkat
    brk mmap mremap munmap mprotect madvise msync
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait rt_sigsuspend sigaltstack
    restart_syscall alarm setitimer getitimer pause
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom getsockname shutdown
    getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp getrlimit
    uname sysinfo getrandom wait4 exit exit_group
""".split()  # noqa: SIM905

_CLONE_THREAD, _CLONE_FILES = 0x10000, 0x400
_CLOSE_RANGE_UNSHARE = 2
_RLIMIT_CPU, _RLIMIT_RTTIME = 0, 15
_CLONE_NAMESPACES = 0x7E020000
_AF_UNIX, _SOCK_STREAM = 1, 1
_FICLONE = 0x40049409
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, three kinds of lock, F_DUPFD_CLOEXEC. With
# F_SETOWN, a file could be made to signal another process.
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 6, 7, 1030)
# libseccomp 2.4 may not know these names. Calls this new have one number on x86 and on Arm.
_NEW_CALLS = {"clone3": 435, "close_range": 436, "faccessat2": 439}


def compile_filter() -> bytes:
    try:
        import termios

        import pyseccomp as seccomp
    except (ImportError, OSError, RuntimeError) as error:
        raise SandboxError(f"libseccomp is missing ({error}); install libseccomp2.") from error

    def add_rule(action: int, name: str, *tests: Any) -> None:
        number = seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)
        try:
            rules.add_rule(action, _NEW_CALLS.get(name, -1) if number == -1 else number, *tests)
        except OSError as error:
            raise SandboxError(
                f"This host's libseccomp cannot filter the system call {name} ({error.strerror}). "
                "Install libseccomp 2.4 or later."
            ) from error

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    # A search tree loads in a third of the time of a list. libseccomp has it from 2.5 on.
    with contextlib.suppress(OSError):
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)

    def allow(name: str, *conditions: tuple[int, int, int]) -> None:
        """Allow a call when each (argument, mask, value) holds."""
        tests = [seccomp.Arg(i, seccomp.MASKED_EQ, mask, value) for i, mask, value in conditions]
        add_rule(seccomp.ALLOW, name, *tests)

    word = 0xFFFFFFFF
    for name in _ALWAYS:
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before ABI 3, Landlock lets a read-only open truncate the file.
        allow(name, (flags, os.O_TRUNC, 0))
        allow(name, (flags, os.O_ACCMODE, os.O_WRONLY))
        allow(name, (flags, os.O_ACCMODE, os.O_RDWR))
    # A folder that its owner cannot read would hide files from the disk count.
    allow("mkdir", (1, 0o700, 0o700))
    allow("mkdirat", (2, 0o700, 0o700))
    allow("umask", (0, 0o700, 0))
    for command in _FCNTL_COMMANDS:
        allow("fcntl", (1, word, command))
    for request in ("TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX"):
        allow("ioctl", (1, word, getattr(termios, request)))
    allow("close_range", (2, _CLOSE_RANGE_UNSHARE, 0))
    # Its own limits, which it lacks the privilege to raise. One on CPU time could only be read:
    # setting it would have the kernel kill the child, which looks like a fault of the host.
    allow("prlimit64", (0, word, 0), (2, word << 32 | word, 0))
    for kind in range(_RLIMIT_CPU + 1, _RLIMIT_RTTIME):
        allow("prlimit64", (0, word, 0), (1, word, kind))
    allow("socketpair", (0, word, _AF_UNIX), (1, 0xF, _SOCK_STREAM))  # asyncio wakes itself
    thread = _CLONE_THREAD | _CLONE_FILES  # the disk count sees one table of open files
    allow("clone", (0, thread | _CLONE_NAMESPACES, thread))
    # The C library falls back from clone3, whose flags a filter cannot read, only on ENOSYS.
    add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # `Path.copy` tries these first, and copies in the ordinary way only after such an answer.
    add_rule(seccomp.ERRNO(errno.EXDEV), "ioctl", seccomp.Arg(1, seccomp.MASKED_EQ, word, _FICLONE))
    add_rule(seccomp.ERRNO(errno.EXDEV), "copy_file_range")
    too_many = seccomp.ERRNO(errno.EAGAIN)
    add_rule(too_many, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    add_rule(too_many, "fork")
    add_rule(too_many, "vfork")
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()
