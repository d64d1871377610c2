import pytest

from oracles.formats import read_tables
from tests.oracles.formats.helpers import only, summaries, summary


@pytest.mark.parametrize(
    "text",
    [
        "| d2 | Tree |\n|---|---|\n| 1 | Ash |\n| 2 | Elm |",
        "d2 | Tree\n:-: | --\n1 | Ash\n2 | Elm",
        "| **D2** | Tree |\n| **1** | **Ash** |\n| **2** | _Elm_ |",
        "| | |\n|-|-|\n| **d2** | **Tree** |\n| 1 | Ash |\n| 2 | Elm |",
        "| 1 | Ash |\n|---|---|\n| 2 | Elm |",
        "| Tree |\n|---|\n| Ash |\n| Elm |\n^trees",
        "|dice:1d2|Tree|\n|-|-|\n|1|Ash|\n|2|Elm| ^trees",
        "|dice:1d2|Tree|\n|-|-|\n|1|Ash|\n|2|Elm|\n| ^trees | |",
        "| d2 | Tree |\n\n|---|---|\n\n| 1 | Ash |\n\n| 2 | Elm |",
        "> [!note]- Trees\n> | d2 | Tree |\n> |---|---|\n> | 1 | Ash |\n> | 2 | Elm |",
        "Each deals 1d6 damage.\n\n| Roll | Tree |\n|-|-|\n| 1 | [[Woods/Ash]] |\n| 2 | [[Ulmus\\|Elm]] |",
        "# Trees\n\nSome prose.\n\n* [Ash](https://example.org/a_(b))\n* Elm\n\n^trees",
        "# Trees (d2)\n1. Ash\n1. Elm",
        "# Trees\nAsh\nElm",
        "Trees\n=====\n\n- [ ] Ash\n- [x] Elm",
        "---\ntags: [trees\ntitle: Wood\n---\n%% a note %%\n- Ash\n- Elm",
        "# How\n1. Roll.\n2. Read.\n\n# Trees\n|d2|Tree|\n|-|-|\n|1|Ash|\n|2|Elm|"
        "\n\n|Size|Cost|\n|-|-|\n|Big|Dear|",
        "<table><tr><th>d2<th>Tree<tr><td>1</td><td><b>Ash</b></td></tr><tr><td>2<td>Elm</table>",
    ],
)
def test_a_table_is_found_among_the_rest_of_a_note(text):
    assert summary(only(text, "note.md")) == "1d2: 1 Ash / 2 Elm"


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("`dice: 2d6 + 1` wolves", "{{2d6+1}} wolves"),
        ("`dice: [[Wood#^late]]`", "{{Birds}}"),
        ("`dice: [[Wood^late]]\\|nodice`", "{{Birds}}"),
        ("`dice: [](Wood.md#^late)\\|Song`", "{{Birds|Song}}"),
        ("`dice: 2[[Other#^far-away]]`", "{{far-away}}, {{far-away}}"),
        ("[Action](datasworn:oracle_rollable:classic/core/action)", "{{Action}}"),
        ("[Face Death](move:classic/suffer/face_death)", "Face Death"),
        ("{wood/birds}", "{{birds}}"),
        ("Left \\| right<br>Up &amp; down", "Left | right\nUp & down"),
        ("2 * 3 * snake_case_name", "2 * 3 * snake_case_name"),
    ],
)
def test_a_cell_is_put_into_our_own_notation(cell, expected):
    note = f"|d1|First|\n|-|-|\n|1|{cell}|\n\n## Birds\n|d1|Song|\n|-|-|\n|1|Trill|\n\n^late"

    assert read_tables(note).tables[0].rows[0].text == expected


def test_a_range_for_each_digit_may_cover_rolls_apart():
    note = "|dice: 1d6;1d6|Result|\n|-|-|\n|1-4;1-6|Ash|\n|5-6;1-2|Elm|\n|5-6;3-6|Oak|"

    assert summary(only(note)) == "d66: 11-46 Ash / 51-52 Elm / 53-56 Oak / 61-62 Elm / 63-66 Oak"


def test_each_heading_names_its_list():
    assert summaries("## Trees\n- Ash ^3\n- Elm ^1\n\n## Birds\n- Jay\n  - blue\n- Owl") == {
        "Trees": "1d4: 1-3 Ash / 4 Elm",
        "Birds": "1d2: 1 Jay (blue) / 2 Owl",
    }


def test_tables_that_share_a_heading_get_names_of_their_own():
    table = "|d1|Result|\n|-|-|\n|1|Ash|\n"

    assert list(summaries(f"# Wood\n**Trees**\n{table}\n{table}^shrubs\n\n{table}\n{table}")) == [
        "Trees",
        "shrubs",
        "Wood",
        "Wood 2",
    ]


def test_front_matter_gives_the_name_and_credit():
    table = only("---\nname: Trees\nauthors: [Ann, Bo]\nlicense: CC0\n---\n|d1|Result|\n|-|-|\n|1|Ash|")

    assert (table.name, table.credit, table.licence) == ("Trees", "Ann, Bo", "CC0")
