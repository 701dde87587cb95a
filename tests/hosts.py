"""Runs Python on a host that lacks features: `python hosts.py HOST -m grader ...`.

A seccomp filter hides the features, as a container runtime does.
"""

import ctypes
import errno
import os
import sys

import pyseccomp as seccomp

CLONE_NEWUSER = 0x10000000
PR_CAPBSET_DROP, CAP_SYS_PTRACE = 24, 19
NOBODY = 65534
NOT_POSSIBLE = 77

host, arguments = sys.argv[1].split("+"), sys.argv[2:]
rules = seccomp.SyscallFilter(seccomp.ALLOW)
if "no-landlock" in host:
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
if "no-namespaces" in host:
    new_user = seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER)
    rules.add_rule(seccomp.ERRNO(errno.EPERM), "clone", new_user)
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    for call in ("unshare", "mount"):
        rules.add_rule(seccomp.ERRNO(errno.EPERM), call)
    ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_SYS_PTRACE, 0, 0, 0)  # as in Docker
if "no-seccomp" in host:
    set_seccomp = seccomp.Arg(0, seccomp.EQ, 22)
    rules.add_rule(seccomp.ERRNO(errno.EINVAL), "prctl", set_seccomp)
rules.load()
python = sys.executable
if "user" in host and os.geteuid() == 0:
    root = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    packages = os.path.dirname(seccomp.__file__)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    if not os.access(python, os.X_OK):  # it is in root's home; the system's may do
        python = f"/usr/bin/python3.{sys.version_info.minor}"
    if not all(os.access(path, os.X_OK) for path in (python, root, packages)):
        sys.exit(NOT_POSSIBLE)
    os.environ.update(PYTHONPATH=f"{root}:{packages}", HOME="/nonexistent")
os.execv(python, [python, *arguments])
