"""What Obsidian adds to Markdown reads as it did there, in a single journal too."""

import pytest

from campaigns.exchange.foreign import links
from tests.campaigns.exchange.files import parsed, told


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            "[[People/Ines Roe|Nes]] at [[Weir#The gate]], [[Tally#^a1]].",
            ["[[Ines Roe|Nes]] at [[Weir]], [[Tally]]."],
        ),
        (
            "See [[#The gate]], [[Session 2]] and [the weir](Places/Old%20Weir.md).",
            ["See The gate, Session 2 and [[Old Weir|the weir]]."],
        ),
        ("| a | [[Ines Roe\\|Nes]] |", ["| a | [[Ines Roe\\|Nes]] |"]),
        (
            "![[weir map.png|300]] ![](https://example.org/a.png)",
            ["*(Picture: weir map.png)* ![](https://example.org/a.png)"],
        ),
        (
            "> [!warning]- Ice\n> It is thin.\n\n> [!tip]\n> Go round.",
            ["> **Ice**\n> It is thin.", "> **Tip**\n> Go round."],
        ),
        (
            "==Thin== ice, and `a ==b== c`. ^ice\n\n^alone\n\n==All of it==",
            ["**Thin** ice, and `a ==b== c`.", "**All of it**"],
        ),
        (
            "Salt.^[From the pans.] ![Weir|90x60](https://example.org/a.png)",
            ["Salt.[From the pans.] ![Weir](https://example.org/a.png)"],
        ),
        (
            "[The shop](www.example.org) and [mine](/diary/).",
            ["[The shop](www.example.org) and [mine](/diary/)."],
        ),
        ("> [!info] Odo\n> > [!gm]-\n> > A spy.\n> A cook.", ["> **Odo**\n> A cook.", "? A spy."]),
        (
            "> [!spoiler]- Who\n> Odo did it,\nwith a pole.\n- Rope",
            ["? Who\nOdo did it,\nwith a pole.", "- Rope"],
        ),
        (
            "> [!note]- **GM only:**\n> A spy.\n\n> [!note] Secret door\n> Shut.",
            ["? **GM only:**\nA spy.", "> **Secret door**\n> Shut."],
        ),
        (
            "````ad-quote\ntitle: Odo\ncollapse: open\nAsk [[Ines]].\n```ad-secret\nShe lies.\n```\n````",
            ["> **Odo**\n> Ask [[Ines]].\n>\n>", "? She lies."],
        ),
        ("---\n\nHe said “go.”\n---\nWe went.\n\n***\n", ["He said “go.”", "---", "We went."]),
        ('<span style="color: red">Blood</span><br>and <b>bone</b> <3', ["Blood\nand **bone** <3"]),
        (
            "A.\n```dataview\nLIST\n```\nB `$= dv.x()`.\n```\n[[x]] %%y%%\n```",
            ["A.", "B .", "```\n[[x]] %%y%%\n```"],
        ),
        (
            "Soup %%poisoned%% is served<!-- cold -->.\nI eat.\n\nI sleep.",
            ["Soup is served.\nI eat.", "? poisoned", "? cold", "I sleep."],
        ),
        (
            "I knock %%he is\n\n## dead\n\nby now%% twice.\n\nDusk.",
            ["I knock twice.", "? he is", "? ## dead", "? by now", "Dusk."],
        ),
        (
            "A `%%` sign.\n\n> [!secret] Plan\n> Burn it.\n\nB.\n\n%% never\n\nclosed",
            ["A `%%` sign.", "? Plan\nBurn it.", "B.", "? never", "? closed"],
        ),
        (
            "## Scene 1: Arrival %%late%%\nA.\n## Loot\n---\n## Scene 2\nB.",
            ["# Arrival", "? late", "A.", "# ", "B."],
        ),
        ("## Part one\n### Ash\nA.\n## Session 2\n### Elm\nB.", ["# Ash", "A.", "# Elm", "B."]),
        ("## Ash\n\nS1\n\nA.\n\n## Elm\nB.", ["# Ash", "S1", "A.", "# Elm", "B."]),
        (
            "### S1 *Ash*\nSoup %%bad%% for [[A/Ines|her]].\n\n? Hot?\n-> No\n",
            ["# Ash", "Soup for [[Ines|her]].", "? bad"],
        ),
    ],
)
def test_a_journal_reads_as_it_did_in_obsidian(written, read):
    assert told(parsed(written)) == read


