"""The files of an untrusted zip. Every refusal is an `Unreadable`."""

import io
import re
import zipfile
import zlib

from .draft import TooLarge, Unreadable, megabytes


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """The files of a zip that has passed `open_zip`. Nothing is ever written to disk."""

    def __init__(self, opened: zipfile.ZipFile) -> None:
        self._zip = opened
        self.names = [
            each.filename
            for each in opened.infolist()
            if not each.filename.endswith("/") and not re.search(r"(^|/)(__MACOSX/|\.[^./])", each.filename)
        ]

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(name) as member:
                # Asking for the declared size bounds the memory, even if the declaration lies.
                return member.read(self._zip.getinfo(name).file_size + 1)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            ValueError,
            RuntimeError,
            OSError,
        ) as error:
            raise Unreadable(f"The zip is damaged: {name} cannot be unpacked.") from error


def open_zip(content: bytes, *, max_unpacked: int, max_files: int = 10_000) -> Archive:
    try:
        opened = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError) as error:
        raise Unreadable("The zip is damaged or incomplete.") from error
    members = opened.infolist()
    if len(members) > max_files:
        raise TooLarge(f"The zip holds too many files: {len(members):,}, and the limit is {max_files:,}.")
    if (size := sum(each.file_size for each in members)) > max_unpacked:
        raise TooLarge(
            f"The zip is too large: it unpacks to {megabytes(size)}, past the limit of "
            f"{megabytes(max_unpacked)}."
        )
    if any(each.flag_bits & 1 for each in members):
        raise Unreadable("The zip is protected by a password.")
    # The other methods unpack without a bound on memory.
    if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
        raise Unreadable("The zip uses an unusual compression. Pack it again as an ordinary zip.")
    return Archive(opened)
