"""A campaign as an Obsidian vault, and the way back from that and from our Markdown."""

import io
import re
import zipfile
from pathlib import PurePosixPath
from xml.etree import ElementTree

import pytest
import yaml

from campaigns.creation.models import SettingTruth
from campaigns.days.models import Day
from campaigns.exchange.books.obsidian_text import safe_stem
from campaigns.lists.models import NamedList
from campaigns.memory.pictures import portrait_of
from campaigns.models import Element, SheetField, Tie
from campaigns.scenes.models import Entry, Scene
from campaigns.tracks.models import Track
from tests.campaigns.exchange.files import entries, exported, imported, notes, parsed, scene_titles, zip_of
from tests.campaigns.exchange.test_books import AWKWARD, questions, text_of


def vault_of(campaign, **options):
    """Its files, by their paths within the vault."""
    with zipfile.ZipFile(io.BytesIO(exported(campaign, "obsidian", **options))) as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    return {name: data.decode() if name.endswith(".md") else data for name, data in files.items()}


def rows(model, campaign, columns):
    found = Element.in_story(campaign) if model is Element else model.of(campaign)
    return sorted(found.values_list(*columns.split()), key=str)


def test_a_scene_is_a_note_whose_links_lead_to_the_cast(player):
    for line in (
        "/scene Toll: 5/6?",
        "Run![[Corin|The ferryman]] wants 50%% of [[place: Pier #2]]. /secret He lies.",
        "? likely: Is [[Corin]] paid? [40]",
        "=> He jingles.",
        "/end +1 We crossed.",
    ):
        player(line)

    vault = vault_of(player.campaign)

    _, properties, story = vault["Journal/01 Toll 5 6.md"].split("---\n")
    assert yaml.safe_load(properties).items() >= {"type": "scene", "title": "Toll: 5/6?", "chaos": 5}.items()
    assert story.strip().split("\n\n") == [
        "Run\\![[Corin|The ferryman]] wants 50%\\% of [[Pier 2|Pier #2]].",
        "> [!secret]\n>\n> He lies.",
        "> [!question] Is [[Corin]] paid?  \n> **Yes** (Fate Chart, Likely, 75%, chaos 5, d100: 40)\n"
        ">\n> He jingles.",
        "> [!summary] End of the scene  \n> *Chaos 5 → 6*\n>\n> We crossed.",
    ]
    assert vault["Places/Pier 2.md"] == "---\ntype: place\nname: 'Pier #2'\n---\n"
    # A reader is not told whom a label means.
    assert "Run\\!The ferryman wants" in vault_of(player.campaign, secrets=False)["Journal/01 Toll 5 6.md"]


@pytest.mark.parametrize(
    ("title", "stem"),
    [("../../etc", "etc"), ("Con", "Con_"), ("a.png", "a png"), ("???", "Untitled"), ("é" * 200, "é" * 60)],
)
def test_a_file_name_is_safe_on_every_system(title, stem):
    assert safe_stem(title) == stem


def test_every_link_leads_to_one_file_and_every_file_has_a_link(saga, player):
    for line in ("/go The bridge", "/go Dawn", "[[Dawn?]] and [[Find Ysolde]]\n\n| [[Corin\\|He]] |\n|-|"):
        player(line)
    saga.refresh_from_db()

    for options in ({}, {"secrets": False}, {"level": "story"}, {"adventure": 2}):
        vault = vault_of(saga, **options)
        names = [PurePosixPath(path).name.removesuffix(".md").lower() for path in vault]
        texts = "".join(text for text in vault.values() if isinstance(text, str))
        linked = {target.lower() for target in re.findall(r"\[\[([^\]|\\]+)", texts)}

        assert sorted(names) == sorted({*linked, "app.json", "the salt road"}), options
        drawing = next(data for path, data in vault.items() if path.endswith(".svg"))
        assert "Dawn" in "".join(ElementTree.fromstring(drawing).itertext())


