"""A private folder that disappears even if its owner is killed."""

import os
import subprocess
import tempfile
from pathlib import Path


class TemporaryFolder:
    """A janitor process removes it when the last holder of `lifeline`, a pipe, has gone."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        reading, self.lifeline = os.pipe()
        self._janitor = subprocess.Popen(
            ["/bin/sh", "-c", 'read -r line; exec rm -rf "$0"', self.path],
            stdin=reading,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        os.close(reading)

    def close(self) -> None:
        os.close(self.lifeline)
        self._janitor.wait()
