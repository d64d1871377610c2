"""CSV files and workbooks, which share one reading of their cells."""

from datetime import datetime

import pytest

from oracles.formats import faults, read_tables
from tests.oracles.formats.helpers import only, summaries, summary, workbook

TREES = "1d6: 1-3 Ash / 4 Elm / 5-6 Oak"


@pytest.mark.parametrize(
    "text",
    [
        "1-3,Ash\n4,Elm\n5-6,Oak",
        "d6;Tree\n1-3;Ash\n4;Elm\n5-6;Oak",
        "sep=;\n%d6;Tree\n1-3;Ash\n4;Elm\n5-6;Oak",
        "Roll\tTree\n1-3\tAsh\n4\tElm\n5-6\tOak",
        "1-3 | Ash\n4 | Elm\n5-6 | Oak",
        "# Saved: today\n# Source: Ann\n1-3|Ash\n4|Elm\n5-6|Oak\n|\n|",
        "Wood,\nTree,Weight\n(name),(count)\nAsh,3\nElm,1\nOak,2",
        '"d6", "Tree"\n"1-3", "Ash"\n"4", "Elm"\n"5-6", "Oak"',
        'd6,Tree\n="1-3",Ash\n4.0,Elm\n\'5-6,Oak',
        "Trees,,\nSaved 2024-03-01,,\n,,\nd6,Tree,\n1-3,Ash,\n,,\n4,Elm,\n5-6,Oak,\n,,\nTotal,3,",
        "# Trees\n# by me\nd6,Tree\n1-3,Ash\n4,Elm\n5-6,Oak",
        ",,\n,d6,Tree\n,1-3,Ash\n,4,Elm\n,5-6,Oak",
        "d6,Tree\n1-3,Ash\nd6,Tree\n4,Elm\n5-6,Oak",
        "d6,Tree\n5-6,Oak\n1-3,Ash\n4,Elm",
        "d6,Tree\n1-3,Ash\n4,Elm\n--,Yew\n5-6,Oak",
        "Tree,d6\nAsh,1-3\nElm,4\nOak,5-6",
        "Ash,1-3\nElm,4\nOak,5-6",
        "Min,Max,Tree\n1,3,Ash\n4,4,Elm\n5,6,Oak",
        "1,3,Ash\n4,4,Elm\n5,6,Oak",
        "Tree,Weight\nAsh,3\nElm,1\nOak,2",
        "Tree;Chance\nAsh;0,75\nElm;0,25\nOak;0,5\nYew;0",
        "Ash,3\nElm,1\nOak,2",
        "3x,Ash\n1x,Elm\n2x,Oak",
        "Wood,Details\nTree,Weight\nAsh,3\nElm,1\nOak,2\nTotal,6",
        "```csv\n1-3,Ash\n４,Elm\n5-6,Oak\n```",
        "d6,Tree\n1-3,Ash\n4E+00,Elm\n5-6,Oak",
        "Weight,Tree\n3,Ash\n1,Elm\n2,Oak",
        "d6|Tree\n3|Ash\n4|Elm\n6|Oak",
        "d6,Tree,d6,Tree\n1-3,Ash,5-6,Oak\n4,Elm,,",
        "d6,1-3,4,5-6\nTree,Ash,Elm,Oak",
    ],
)
def test_a_table_reads_alike_in_any_layout(text):
    assert summary(only(text, "trees.csv")) == TREES


@pytest.mark.parametrize(
    "dates",
    [
        ("03-Jan", "12-Apr", "13-20"),
        ("1-Mar", "4-Dec", "13-20"),
        ("Jan-03", "Apr 12", "13-20"),
        ("01. Mär", "04. Dez", "13-20"),
        ("01-mars", "04-déc.", "13-20"),
        ("01.мар", "04.дек", "13-20"),
        ("1月3日", "4月12日", "13-20"),
        ("1/3/2024", "4/12/2024", "13-20"),
        ("01.03.24", "04.12.24", "13-20"),
        ("2024-03-01 00:00:00", "2024-12-04 00:00:00", "13-20"),
        ("45294", "45394", "13-20"),
    ],
)
def test_ranges_that_became_dates_are_restored(dates):
    reading = read_tables("d20;Tree\n{};Ash\n{};Elm\n{};Oak".format(*dates))

    assert summary(reading.tables[0]) == "1d20: 1-3 Ash / 4-12 Elm / 13-20 Oak"
    assert "dates" in reading.warnings[0]