def test_a_vault_imports_again_with_its_story_cast_sheets_and_tracks(saga, player, bob):
    for line in ("/player A|B: 100%", "/stat Mara Luck=-2", "/item Mara Torch 5", "> **Beware** the dog"):
        player(line)
    mara = player.element("Mara")
    for name, columns in {
        "Bite | claw": {"kind": "roll", "formula": "2*d6", "against": "AC", "group": "Attacks"},
        "Past": {"kind": "text", "text": "Owes [[Corin|him]].\nA | B"},
        "Edge": {"kind": "modifier", "value": 2, "floor": 0, "maximum": 4, "key": "edge", "text": "Quick"},
    }.items():
        SheetField.objects.create(campaign=saga, element=mara, name=name, **columns)
    Element.objects.filter(pk=mara.pk).update(notes="## Sheet\n\nLost.", status="dead", xp=3)
    thread = player.element("Find Ysolde")
    Track.objects.create(campaign=saga, kind="thread", thread=thread, length=10, progress=6, armoured=False)
    saga.refresh_from_db()

    copy = imported(bob, exported(saga, "obsidian"))

    assert (copy.title, copy.chaos, copy.overrides) == (saga.title, saga.chaos, {"further_oracles": ["crge"]})
    for model, columns in {
        Scene: "number adventure__title title date summary outcome secret ended chaos_start chaos_end",
        Element: "kind name aliases status notes secret closed weight xp",
        SheetField: "element__name name kind group key secret text value maximum floor formula against rolls",
        Tie: "source__name label target__name",
        Track: "kind name thread__name progress length rank armoured secret",
    }.items():
        assert rows(model, copy, columns) == rows(model, saga, columns)
    assert questions(copy) == questions(saga)
    assert entries(copy, "narration")[-1].text == "> **Beware** the dog"
    assert notes(copy).items() >= notes(saga).items()
    assert notes(copy)["Indoors"].startswith("- [[Its loft]]")
    assert portrait_of(Element.of(copy).get(name="Corin")).width == 40


@pytest.mark.parametrize("format", ["obsidian", "markdown", "lonelog"])
def test_what_was_secret_comes_back_secret_and_nothing_else_does(saga, player, do, bob, format):
    for line in (*AWKWARD, "Half 50%% /secret hush\n\nhush", "Open one.", "? Wet? [40]"):
        player(line)
    do("edit-entry", entry=player.last, text="Wet?", interpretation="hush\n\nhush /secret")
    for line in (
        "/secret /roll 1d6 Is it hush?",
        "/secret hush\n\nhush",
        "/secret /roll 1d6 hush",
        "=> hush\nhush",
        "Open two.",
        "/end 0",
        "Four.",
    ):
        player(line)
    Scene.objects.filter(title="The ambush").update(summary="Open three. /secret hush\n\nhush")
    SheetField.objects.filter(secret=True).update(value=2)
    NamedList.objects.update(name="Hush list", secret=True)

    copy = imported(bob, exported(saga, format))

    public = text_of(copy, "markdown", secrets=False)
    assert "hush" not in public.lower()
    assert "Corin waits with someone" in public
    assert all(words in public for words in ("Half 50", "Open one.", "Open two.", "Open three.", "Four."))
    assert "Is it hush?" in text_of(copy, "markdown")


@pytest.mark.parametrize("format", ["obsidian", "markdown", "lonelog"])
def test_what_readers_were_never_told_is_not_told_after_an_import(player, do, bob, format):
    for line in ("/scene Open", "/character Vex", "/stat Vex Hush=7", "[[Vex|A hush]] waves.", "Next."):
        player(line)
    Entry.objects.filter(pk=player.last.pk).update(kind="prompt", text="A hush prompt")
    player("[[Hushby]] is a mistake.")
    do("delete-entry", entry=player.last)
    player("[[Vex]] again.")
    Entry.objects.filter(pk=player.last.pk).update(text="[[Old Hush]] again.")
    Element.objects.filter(name="Vex").update(secret=True, aliases=["Old Hush"])
    SettingTruth.objects.create(campaign=player.campaign, name="Sea", text="It left.", quest="Hush it.")
    before = text_of(player.campaign, "markdown", secrets=False)

    copy = imported(bob, exported(player.campaign, format))

    assert "hush" not in (before + text_of(copy, "markdown", secrets=False)).lower()
    assert "Someone waves." in text_of(copy, "markdown", secrets=False)
    assert "A hush prompt" in text_of(copy, "markdown")


