"""Reads from the text of code what it relies on outside Python: commands, files, the disk."""

import re
from collections.abc import Iterator, Mapping

_COMMAND = re.compile(
    r"""(?mx) ^[ \t]* !+ [ \t]* (?P<line> \w.* | \./.*)
    | ^[^#\n]*? \bsystem\( [rf]? ['"]? (?P<call> [^'")\n]*)
    | ^(?:\#[ ])? (?P<cell> %%(?:bash|sh|script|cmd)\b)
    | run_cell_magic\( ['"] (?P<exported> bash|sh|script|cmd)['"]"""
)
_CHANGES_NO_FILE = re.compile(
    r"(sudo )?(python3? -m )?(pip3?|conda|apt|apt-get|jupyter)\b"
    r"|(ls|dir|pwd|cd|cat|head|tail|wc|echo|which|clear|cls|pause|mkdir"
    r"|nvidia-smi|python3? -+[vV]\w*)\b[^>&;|]*$"
)
# These only add files, and a file that is asked for by name is missed anyway.
_ONLY_ADDS = re.compile(r"(wget|curl|gdown|kaggle|git clone|unzip|tar)\b")
_LISTS_FILES = re.compile(r"glob\(|listdir\(|scandir\(|iterdir\(|walk\(")
_READS_FILES = re.compile(r"open\(|read_\w+\(|load\w*\(|from\w*(txt|file)\(|connect\(")
_WRITES_FILES = re.compile(
    r"""open\(.*['"]([wax][bt+]*|r[bt]?\+b?)['"]|\.to_?(csv|file|json|excel|pickle|parquet)\("""
    r"|write|save|dump\(|tempfile|sqlite|shelve|shutil|memmap|mkdir|makedirs|extract"
)


def skipped_commands(sources: Mapping[str, str]) -> Iterator[tuple[str, int, str]]:
    """The label, the line and the text of each shell command that might have changed a file."""
    for label, source in sources.items():
        if any(sign in source for sign in ("!", "system(", "%%", "run_cell_magic")):
            for found in _COMMAND.finditer(source):
                command = found[found.lastgroup or 0].strip()
                if command and not _CHANGES_NO_FILE.match(command):
                    line = source.count("\n", 0, found.start()) + 1
                    yield label, line, command


def may_need(command: str, code: str) -> bool:
    if _LISTS_FILES.search(code):
        return True
    return not _ONLY_ADDS.match(command) and bool(command in code or _READS_FILES.search(code))


def writes_files(code: str) -> bool:
    return bool(_WRITES_FILES.search(code))


def imported_modules(code: str) -> set[str]:
    return set(re.findall(r"(?m)^[ \t]*(?:lazy[ \t]+)?(?:import|from)[ \t]+(\w+)", code))


def named_files(code: str) -> set[str]:
    return set(re.findall(r"""['"]([^'"{}\n]{1,200}\.[A-Za-z]\w{0,6})['"]""", code))
