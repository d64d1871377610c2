"""From untrusted bytes to text. Every refusal is an `Unreadable`."""

import codecs
import re
import unicodedata
from collections import Counter

from .draft import Unreadable

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY_KINDS = {
    b"%PDF-": "a PDF. Copy the text out of it and paste that",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or as text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF89a": "a picture",
    b"GIF87a": "a picture",
    b"\x1f\x8b": "a gzip archive. Unpack it first",
    b"PK\x03\x04": "a zip archive",
    b"SQLite format 3": "a database",
}
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_SAMPLE = 65_536
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # of text copied from a terminal
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f]")
_UNWANTED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
_LINE_END = re.compile(r"\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def decode(content: bytes | str) -> str:
    """Text with `\\n` line ends and no byte order mark or control characters, from any usual encoding."""
    text = content if isinstance(content, str) else _to_text(content)
    text = _COLOUR_CODE.sub("", text) if "\x1b" in text else text
    sample = text[:_SAMPLE].rstrip("\x00") or text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(2, len(sample) // 25):
        raise Unreadable("This is a binary file, not text.")
    return storable(text)


def storable(text: str) -> str:
    """Text that both databases can hold. JSON's escapes can bring in what `decode` would have removed."""
    return text if text.isprintable() else _UNWANTED.sub("", _LINE_END.sub("\n", text))


def _to_text(content: bytes) -> str:
    for start, kind in _BINARY_KINDS.items():
        if content.startswith(start):
            raise Unreadable(f"This is a binary file, not text: it is {kind}.")
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    # Unmarked UTF-16 shows as a zero in every other byte.
    sample = content[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 8 + 1 and min(even, odd) < max(even, odd) / 8:
        return content.decode("utf-16-le" if odd > even else "utf-16-be", errors="replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return _from_code_page(content)


def _from_code_page(content: bytes) -> str:
    escaped = content[:_SAMPLE].decode(errors="surrogateescape")
    stray = sum("\udc80" <= character <= "\udcff" for character in escaped)
    if sum(not character.isascii() for character in escaped) >= 2 * stray:
        # UTF-8 with a few bytes pasted in from Windows.
        return content.decode(errors="surrogateescape").translate(_STRAY_BYTES)
    return content.decode(_code_page(content[:_SAMPLE]), errors="replace")


def _code_page(sample: bytes) -> str:
    """Western text has too few accents for statistics: the page that spells the fewest oddities wins."""
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if in_runs > len(sample) / 5:
        from charset_normalizer import from_bytes

        pages = ["cp1251", "koi8_r", "cp1253", "cp932", "gb18030", "big5", "cp949", "cp1255", "cp1256"]
        if best := from_bytes(sample, cp_isolation=pages).best():
            return best.encoding
    pages = ["cp1252", "mac_roman", "cp1250", "cp850"]
    return min(pages, key=lambda page: _oddities(sample.decode(page, errors="replace")))


def _oddities(text: str) -> int:
    count = 0
    for (before, character, after), times in Counter(
        re.findall(r"(?s)(?=(.)([^\0-\x7f])(.))", f" {text} ")
    ).items():
        if character.isalpha():
            odd = (
                character.isupper() and not before.isspace() and (before.islower() or after.islower())
            ) or (before.isdigit() and after.isdigit() and character not in "ºª")
        elif before.isalpha() and after.isalpha():
            odd = character not in "’–—…\xad\xa0´·"
        else:
            odd = character in "\ufffd‡ˆ˜¸¨¯¤¦" or unicodedata.name(character, "").startswith(
                ("BOX", "BLOCK")
            )
        count += odd * times
    return count
