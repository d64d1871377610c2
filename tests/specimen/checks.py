"""What every release from 0.2.0 on has stored. Each value follows from what the specimen plays."""

import json

from django.apps import apps
from django.test import Client

from campaigns.accounts.models import User
from campaigns.exchange.exporting import export
from campaigns.models import Campaign, Share
from tests.datasworn import SALT
from tests.fixtures import Player

HOUSE = {
    "accounts.Identity user__username issuer subject": [("bob", "https://auth.example.org", "7f3a")],
    "accounts.ApiToken owner__username label": [("alice", "A bot")],
    "players.Invitation campaign__title note": [("The Lamp Road", "Dora")],
    "oracles.Package key owner__username": [("wickfall", None), ("salt", "alice")],
    "oracles.TableVersion table__name table__description": [("Winds", "Redrawn.")],
    "campaigns.Seat number user__username": [(0, "alice"), (1, "bob")],
    "moves.Truth name": [("The Night",), ("The Tide",)],
    "moves.Rulebook package__key": [("wickfall",), ("salt",)],
}
LAMP_ROAD = {
    "campaigns.Element kind name secret played_by": [
        ("player", "Ash", False, 0),
        ("character", "Corin", False, 0),
        ("character", "Wren", False, 0),
        ("clue", "Wet boots", False, 0),
        ("faction", "The Snuffers", True, 0),
        ("player", "Bryn", False, 1),
        ("place", "The quay", False, 0),
        ("place", "The mill", False, 0),
        ("place", "The lighthouse", False, 0),
        ("foe", "Eel", False, 0),
        ("foe", "Rat 1", False, 0),
        ("foe", "Rat 2", False, 0),
    ],
    "campaigns.Tie source__name label target__name": [("Wet boots", "points to", "Corin")],
    "scenes.Scene number date": [(1, "3 Thaw 1024"), (2, "4 Thaw 1024"), (3, "4 Thaw 1024")],
    "creation.SettingTruth name text": [("The Night", "It has always been dark.")],
    "lists.NamedList name active": [("Main", False), ("The marsh", True)],
    "lists.ListWeight named_list__name element__name weight": [("Main", "Corin", 1)],
    "decks.Deck jokers drawn": [(False, ["QH", "10S"])],
    "generators.GeneratorPin generator__name generator__parts": [("Omen", "Sign: {{1d4}} crows")],
    "maps.Map terrain": [("country",)],
    "maps.Pin place__name": [("The quay",), ("The mill",)],
    "maps.Way source__name target__name": [("The quay", "The mill")],
    "maps.Visit place__name origin__name": [("The quay", None), ("The mill", "The quay")],
    "sites.Site track__name track__rank denizens": [("The Vintry", "troublesome", ["Snuffer"])],
    "days.Calendar months anchor": [("Thaw 28, Sowing 31", "3 Thaw 1024")],
    "days.Day number": [(1,), (2,)],
    "days.Journey destination__name length": [("The lighthouse", 2)],
    "days.Routine name line": [("Burn", "/item Torch -1")],
    "days.Deadline track__name day": [("The tide", 3)],
    "war.War ours our_morale theirs their_morale ended": [("Wardens", 5, "Raiders", 3, True)],
    "war.Deal force__name opponent__name": [("Wardens", "Raiders")],
    "war.HiddenEnemy number": [(0,), (1,), (2,)],
    "war.Aftermath result rolled": [("won", True)],
    "war.Service figure__name result": [("Van #1", "won"), ("Rear #1", "won"), ("Van #1", "lost")],
    "fights.Fight round initiative ended": [(1, "none", True), (1, "none", False)],
    "fights.Fighter element__name side": [
        ("Eel", "foes"),
        ("Ash", "party"),
        ("Bryn", "party"),
        ("Rat 1", "foes"),
        ("Rat 2", "foes"),
        ("Ash", "party"),
        ("Bryn", "party"),
    ],
    "fights.Blow attacker__element__name target__element__name rolled": [("Ash", "Rat 1", 4)],
}
SECRETS = ("Wren put out the lamp.", "The Snuffers", "Stolen seal")


def check_rows(expected, **filters):
    """A key names a model and then its columns."""
    for key, rows in expected.items():
        label, *columns = key.split()
        found = apps.get_model(label).objects.filter(**filters).order_by("pk").values_list(*columns)
        assert list(found) == rows, (key, list(found))


def check_house():
    """What a database and a backup hold, and a campaign's file does not."""
    check_rows(HOUSE)
    assert apps.get_model("library.PackageFile").objects.get().content == SALT
    assert apps.get_model("sheets.SheetTemplate").objects.get(owner__username="alice").name == "Lamplighter"
    guest = Player(Campaign.objects.get(title="The Lamp Road"), User.objects.get(username="bob"))
    guest("/stat HP -1")
    assert guest.sheet("Bryn")["HP"] == "5/8"
    guest("/undo")


def check_lamp_road():
    campaign = Campaign.objects.get(title="The Lamp Road")
    check_rows(LAMP_ROAD, campaign=campaign, deleted=False)
    player = Player(campaign)
    ash = {"Edge": "2", "HP": "14/14", "Torch": "5", "Momentum": "2/10", "Moth Hound name": "Cinder"}
    assert ash.items() <= player.sheet("Ash").items()
    assert player.sheet("Bryn")["HP"] == "6/8"
    assert [entry.author for entry in player.entries if entry.text == "Bryn trims the wick."] == [1]
    _check_pages(campaign)
    _play_on(player)


def _check_pages(campaign):
    owner, reader = (Client(headers={"host": "localhost"}) for _ in range(2))
    owner.force_login(campaign.owner)
    own = b"".join(export(campaign, "markdown", secrets=True).chunks).decode()
    link = Share.objects.get_or_create(campaign=campaign, user=None)[0].get_absolute_url()
    read = "".join(reader.get(link + page).getvalue().decode() for page in ("whole/", "cast/"))

    assert "Rat 2" in owner.get(campaign.get_absolute_url()).text
    assert [words for words in ("I run for it", "3 crows", *SECRETS) if words not in own] == []
    assert "Bryn trims the wick." in read
    assert [words for words in SECRETS if words in read] == []


def _play_on(player):
    player("/damage")
    assert player.sheet("Rat 1")["HP"] == "2/6"
    player("/fight end")
    player("/move Brave the Dark +edge [4 5 6]")
    assert "weak hit" in json.dumps(player.last.facts).lower().replace("_", " ").replace("-", " ")
    player("/journey")
    check_rows({"tracks.Track progress": [(4,)]}, campaign=player.campaign, name="The tide")
    check_rows({"maps.Visit origin__name": [("The mill",)]}, place=player.element("The lighthouse"))
    player("/list characters: Main")
    assert (player.element("Corin").weight, player.element("Wren").weight) == (1, 0)
