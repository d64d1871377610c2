"""Splitting a file of any size into its sections, a record at a time."""

import json
import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from tempfile import SpooledTemporaryFile
from typing import Any

from campaigns.exchange.native.layout import FORMAT, SECTION_NAMED, VERSION
from oracles.folding import UNSTORABLE
from oracles.formats import TooLarge, Unreadable

MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
MAX_RECORD = 100 * 2**20
MAX_DEPTH = 64
CUT_OFF = "The file is cut off: its JSON ends too soon. Download or copy it again."
_SPACE = re.compile(r"\s*")
_MAYBE_UNSTORABLE = re.compile(r"\\u(0000|[dD][89a-fA-F])")


class Spool:
    """Records that wait on disk, so that sections can be read in our order and not the file's."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(2**20)  # noqa: SIM115 (`close` does)
        self._count = 0

    def extend(self, records: Iterable[Any]) -> None:
        for record in records:
            self._file.write(json.dumps(record).encode() + b"\n")
            self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return map(json.loads, self._file)

    def close(self) -> None:
        self._file.close()


def split(chunks: Iterable[str], stack: ExitStack) -> dict[str, Spool]:
    """A spool for each section, the campaign's with its one record. They last until the stack closes."""
    scanner = _Scanner(iter(chunks))
    spools: dict[str, Spool] = {}
    others: dict[str, Any] = {}
    for _ in scanner.items("{", "}"):
        key = str(scanner.value())
        scanner.expect(":")
        values = (scanner.value() for _ in (scanner.items("[", "]") if scanner.peek() == "[" else [None]))
        if key in spools:
            raise Unreadable(f"The export is damaged: it has “{key}” twice.")
        if key in SECTION_NAMED:
            spools[key] = stack.enter_context(closing(Spool()))
            spools[key].extend(values)
        else:
            others[key] = next(iter(deque(values, maxlen=1)), None)
    if scanner.peek():
        raise scanner.damage("there is more after its end")
    # First, since a newer version explains whatever else is strange.
    _check_version(others.get("version"))
    if unknown := others.keys() - {"format", "version", "$schema"}:
        raise Unreadable(f"The export has a section that version {VERSION} does not: “{min(unknown)[:40]}”.")
    if len(spools.get("campaign", ())) != 1:
        raise Unreadable("The export is damaged: it must have one “campaign”.")
    return spools


def _check_version(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise Unreadable("The export is damaged: its format version is missing, or no whole number.")
    if version > VERSION:
        raise Unreadable(
            f"This export has format version {version}, from a newer Lonefire. "
            f"This one reads up to version {VERSION}: upgrade it to import the file."
        )


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _storable(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {_storable(key): _storable(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_storable(each, depth + 1) for each in value]
    return UNSTORABLE.sub("", value) if isinstance(value, str) else value


class _Scanner:
    """Walks the outer two levels of a JSON text by hand, and leaves each value in them to `json`."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text, self._at, self._lines_passed = "", 0, 0
        self._decode = json.JSONDecoder(strict=False, parse_float=_finite, parse_constant=_finite).raw_decode

    def peek(self) -> str:
        """The next character that is not white space; none at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self.damage(f"“{mark}” is missing" if self.peek() else "")
        self._at += 1

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at the start of each item, for the caller to read it."""
        self.expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.expect(",")
        self._at += 1

    def value(self) -> Any:
        self.peek()
        try:
            value, end = self._whole_value()
            written, self._at = self._text[self._at : end], end
            deep = written.count("[") + written.count("{") > MAX_DEPTH
            return _storable(value) if deep or "\0" in written or _MAYBE_UNSTORABLE.search(written) else value
        except RecursionError:
            raise TooLarge(f"The file is nested too deeply: the limit is {MAX_DEPTH} levels.") from None
        except Unreadable:
            raise
        except ValueError:
            raise self.damage("a number is too large") from None

    def _whole_value(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # Only a fault at the very end, or an open string, may be mended by what comes next.
                if error.pos < len(self._text) - 8 and not error.msg.startswith("Unterminated"):
                    self._at = error.pos
                    raise self.damage(error.msg.removesuffix(" at").lower()) from None
                if not self._read_on():
                    raise self.damage("") from None
            else:
                if end < len(self._text) or not self._read_on():  # a number may go on
                    return value, end

    def _read_on(self) -> bool:
        if len(self._text) - self._at > MAX_RECORD:
            raise TooLarge(f"One record is too large: the limit is {MAX_RECORD // 2**20} MB.")
        chunk = next(self._chunks, "")
        if chunk:
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + chunk, 0
        return bool(chunk)

    def damage(self, cause: str) -> Unreadable:
        """With no cause, the text has run out."""
        if not cause:
            return Unreadable(CUT_OFF)
        line = self._lines_passed + self._text.count("\n", 0, self._at) + 1
        return Unreadable(f"The JSON is damaged at line {line:,}: {cause}.")
