import pytest

from oracles.formats import read_tables
from tests.oracles.formats.helpers import summary

TREES = "1d4: 1 Ash / 2 Elm / 3 Oak / 4 Yew"


@pytest.mark.parametrize(
    "mark",
    [
        "Jane Roe (Order #1234567)",
        "Zoë O'Roe-Díaz, Jr. (order #98765)",
        "(Order #1234567)",
        "Jane Roe - Order 1234567",
        "Licensed to Jane Roe <jane@example.com>",
        "Prepared exclusively for Jane Roe Transaction: 40412",
        "shop.example #1234567, Jane Roe <jane@example.com>, May 5, 2024",
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "d4 Trees\n1 Ash\n2 Elm\n{0}\n3 Oak\n4 Yew\n{0}",
        "{0}\r\nd4 Trees\r\nAsh\r\nElm\r\n{0}\r\nOak\r\nYew",
        "d4\tTrees\n1\tAsh\n2\tElm\n {0} \n3\tOak\n4\tYew",
    ],
)
def test_a_watermark_is_left_out_and_named_once(text, mark):
    reading = read_tables(text.format(mark))
    assert [(table.name, summary(table)) for table in reading.tables] == [("Trees", TREES)]
    assert reading.warnings == [f"Left out “{mark}”, which looks like a shop's watermark."]


@pytest.mark.parametrize(
    "results",
    [
        ["Sold to slavers", "Licensed to kill", "Execute Order 66", "Mail from root@example.com"],
        ["Rope (Order #10001)", "Salt (Order #10002)", "Tar (Order #10003)", "Oil"],
    ],
)
def test_results_that_only_resemble_one_stay(results):
    reading = read_tables("\n".join(["d4 Post", *results]))
    assert ([row.text for row in reading.tables[0].rows], reading.warnings) == (results, [])


def test_a_watermark_that_shares_a_rows_line_is_pointed_out():
    reading = read_tables("d2 Trees\n1 Ash Jane Roe (Order #1234567)\n2 Elm")
    assert reading.tables[0].rows[0].text == "Ash Jane Roe (Order #1234567)"
    assert "“(Order #1234567)” looks like a shop's watermark" in reading.warnings[0]


@pytest.mark.parametrize("page_end", ["47", "Page 47", "THE SUNKEN ABBEY"])
def test_any_other_line_that_joins_a_row_across_a_page_break_is_pointed_out(page_end):
    reading = read_tables(f"d4 Trees\n1 Ash\n2 Elm\n{page_end}\nJane Roe\n3 Oak, old\nand hollow\n4 Yew")
    assert [each for each in reading.warnings if "joined" in each] == [
        "“Trees”: “Jane Roe” was joined to row 2 across a page's end. Check it."
    ]
