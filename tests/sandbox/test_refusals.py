"""A sandbox that cannot be set up as meant refuses, and says why."""

import pyseccomp
import pytest

from grader.errors import SandboxError
from grader.sandbox.backends import Backend, Site
from grader.sandbox.host import Sandbox
from grader.sandbox.syscalls import compile_filter
from grader.spec import Limits


@pytest.mark.parametrize(
    "setup",
    [
        {},
        {"files_confined_by": "landlock"},
        {"files_confined_by": "jail", "jail": "unused"},
        {"files_confined_by": "jail", "jail": "unused", "uid": 0},
        {"files_confined_by": "wrapper"},
        {"files_confined_by": "Landlock"},
    ],
)
def test_a_backend_whose_setup_lacks_a_key_starts_nothing(setup):
    class Forgetful(Backend):
        def new_site(self):
            site = super().new_site()
            return Site(site.scratch, site.setup | setup)

    with Sandbox([], backend=Forgetful) as sandbox, pytest.raises(SandboxError, match="not start"):
        sandbox.start(frozenset(), Limits())


def forget(monkeypatch, *names):
    resolve = pyseccomp.resolve_syscall
    monkeypatch.setattr(
        pyseccomp,
        "resolve_syscall",
        lambda arch, name: -1 if name in names else resolve(arch, name),
    )


def test_a_libseccomp_without_the_newest_names_gives_the_same_filter(monkeypatch):
    expected = compile_filter()
    forget(monkeypatch, "clone3", "close_range", "faccessat2")
    assert compile_filter() == expected


def test_one_that_is_too_old_is_named(monkeypatch):
    forget(monkeypatch, "rseq")
    with pytest.raises(SandboxError, match="libseccomp cannot filter the system call rseq"):
        compile_filter()
