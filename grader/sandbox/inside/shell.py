"""The IPython shell behind a notebook's magics and `display`."""

import builtins
import types
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class Shell(InteractiveShell):
    def adopt(self, module: types.ModuleType) -> None:
        """Make magics read and write this module's names."""
        self.user_module = module
        self.user_ns = vars(module)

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