def test_a_range_that_became_a_month_and_year_is_restored():
    rows = [[datetime(2024, 10, 1), "Ash"], [datetime(1950, 11, 1), "Elm"], ["51-100", "Oak"]]

    assert summary(only(workbook({"Trees": rows}))) == "1d100: 1-10 Ash / 11-50 Elm / 51-100 Oak"
    assert summary(only("Jan-50,Ash\n51-100,Oak")) == "1d100: 1-50 Ash / 51-100 Oak"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('1,"Ash, ""grey""\nand tall"\n2,Elm', '1d2: 1 Ash, "grey"\nand tall / 2 Elm'),
        ("1,Cold, wet fog\n2,Sun\n3,Rain", "1d3: 1 Cold, wet fog / 2 Sun / 3 Rain"),
        ('1|"Halt!" he cries\n2|A 6" nail', '1d2: 1 "Halt!" he cries / 2 A 6" nail'),
        ("1|{{Trees|Bark}}\n2|Elm", "1d2: 1 {{Trees|Bark}} / 2 Elm"),
        ("1;Ash, grey;Tall\n2;;Short", "1d2: 1 Ash, grey — Tall / 2 Short"),
        ('Result\nAsh\n"Elm, old"', "1d2: 1 Ash / 2 Elm, old"),
        ("Item,Price\nRope,5\nLamp,12", "1d2: 1 Rope — 5 / 2 Lamp — 12"),
        (
            "Ada,Smith\nBo,Cook\nCy,Monk\nDi,Spy",
            "1d4: 1 Ada — Smith / 2 Bo — Cook / 3 Cy — Monk / 4 Di — Spy",
        ),
        ("d3,Days,Road\n1,1,Good\n2,2,Fair\n3,3,Bad", "1d3: 1 1 — Good / 2 2 — Fair / 3 3 — Bad"),
        ("d2,Tree\n1,An ash\n,by a ford\n2,Elm", "1d2: 1 An ash by a ford / 2 Elm"),
        ("1\tAda\tA smith who\nworks late\n2\tBo\tCook", "1d2: 1 Ada — A smith who works late / 2 Bo — Cook"),
        ("Chance,Sky\n75%,Sun\n25%,Rain", "1d100: 1-75 Sun / 76-100 Rain"),
        (",1,2\n1,Ash,Elm\n2,Oak,Yew", "1d2*10+1d2: 11 Ash / 12 Elm / 21 Oak / 22 Yew"),
    ],
)
def test_results_stay_whole(text, expected):
    assert summary(only(text, "table.csv")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "d2,Trees\n1,Ash\n2,Elm\n\nd2,Birds\n1,Jay\n2,Owl",
        "Trees,\nRoll,Result\n1,Ash\n2,Elm\n,\nBirds,\nRoll,Result\n1,Jay\n2,Owl",
        "Trees,,,Birds,\nd2,Result,,d2,Result\n1,Ash,,1,Jay\n2,Elm,,2,Owl",
        "d2,Trees,d2,Birds\n1,Ash,1,Jay\n2,Elm,2,Owl",
    ],
)
def test_tables_above_or_beside_each_other_are_told_apart(text):
    assert summaries(text) == {"Trees": "1d2: 1 Ash / 2 Elm", "Birds": "1d2: 1 Jay / 2 Owl"}


def test_columns_of_different_lengths_are_lists_of_their_own():
    assert summaries("Name,Trade\nAda,Smith\nBo,Cook\nCy,") == {
        "Name": "1d3: 1 Ada / 2 Bo / 3 Cy",
        "Trade": "1d2: 1 Smith / 2 Cook",
    }


def test_each_column_of_rolls_makes_a_table():
    assert summaries("Day,Night,Beast\n1-4,1,Deer\n5-6,--,Boar\n--,2-6,Wolf") == {
        "Day": "1d6: 1-4 Deer / 5-6 Boar",
        "Night": "1d6: 1 Deer / 2-6 Wolf",
    }


def test_result_columns_can_be_split_into_tables():
    assert summaries("d2,Name,Trade\n1,Ada,Smith\n2,Bo,Cook", "Folk.csv", split_columns=True) == {
        "Folk: Name": "1d2: 1 Ada / 2 Bo",
        "Folk: Trade": "1d2: 1 Smith / 2 Cook",
    }


def test_a_guessed_reading_is_named_and_can_be_corrected():
    text = "2|No\n6|Maybe\n20|Yes"
    reading = read_tables(text)

    assert (reading.format, reading.first_column) == ("csv", "tops")
    assert summary(only(text, first_column="weights")) == "1d28: 1-2 No / 3-8 Maybe / 9-28 Yes"
    assert "no row for 3-5, 7-19" in faults(only(text, first_column="rolls"))[0]


def test_each_sheet_is_read_under_its_title_rows():
    trees = [
        ["Northern trees"],
        ["Credit: Ann Author"],
        [],
        ["d6", "Tree"],
        ["1-3", "Ash"],
        [4, "Elm"],
        ["5-6", "Oak"],
    ]
    content = workbook(
        {"Sheet1": trees, "Birds": [["Jay"], ["Owl"]], "Empty": [], "Notes": [["Made in May"], ["Ask Ann"]]}
    )
    first, second = read_tables(content, "Wood.xlsx").tables

    assert (first.name, first.credit, first.collection) == ("Northern trees", "Ann Author", "Wood")
    assert summary(first) == TREES
    assert (second.name, summary(second)) == ("Birds", "1d2: 1 Jay / 2 Owl")


def test_merged_cells_belong_to_every_row_they_span():
    rows = [["Trees"], ["d3", "Tree"], [1, "Ash"], [2], [3, "An oak"], [None, "by a ford"]]
    table = only(workbook({"Sheet1": rows}, merged=["A1:B1", "B3:B4", "A5:A6"]))

    assert (table.name, summary(table)) == ("Trees", "1d3: 1 Ash / 2 Ash / 3 An oak by a ford")
