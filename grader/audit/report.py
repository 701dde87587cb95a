"""What the audit found in one exercise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass
class Report:
    exercise: str
    faults: dict[str, str] = field(default_factory=dict)  # by subject, so variants do not repeat
    notes: dict[str, str] = field(default_factory=dict)
    tried: Counter[str] = field(default_factory=Counter)

    def fault(self, subject: str, message: str) -> None:
        self.faults.setdefault(subject, f"{subject}: {message}")

    def note(self, subject: str, message: str) -> None:
        self.notes.setdefault(subject, f"{subject}: {message}")

    def lines(self) -> Iterator[str]:
        tried = ", ".join(f"{kind}: {count}" for kind, count in self.tried.items() if count)
        yield f"{self.exercise}: {'FAILED' if self.faults else 'ok'} ({tried})"
        yield from (f"  fault  {fault}" for fault in self.faults.values())
        yield from (f"  note   {note}" for note in self.notes.values())
