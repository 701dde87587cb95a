"""The IPython shell behind a notebook's magics and `display`."""

import builtins
import os
import types
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

_SHELLS = ("bash", "sh", "script", "cmd", "system", "sx", "!")


class Shell(InteractiveShell):
    def adopt(self, module: types.ModuleType) -> None:
        """Make magics read and write this module's names."""
        self.user_module = module
        self.user_ns = vars(module)

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name == "cd":  # IPython's own keeps a history, which there is no room for
            path = self.var_expand(line)  # type: ignore[no-untyped-call]
            path = path.removeprefix("-q ").strip().strip("'\"")
            return os.chdir(os.path.expanduser(path.replace("\\ ", " ") or "~"))
        if magic_name in ("reset", "reset_selective", "xdel"):
            # The answers must outlive it. Only a value that hides a built-in has to go.
            for name in self.user_ns.keys() & vars(builtins).keys():
                if not name.startswith("_") and not callable(self.user_ns[name]):
                    del self.user_ns[name]
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in _SHELLS:
            return None
        return super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "agg"

    def enable_gui(self, gui: Any = None) -> None:
        """There is no screen."""

    def system(self, cmd: str, *args: Any, **options: Any) -> None:
        """Skip a shell command: no program can start, and the code around it should go on."""


def start_shell() -> Shell:
    config = Config()
    config.HistoryManager.enabled = False
    shell = Shell.instance(config=config)
    vars(builtins)["get_ipython"] = lambda: shell
    return shell
