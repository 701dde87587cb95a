"""Zip files in memory."""

import io
from collections.abc import Mapping

from grader.archive import write_zip


def zipped(files: Mapping[str, bytes]) -> bytes:
    write_zip(stream := io.BytesIO(), files.items())
    return stream.getvalue()
