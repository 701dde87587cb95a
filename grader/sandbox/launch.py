"""How to start an interpreter that holds nothing of the caller's."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

INSIDE = str(Path(__file__).resolve().with_name("inside"))
PYTHON = os.path.realpath(getattr(sys, "_base_executable", sys.executable))

# What the interpreter and NumPy may need in order to start at all.
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "SYSTEMROOT")

_BOOTSTRAP = """\
import importlib, sys, types
_, inside, module, argument, *sys.path[:] = sys.argv
package = sys.modules["_sandbox"] = types.ModuleType("_sandbox")
package.__path__ = [inside]
importlib.import_module("_sandbox." + module).main(int(argument))
"""


def command(module: str, argument: int, import_path: Sequence[str]) -> list[str]:
    """Run `main(argument)` of a module of `inside`. -S keeps .pth files off the path."""
    return [PYTHON, "-S", "-P", "-c", _BOOTSTRAP, INSIDE, module, str(argument), *import_path]


def environment(home: str) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    folders = ("HOME", "USERPROFILE", "TMPDIR", "MPLCONFIGDIR", "IPYTHONDIR")
    one_thread = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
    return (
        inherited
        | dict.fromkeys(folders, home)
        | dict.fromkeys(one_thread, "1")
        | {
            "PATH": "",
            "USER": "student",
            "PYTHONHASHSEED": "0",  # the order of a set must not vary between runs
            "PYTHONIOENCODING": "utf-8:backslashreplace",
            "TZ": "UTC",
            "MPLBACKEND": "agg",
            "MPL_IGNORE_SYSTEM_FONTS": "1",
            "JOBLIB_MULTIPROCESSING": "0",
            "LOKY_MAX_CPU_COUNT": "1",
            "MALLOC_ARENA_MAX": "1",  # each further arena reserves 64 MB of the memory limit
        }
    )
