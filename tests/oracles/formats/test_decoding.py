import random

import pytest

from oracles.formats import MAX_FILE_BYTES, MAX_ROWS, Unreadable, faults, read_tables
from oracles.formats.archives import open_zip
from oracles.formats.decoding import decode
from oracles.formats.documents import load_json, load_yaml
from tests.oracles.formats.helpers import only, zipped

WESTERN = "1 Café crème\n2 Größe – “naïve”\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        (WESTERN, "cp1252"),
        (WESTERN, "mac_roman"),
        ("Été à Paris, ÉCOLE, 5 €\n", "cp1252"),
        ("Żółta łódź płynie, książę śpi\n", "cp1250"),
        ("1 Старый волк выходит из леса\n2 Дождь идёт весь день\n", "cp1251"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_in_any_encoding_and_with_any_line_end(text, encoding, line_end):
    assert decode(text.replace("\n", line_end).encode(encoding)) == text


def test_a_stray_windows_byte_does_not_spoil_utf8():
    assert decode("Café crème ".encode() + b"\x96 tea") == "Café crème – tea"


def test_nul_is_dropped():
    assert decode("Ash\0\nElm") == "Ash\nElm"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"\xd0\xcf\x11\xe0\xa1", "Save it as .xlsx"),
        (random.Random(1).randbytes(5_000), "binary"),
        (bytes(5_000), "binary"),
        (b"PK\x03\x04 torn", "damaged"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (zipped({"word/document.xml": ""}), "paste the table"),
        (b"[" * 100_000 + b'"a"', "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_table_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_tables(content)


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(Unreadable, match="20 MB"):
        read_tables(b"a" * (MAX_FILE_BYTES + 1))


@pytest.mark.parametrize("line", ["Tree {0}", "{0}. Tree", "{0},Tree"])
def test_a_table_may_have_rows_up_to_the_limit(line):
    lines = [line.format(number) for number in range(1, MAX_ROWS + 2)]
    table = only("\n".join(lines[:-1]))

    assert (table.dice, len(table.rows), faults(table)) == ("1d20000", MAX_ROWS, [])
    with pytest.raises(Unreadable, match="20,000"):
        read_tables("\n".join(lines))


def test_a_zip_is_refused_by_its_unpacked_size():
    content = zipped({"big.txt": "a" * 2_000})

    assert open_zip(content, max_unpacked=2_000).read("big.txt") == b"a" * 2_000
    with pytest.raises(Unreadable, match="unpacks to"):
        open_zip(content, max_unpacked=1_999)


def test_a_zip_that_understates_its_size_is_damaged():
    content = zipped({"big.txt": "a" * 2_000}).replace(
        (2_000).to_bytes(4, "little"), (9).to_bytes(4, "little")
    )

    with pytest.raises(Unreadable, match="damaged"):
        open_zip(content, max_unpacked=100).read("big.txt")


@pytest.mark.parametrize("load", [load_json, load_yaml])
def test_nesting_is_limited(load):
    assert load("[[[1]]]", max_depth=3)
    with pytest.raises(Unreadable, match="3 levels"):
        load("[[[[1]]]]", max_depth=3)


def test_yaml_aliases_are_refused():
    with pytest.raises(Unreadable, match="aliases"):
        load_yaml("a: &a [1]\nb: [*a, *a]")
