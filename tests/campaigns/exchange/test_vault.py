"""A zipped vault is one campaign."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core import secret_text
from campaigns.exchange import unpacking
from campaigns.exchange.foreign.vault import links
from campaigns.memory.pictures import portrait_of
from campaigns.models import Campaign, Element
from campaigns.text import MAX_TEXT
from oracles.formats import TooLarge
from tests.campaigns.exchange import files
from tests.campaigns.exchange.files import exported, imported, parsed, png, told, zip_of

INES = """---
aliases: [Nes, The pilot]
tags: [npc]
image: "[[ines.png]]"
hp: 5/7
home: "[[Weir]]"
secret: She drowned last year
---
# Ines Roe
She steers for `=this.home`. %%Paid by [[The Reeve]].%% She hums.
"""
VAULT = {
    "Fen/.obsidian/templates.json": {"folder": "Stamps"},
    "Fen/.trash/Old.md": "Binned.",
    "__MACOSX/Fen/._Weir.md": b"\0\5\x16\7",
    "Fen/01 Sessions/Session 10.md": "# The lock\n[[Nes]] waits.\n## Loot\n## After\n![[Tolls#Boats]]",
    "Fen/01 Sessions/Session 2.md": "[[ines-roe|She]] poles to [[Weir]]. %%A trap.%%\n\n![[chart.png|Map|9]]",
    "Fen/01 Sessions/Session 11.md": "",
    "Fen/World/NPCs/ines-roe.md": INES,
    "Fen/World/NPCs/Odo.md": "",
    "Fen/World/Places/Weir.md": "![](../../Art/chart.png)\nLoud. ![[torn.png]]",
    "Fen/World/Folk of note/Tamm.md": "A smith.",
    "Fen/Lore/Tolls.md": "## Boats\nA penny. %%Two.%%\n## Carts\nFree.",
    "Fen/Lore/Plan.md": "---\nprivate: true\n---\nFlood it.",
    "Fen/Stamps/Person.md": "<% tp.file.title %>",
    "Fen/Board.canvas": "{}",
    "Fen/data.json": "{",
    "Fen/Art/ines.png": png(),
    "Fen/Art/chart.png": png("red"),
    "Fen/Art/torn.png": png()[:50],
    "Fen/Art/spare.png": png(),
}


def test_a_vault_is_sorted_into_scenes_cast_and_notes():
    found = parsed(zip_of(VAULT))

    assert found["campaign"][0]["title"] == "Fen"
    assert [re.sub("picture:.{16}", "", line) for line in told(found)] == [
        "# Session 2",
        "[[Ines Roe|She]] poles to [[Weir]].",
        "? A trap.",
        "![Map]()",
        "# Session 10: The lock",
        "[[Nes]] waits.",
        "## After",
        "> **Boats**\n>\n> A penny.",
    ]
    ines, odo, weir, reeve = found["elements"]
    assert (ines["name"], ines["aliases"], ines["stats"]) == (
        "Ines Roe",
        ["Nes", "The pilot"],
        [("HP", "5/7")],
    )
    assert secret_text.split(ines["notes"]) == (
        "- Home: [[Weir]]\n\nShe steers for [[Weir]]. She hums.",
        "Paid by [[The Reeve]].\n\n- Secret: She drowned last year",
    )
    assert (odo["name"], weir["kind"], reeve["name"]) == ("Odo", "place", "The Reeve")
    assert [each["element"] for each in found["pictures"]] == [ines["id"], weir["id"], None]
    assert {note["title"]: note["secret"] for note in found["notes"]} == {
        "Plan": True,
        "Tolls": False,
        "Tamm": False,
    }
    named = {"Session 11", "Person", "Board.canvas", "data.json", "torn.png", "spare.png", "Loot"}
    assert set(re.findall("“(.*?)”", found["remarks"])) == named | {"Plan"}  # which is secret


def test_its_links_follow_a_rename_and_its_comments_stay_secret(alice, do, player):
    player.campaign = campaign = imported(alice, zip_of(VAULT))
    ines = Element.of(campaign).get(name="Ines Roe")

    do("edit-element", element=player.element("Weir"), name="Sluice", kind="place")

    book = exported(campaign, "markdown", secrets=False)
    assert "She poles to Sluice." in book
    assert "She steers for Sluice. She hums." in book
    assert not re.search("trap|Reeve|drowned|Two|Flood", book)
    assert portrait_of(ines).width == 40


@pytest.mark.parametrize(
    "names",
    [
        ["Prologue", "Chapter IV", "Chapter V", "Chapter IX", "Epilogue"],
        ["Session Two", "session 3 - Ash", "Session 3.5", "Session Ten"],
        ["2025/2025-12-30", "2026/2026-01-02"],
    ],
)
def test_sessions_come_in_natural_order(names):
    found = parsed(zip_of({f"Journal/{name}.md": name for name in sorted(names, reverse=True)}))

    assert told(found)[1::2] == names


def test_a_notes_own_type_date_and_scenes_count():
    vault = {
        "Ash.md": "---\ntype: session\ndate: 2024-03-09\n---\n## Scene 1: Elm\nA.\n## Scene 2: Oak\nB.",
        "Bog.md": "---\ntags:\n- session\ndate: 2024-03-01\n---\n? Wet?\n-> Yes\n=> [N:Odo|damp] sinks.",
        "Odo.md": "---\ntype: NPC\n---\nA cook.",
    }

    found = parsed(zip_of(vault), "wet-march.zip")

    assert told(found) == ["# Bog", "# Elm", "A.", "# Oak", "B."]
    assert [(each["name"], each["status"], each["notes"]) for each in found["elements"]] == [
        ("Odo", "damp", "A cook.")
    ]
    assert (found["campaign"][0]["title"], found["entries"][0]["created_at"].day) == ("wet march", 1)


def test_namesakes_and_a_macs_file_names_keep_their_links():
    accented = "Rene\N{COMBINING ACUTE ACCENT}e".encode().decode("cp437")
    vault = {"People\\Ash.md": "A", "Places/Ash.md": "B", f"People/{accented}.md": "C"}

    found = parsed(zip_of(vault | {"Log/1.md": "[[Places/Ash]], [[People/Ash]], [[Renée]]"}))

    assert told(found)[1] == "[[Ash (Places)]], [[Ash]], [[Renée]]"
    assert len(found["elements"]) == 3


def test_a_zip_from_windows_reads_like_any_other():
    def saved(content):
        return "\ufeff" + content.replace("\n", "\r\n") if isinstance(content, str) else content

    members = {name.replace("/", "\\"): saved(content) for name, content in VAULT.items()}

    assert parsed(zip_of({"Fen\\Art\\": "", **members})) == parsed(zip_of(VAULT))


def test_without_folders_the_notes_that_sessions_link_to_are_the_cast():
    notes = {f"{name}.md": "Words." for name in ("Odo", "House rules", "Ideas")}

    found = parsed(zip_of(notes | {"Session 1.md": "[[odo|He]] reads [[House rules]]."}))

    assert told(found)[1] == "[[Odo|He]] reads House rules."
    assert [(each["name"], each["notes"]) for each in found["elements"]] == [("Odo", "Words.")]
    assert "are plain words: “House rules”" in found["remarks"]


def test_deep_folders_are_refused_and_deep_properties_are_named():
    with pytest.raises(TooLarge, match="nested too deeply"):
        parsed(zip_of({"a.md": "A.", "x/" * 51 + "b.md": "B."}))

    found = parsed(zip_of({"Log/1.md": f"---\na: {'[' * 5000}\n---\nA.", "Log/2.md": "B."}))

    assert told(found)[1::2] == ["A.", "B."]
    assert "only partly read: “1.md”" in found["remarks"]


def test_a_long_notes_secret_stays_secret_in_every_piece():
    found = parsed(zip_of({"Lore/A.md": f"Open. %%{'hush ' * (MAX_TEXT // 2)}%%", "Log/1.md": "A."}))

    assert sum(note["text"].count("hush") for note in found["notes"]) == MAX_TEXT // 2
    assert not any("hush" in secret_text.public(note["text"]) for note in found["notes"])


def test_notes_that_embed_each_other_stay_small(monkeypatch):
    monkeypatch.setattr(links, "MAX_EMBEDDED", 1_000)

    found = parsed(zip_of({f"Log/{a}.md": f"![[{b}]]\n\n" * 100 for a, b in ("12", "21")}))

    assert len("".join(told(found))) < 2_000


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_BYTES", "it unpacks to"), ("MAX_LINES", "too many lines")]
)
def test_a_vault_is_held_to_the_limits(monkeypatch, limit, cause):
    monkeypatch.setattr(unpacking, limit, 100)

    with pytest.raises(TooLarge, match=cause):
        parsed(zip_of({"a.md": "\n" * 60, "b.md": "\n" * 60}))


def test_saves_and_unrelated_journals_can_still_be_campaigns_of_their_own():
    notes = {"a.md": "# Ash\nA.", "b.md": "# Elm\nB."}

    def titles(members, **options):
        with unpacking.unpack(io.BytesIO(zip_of(members)), "a.zip", **options) as file:
            return [each.sections["campaign"][0]["title"] for each in file.campaigns]

    assert titles(notes | {"1.json": files.adventure(name="Oak")}) == ["Ash", "Elm", "Oak"]
    assert titles(notes, folders=dict.fromkeys(notes, "separate")) == ["Ash", "Elm"]


def test_the_preview_moves_a_folder_to_another_kind(as_alice):
    upload = SimpleUploadedFile("fen.zip", zip_of(VAULT))
    page = as_alice.post("/campaigns/import/", {"file": upload}, follow=True)
    address, field = (
        page.redirect_chain[-1][0],
        {each.label: each.name for each in page.context["folders_form"]},
    )

    page = as_alice.post(f"{address}reread/", {field["World / Folk of note"]: "character"}, follow=True)
    assert "<b>4</b> characters" in page.text
    page = as_alice.post(f"{address}reread/", {"encoding": "utf-8"}, follow=True)
    assert '<option value="character" selected>' in page.text
    as_alice.post(f"{address}confirm/", {field["World / Folk of note"]: "faction", field["Lore"]: "skip"})

    campaign = Campaign.objects.get(title="Fen")
    assert (Element.of(campaign).get(name="Tamm").kind, files.notes(campaign)) == ("faction", {})


def test_what_a_writer_marks_as_secret_in_any_usual_way_reaches_no_reader(alice):
    vault = {
        "Sessions/1.md": "At [[Weir]].\n![[Plan]]\n![[Odo#Secrets]]\n"
        "## GM notes\nhush\n### More\nhush\n## Then\nDusk.",
        "Sessions/Part 2 hush.md": "---\ntags: [spoiler]\n---\n"
        "## Scene 1\n? Hush? -> No\n\n[Clock:Hush 1/4] [N:Hushby]",
        "NPCs/Odo.md": "---\nsecret_image: a.png\nsecrets: hush\nkin: [{who: Ann, secret: hush}]\n---\n"
        "A cook. `=this.secrets`\n- **Secret:** hush\n- Tall\n\nsecret:: hush\n"
        "## 🔐 Secrets\nhush\n## Looks\nBald.",
        "NPCs/Hushmaster.md": "---\ngm_only: true\n---\nhush",
        "Places/Weir.md": "```\n# Secrets\n```\nLoud.",
        "GM only/Plan.md": "hush",
        "NPCs/Hushwife.md": "#npc #secret\n\nhush",
        "NPCs/Ann.md": "Player: Bea\nGM: hush\n##\xa0Secrets\nhush",
        "a.png": png(),
    }

    campaign = imported(alice, zip_of(vault))

    public, whole = (exported(campaign, "markdown", secrets=secrets).lower() for secrets in (False, True))
    assert "hush" not in public
    assert all(words in public for words in ("dusk.", "a cook.", "tall", "bald.", "loud."))
    assert all(words in whole for words in ("more", "who ann, secret hush", "secret:: hush", "hushby"))
    assert not portrait_of(Element.of(campaign).get(name="Odo"))


def test_the_characters_of_the_last_three_sessions_are_on_the_list():
    log = {f"Log/{n}.md": f"---\nsession: {n}\ndate: 2024-05-0{n}\n---\n[[P{n}]]" for n in range(1, 5)}

    found = parsed(zip_of(log | {f"NPCs/P{n}.md": "age:: 40" for n in range(1, 6)}))

    assert [each["name"] for each in found["elements"] if each["weight"]] == ["P2", "P3", "P4"]
    assert told(found)[:2] == ["# 1", "[[P1]]"]
    assert (found["elements"][0]["notes"], found["elements"][0]["stats"]) == ("- Age: 40", [])


def test_a_property_is_kept_however_it_is_nested_and_whatever_it_escapes(alice):
    note = '---\nkin:\n- who: [[Ann]]\n  as: [aunt, foe]\n"a\\0b": "c\\0d"\nname: "O\\0do"\n---\n'

    campaign = imported(alice, zip_of({"NPCs/Odo.md": note, "Sessions/1.md": note + "Rain."}))

    assert Element.of(campaign).get(name="Odo").notes == "- Kin: who [[Ann]], as aunt, foe\n- AB: cd"


def test_a_template_s_placeholder_is_not_copied_for_every_name():
    found = parsed(zip_of({f"NPCs/{n}.md": "![[a.png]]" for n in range(30)} | {"a.png": png()}))

    assert len(found["pictures"]) == links.MAX_SAME_PORTRAITS + 1
    assert "“a.png”" in found["remarks"]


def test_dataview_s_fields_read_like_properties():
    odo = "aliases:: Cook, Old O\n**HP**:: 5/7\n- home:: [[Weir]]\nstatus:: ill\nsecret goal:: hush\nTall.\n"
    odo += "```\na:: b\n```\n%%\nage:: 900\n%%\n## GM only\nrank:: 3"

    found = parsed(zip_of({"NPCs/Odo.md": odo, "Places/Weir.md": "private:: true", "Sessions/1.md": "Rain."}))

    odo, weir = found["elements"]
    assert (odo["aliases"], odo["status"], odo["stats"]) == (["Cook", "Old O"], "ill", [("HP", "5/7")])
    assert secret_text.public(odo["notes"]) == "- Home: [[Weir]]\n\nTall.\n```\na:: b\n```"
    assert all(words in odo["notes"] for words in ("hush", "900", "rank:: 3"))
    assert weir["secret"]
