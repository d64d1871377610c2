from time import monotonic
from typing import Any


class Meter:
    """Progress on standard error. Quick work shows none, and a log gets a line now and then."""

    def __init__(self, label: str, stream: Any) -> None:
        self.label, self.stream = label, stream
        self._live = stream.isatty()
        self._due = monotonic() + (0.5 if self._live else 2)
        self._on_screen = False

    def __call__(self, done: int, total: int) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + (0.2 if self._live else 5)
        line = f"{self.label}… {100 * done // max(total, 1)}%"
        self.stream.write(f"\r{line}" if self._live else line, str, ending="" if self._live else "\n")
        self.stream.flush()
        self._on_screen = self._live

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *_: object) -> None:
        if self._on_screen:
            self.stream.write(f"\r{' ' * (len(self.label) + 6)}\r", str, ending="")