def test_a_link_makes_a_name_that_its_entry_mentions():
    found = parsed(
        "# [[Ash 02 - The Kiln]]\n## With [[Ines]]\n[[Places/Weir]], [[Ines]], [[ines]], [[1d6]], [[S2]]."
    )

    assert found["campaign"][0]["title"] == "Ash 02 - The Kiln"
    assert {each["name"]: each["kind"] for each in found["elements"]} == {
        "Ines": "character",
        "Weir": "place",
    }
    named = [(each["entry"], found["elements"][each["element"] - 1]["name"]) for each in found["mentions"]]
    assert named == [(1, "Ines"), (2, "Weir"), (2, "Ines")]


def test_what_is_not_read_is_named(monkeypatch):
    monkeypatch.setattr(links, "MAX_NEW_NAMES", 1)

    found = parsed("## Loot\n## Ash\n![[song.mp3]] [[Ines]] [[Odo]]\n```dataviewjs\nx\n```")

    assert all(f"“{name}”" in found["remarks"] for name in ("Loot", "song.mp3", "dataviewjs", "Odo"))
    assert told(found) == ["# Ash", "*(File: song.mp3)* [[Ines]] Odo"]


@pytest.mark.parametrize("opening", ["## Gate\n", "### S1 *Gate*\n? Shut? -> No\n\n"], ids=["journal", "log"])
def test_secret_headings_and_labels_hide_in_a_single_file_too(opening):
    found = parsed(f"{opening}Rain.\n**Secret:** hush\n\n#### GM only\nhush\n\nhush\n### S2 *Yard*\nDusk.")

    assert [line for line in told(found) if line[0] not in "?#"] == ["Rain.", "Dusk."]
    assert "".join(told(found)).count("hush") == 3
    assert "“Secret”, “GM only”" in found["remarks"]


@pytest.mark.parametrize(
    "written",
    [
        "**Secrets:**\n- hush\n- hush\n",
        "**GM only**\n\nhush\nhush\n",
        "- Secret: hush\n\t- hush",
        "- Secrets:\n  - hush\n  - hush",
        "hush, hush #spoiler",
        "## Storyteller’s notes\nhush\n\nhush\n## Yard",
        "## Why hush (secret)\nhush\n## Yard",
        "## Why hush #plot/secret\nhush\n## Yard",
        "GM: hush, hush",
        "> [!secret]\n> hush #secret\n> hush\n",
    ],
)
def test_a_mark_hides_all_that_stands_under_it_and_no_more(written):
    lines = told(parsed(f"## Gate\nThe keeper notes #secretary.\n\n{written}\nDusk."))

    assert [line for line in lines if line[0] not in "?#"] == ["The keeper notes #secretary.", "Dusk."]
    assert "".join(line for line in lines if line[0] == "?").count("hush") == 2


def test_the_gm_is_a_speaker_where_a_player_speaks_too():
    found = parsed("**GM:** It rains.\n\n**Me:** I wait.\n\nMe: I go.\n\nGM note: hush")

    assert told(found) == ["**GM:** It rains.", "**Me:** I wait.", "Me: I go.", "? GM note: hush"]


def test_a_line_that_says_who_plays_makes_no_speaker_of_the_gm():
    assert told(parsed("It rains.\n\nPlayer: Sam\n\nPC: Mara\n\nGM: hush"))[-1] == "? GM: hush"


def test_pasted_spaces_and_loose_accents_read_like_plain_ones():
    found = parsed("Cafe\u0301.\n\n**GM\xa0only\xa0:**\xa0hush")

    assert told(found) == ["Caf\xe9.", "? **GM\xa0only\xa0:**\xa0hush"]
