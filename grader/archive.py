"""Zip files that are the same, byte for byte, whenever and wherever they are written."""

import stat
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import IO


def write_zip(
    target: Path | IO[bytes], files: Iterable[tuple[str, bytes]], executable: Collection[str] = ()
) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files:
            info = zipfile.ZipInfo(name)  # dated 1980
            info.create_system = 3  # Unix, so that the mode counts
            info.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
