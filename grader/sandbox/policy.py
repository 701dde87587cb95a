"""Which files student code may read. Every way of confining enforces this one policy."""

import mimetypes
import os
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgpack
import numpy

from grader.errors import SandboxError

DEVICES = ("/dev/null", "/dev/zero", "/dev/urandom")

_MULTIARCH = sysconfig.get_config_var("MULTIARCH") or ""
_SHARED_LIBRARIES = (
    *(f"{prefix}/lib/{_MULTIARCH}" for prefix in ("", "/usr")),
    *("/lib64", "/usr/lib64", "/usr/local/lib", f"{sys.base_prefix}/lib"),
    *(str(loader) for loader in Path("/lib").glob("ld-*.so*")),
)
TIME_ZONES = tuple(filter(None, (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)))
_SYSTEM_DATA = ("/etc/ld.so.cache", "/etc/alternatives", *TIME_ZONES, *mimetypes.knownfiles)
# An installed grader holds the shipped course, references and all.
_INSTALLED_GRADERS = ("grader", "*-packages/grader", "python3*/*-packages/grader")


@dataclass(frozen=True)
class Policy:
    import_path: tuple[str, ...]
    readable: tuple[str, ...]  # real paths of files, and of folders with all below them
    listable: tuple[str, ...]  # folders of which only some entries are readable
    aliases: dict[str, str]  # symbolic links by which the above are reached


def import_path() -> list[str]:
    """The standard library and installed packages, but no folder of the user's own code."""
    standard = sysconfig.get_path("stdlib")
    homes = {str(Path(module.__file__ or "").parents[1]) for module in (numpy, msgpack)}
    return [
        entry
        for entry in dict.fromkeys(sys.path)
        if os.path.isdir(entry)
        and (
            entry in homes
            or Path(entry).is_relative_to(standard)
            or Path(entry).name in ("site-packages", "dist-packages", "lib-dynload")
        )
    ]


def build_policy(private: Iterable[Path]) -> Policy:
    """Allow the libraries, less anything of `private` that lies among them."""
    libraries = import_path()
    named = [Path(path) for path in (*libraries, *_SHARED_LIBRARIES, *_SYSTEM_DATA)]
    named = [path for path in named if path.exists()]
    roots = {path.resolve() for path in named}
    hidden = {path.resolve() for path in private}
    hidden |= {
        found for root in roots for pattern in _INSTALLED_GRADERS for found in root.glob(pattern)
    }
    if clash := roots & hidden:
        raise SandboxError(f"{min(clash)} holds both libraries and private files; move one.")
    readable: set[Path] = set()
    listable: set[Path] = set()
    holders = {folder for secret in hidden for folder in secret.parents}

    def admit(path: Path) -> None:
        if path in hidden or path.is_symlink():
            return
        if path in holders:
            listable.add(path)
            for entry in path.iterdir():
                admit(entry)
        else:
            readable.add(path)

    for root in roots:
        admit(root)
    outermost = [path for path in readable if readable.isdisjoint(path.parents)]
    # A link grants nothing by itself, so those beside a private folder can all stay.
    links = [link for path in named for link in (path, *path.parents)]
    links += [entry for folder in listable for entry in folder.iterdir()]
    aliases = {
        str(link.parent.resolve() / link.name): str(link.resolve())
        for link in links
        if link.is_symlink() and readable.isdisjoint((link.parent.resolve() / link.name).parents)
    }
    return Policy(
        tuple(libraries),
        tuple(sorted(map(str, outermost))),
        tuple(sorted(map(str, listable))),
        aliases,
    )
