"""The pipes between the grader and its pytest process."""

import pickle
from os import read  # by name, as a test may patch `os`
from typing import IO, Any

_dumps, _loads = pickle.dumps, pickle.loads


class Channel:
    """It reads no further than one message, since a process and its forks take turns on it."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.incoming, self.outgoing = incoming, outgoing

    def put(self, *message: Any) -> None:
        """It goes with the next one that is sent."""
        body = _dumps(message)
        self.outgoing.write(len(body).to_bytes(8) + body)

    def send(self, *message: Any) -> None:
        self.put(*message)
        self.outgoing.flush()

    def receive(self) -> Any:
        return _loads(self._read(int.from_bytes(self._read(8))))

    def _read(self, size: int) -> bytes:
        chunks = []
        while size:
            if not (chunk := read(self.incoming.fileno(), min(size, 1 << 20))):
                raise EOFError
            chunks.append(chunk)
            size -= len(chunk)
        return b"".join(chunks)