@pytest.mark.parametrize("format", ["obsidian", "markdown", "lonelog"])
def test_every_name_of_a_secret_stays_hidden_after_an_import(player, do, bob, format):
    for line in (
        "/scene Open",
        "/character Hushby",
        "[[place: Hushford]]",
        "/character Corin",
        "We meet Hushby, or Old Hush, at Hushford, by [[Hushford|the hush ford]]. Hushwolf bites [[Corin]].",
    ):
        player(line)
    do("edit-element", element=player.element("Hushby"), name="Vex", secret=True)
    Element.objects.filter(name="Vex").update(aliases=["Old Hush"])
    Element.objects.filter(name="Hushford").update(secret=True, deleted=True)
    for name, aliases, deleted in (("Hushwolf", [], False), ("", ["Hushgone"], True), ("Corin", [], False)):
        Element.objects.create(
            campaign=player.campaign, kind="foe", name=name, aliases=aliases, deleted=deleted, secret=True
        )
    player("Hushgone left.")
    file = exported(player.campaign, format)

    copy = imported(bob, file)

    public = text_of(imported(bob, exported(copy, format)), "markdown", secrets=False)
    assert "We meet someone, or someone, at somewhere, by somewhere. Something bites Corin." in public
    assert "hush" not in (public + text_of(copy, "markdown", secrets=False)).lower()
    assert "hush" not in text_of(player.campaign, format, secrets=False).lower()
    assert rows(Element, copy, "name") == [("Corin",), ("Mara",), ("Vex",)]
    assert Element.of(copy).get(name="Vex").aliases == ["Old Hush", "Hushby"]
    assert "“Hushford”, “Hushwolf”, “Hushgone”" in parsed(file)["remarks"]
    assert not notes(copy)


@pytest.mark.parametrize("listed", ['[{"name": "Vex"', "Vex", "Vex " * 70_000], ids=["cut", "text", "long"])
def test_the_preview_warns_of_a_damaged_list_of_secret_names(listed):
    assert "readers may see" in parsed(f"---\nsecret_names: {listed}\n---\n# Fen\nVex waves.")["remarks"]


@pytest.mark.parametrize("format", ["obsidian", "markdown", "lonelog"])
def test_the_count_of_days_comes_back(player, do, bob, format):
    for line in ("/scene One", "/day 3", "/end 0", "/day +2", "/scene Two [10]", "/day +1", "GM: Open."):
        player(line)

    copy = imported(bob, exported(player.campaign, format))

    assert Day.today(copy) == 6
    assert rows(Scene, copy, "title day date") == [("One", 3, "Day 3"), ("Two", 5, "Day 5")]
    assert "GM: Open." in text_of(copy, "markdown", secrets=False)
    do("stop-days")
    assert Day.today(imported(bob, exported(player.campaign, format))) is None


def test_secrets_that_are_added_in_obsidian_come_back_secret(player, bob):
    player("/character Corin\n/character Odo")
    player("Secret: an open one.")
    vault = vault_of(player.campaign)
    (odo,) = (path for path in vault if path.endswith("Odo.md"))
    vault[odo.replace("Characters", "Secrets")] = vault.pop(odo)
    vault[odo.replace("Odo", "Ann")] = "A cook.\n## GM notes\nhush"

    text = text_of(imported(bob, zip_of(vault)), "markdown", secrets=False)

    assert [word in text for word in ("Corin", "A cook", "an open one", "Odo", "hush")] == [1, 1, 1, 0, 0]
    assert "so check these: “01" in parsed(zip_of(vault))["remarks"]


def test_an_author_who_took_over_in_secret_is_still_named_after_an_import(player, guest, bob):
    player("One.")
    guest("/secret Two.")
    guest("Three.")

    copy = imported(bob, exported(guest.campaign, "obsidian"))

    assert "One.\n\n*bob:*\n\nThree." in text_of(copy, "markdown", secrets=False)


def test_our_markdown_imports_again_with_its_cast_and_threads(saga, bob):
    copy = imported(bob, exported(saga, "markdown"))

    assert scene_titles(copy) == ["The bridge", "A hush meeting", "The ambush"]
    assert rows(Element, copy, "kind name secret") == rows(Element, saga, "kind name secret")
    assert rows(Track, copy, "kind name progress length") == rows(Track, saga, "kind name progress length")
    assert [each[:4] for each in questions(copy)] == [each[:4] for each in questions(saga)]
    assert notes(copy)["House rules"] == "No horses. Ask Hushmaster."
