"""Which other files a script or a notebook needs, as far as its text says."""

import fnmatch
import posixpath
import re
from urllib.parse import unquote

_IMPORT = re.compile(r"(?m)(?:\bfrom +[\w.]+|^|[;:]|%\w+)[ \t]*\bimport\b(?: *\([^)]*|[^\n#]*)")
_STRING = re.compile(r"""(["'])([^"'\n]{1,200})\1""")
_BLANK = re.compile(r"\{[^{}]*\}|%\d*[sd]")  # in an f-string or a template
_LISTS_FOLDERS = re.compile(r"\b(listdir|scandir|walk|iterdir|i?r?glob|join|Path|ImageFolder)\(")
_PICTURE = re.compile(r"""\]\(<?([^)>"\n]{1,200})|\bsrc=["']([^"'\n]{1,200})""")


class Needs:
    def __init__(self, name: str, code: str, markdown: str = "") -> None:
        self.home = name[: name.rfind("/") + 1]
        self.code = code = re.sub(r"(?m)^\s*#.*", "", code)
        strings = [text for _, text in _STRING.findall(code)]
        self.modules = set(re.findall(r"\w+", " ".join(_IMPORT.findall(code))))
        if "import_module" in code or "__import__" in code:
            self.modules.update(re.findall(r"\w+", " ".join(strings)))
        self.folders = set(re.findall(r"""["'](?:\.\.?/)*([^"'/\\\n]+)[/\\]""", code))
        if _LISTS_FOLDERS.search(code):
            self.folders.update(text.removeprefix("./") for text in strings)
        patterns = {_BLANK.sub("*", text).removeprefix("./") for text in strings}
        # A pattern must say something of the name: f"{x}" and f"{name}.{kind}" do not.
        self.patterns = [one for one in patterns if re.fullmatch(r"\S*\*\S*\.\w+", one)]
        self.pictures = {
            posixpath.normpath(self.home + unquote((link or source).strip()))
            for link, source in _PICTURE.findall(markdown)
        }

    def includes(self, name: str) -> bool:
        near = name.removeprefix(self.home)
        steps = near.split("/")
        return (
            name in self.pictures
            or (name.endswith(".py") and self._imports(steps))
            or (len(steps) > 1 and steps[0] in self.folders)
            or ("." in steps[-1] and self._spells_out(steps))
            or any(_matches(near, pattern) for pattern in self.patterns)
        )

    def _imports(self, steps: list[str]) -> bool:
        """As a module, in a package, or from a folder that the code puts on `sys.path`."""
        *folders, module = (step.removesuffix(".py") for step in steps)
        is_on_path = "sys.path" in self.code and all(folder in self.code for folder in folders)
        is_reached = is_on_path or "from .." in self.code
        return [*folders, module][0] in self.modules or (module in self.modules and is_reached)

    def _spells_out(self, steps: list[str]) -> bool:
        """Whether the code has the file's name, and that of each folder above it."""
        return all(step in self.code for step in steps) and bool(
            re.search(rf"(?<![\w.-]){re.escape(steps[-1])}(?![\w.-])", self.code)
        )


def _matches(name: str, pattern: str) -> bool:
    is_as_deep = "**" in pattern or name.count("/") == pattern.count("/")
    return is_as_deep and fnmatch.fnmatchcase(name, pattern)
