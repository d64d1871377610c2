"""The Lamp Road: a campaign of two players with all that release 0.2.0 added, made by playing it."""

from dataclasses import replace
from uuid import uuid4

from campaigns.core.commands import COMMANDS
from campaigns.core.seating import add_player
from campaigns.core.services import create_campaign
from campaigns.generators.models import Generator
from campaigns.library.installing import install_file
from campaigns.models import Share
from campaigns.players import invitations
from campaigns.sheets.models import SheetTemplate
from oracles.tables.versions import replace_table
from tests.datasworn import SALT
from tests.fixtures import Player
from tests.games import install, wickfall_in_full
from tests.oracles.tables import make_table


def play(alice, bob):
    _stock_library(alice)
    campaign = create_campaign(alice, "The Lamp Road", players=["Ash"], ruleset="wickfall")
    add_player(campaign.pk, bob)
    campaign.refresh_from_db()
    owner, guest = Player(campaign), Player(campaign, bob)
    _begin(owner, guest)
    _travel(owner)
    _wage_war(owner)
    _fight(owner, guest)
    Share.objects.create(campaign=campaign)
    invitations.issue(campaign.pk, "an-invitation", "Dora")
    return campaign


def _stock_library(alice):
    """A game for the house, a package of Alice's own, and a table of hers that she has replaced."""
    install(wickfall_in_full())
    install_file("salt.json", SALT, alice)
    winds = make_table("Winds", "North", "South", owner=alice)
    replace_table(winds, replace(winds.as_draft(), description="Redrawn."), uuid4())


def _type(player, *lines):
    for line in lines:
        player(line)


def _do(player, slug, **values):
    return player(COMMANDS[slug](**values))


def _begin(owner, guest):
    _type(
        owner,
        "/scene The last lamp",
        "/truth The Night 2",
        "/stat edge 2, HP 14/14, Sword d20 vs 2 then d6",
        "/item Torch 5",
        "/condition Soaked",
        "/secret /item Stolen seal",
        "/asset Moth Hound: Cinder",
        "/move Brave the Dark +edge: I run for it [4 1 9]",
        "/character Corin",
        "/list characters: The marsh",
        "/character Wren",
        "/clue Wet boots => Corin",
        "/secret Wren put out the lamp.",
        "/secret /faction The Snuffers",
        "/shuffle no jokers",
        "/draw [QH 10S]",
        "/stuck",
        "/meaning",
        "/readings",
        "/reaction Wren",
    )
    _type(guest, "/player Bryn", "/stat HP 8/8", "Bryn trims the wick.")
    alice = owner.campaign.owner
    omen = Generator.objects.create(owner=alice, name="Omen", parts="Sign: {{1d4}} crows")
    _do(owner, "pin-generator", generator=omen.pk)
    owner("/generate Omen [3]")
    SheetTemplate.objects.create(owner=alice, name="Lamplighter", fields=[{"name": "Oil", "kind": "number"}])


def _travel(player):
    _type(
        player,
        "/go The quay",
        "/go The mill",
        "/site The Vintry",
        "/calendar months: Thaw 28, Sowing 31",
        "/calendar 3 Thaw 1024",
        "/daily Burn => /item Torch -1",
        "/clock 4: The tide",
        "/due +2: The tide",
        "/journey 2 The lighthouse",
    )


def _wage_war(player):
    for name in ("Wardens", "Raiders"):
        force = _do(player, "add-force", name=name).added[0]
        for unit in ("Van", "Rear"):
            _do(player, "add-unit", force=force.pk, name=unit, size=1, weapon="Musket")
    _type(player, "/war Wardens against Raiders", "/battle Wardens against Raiders", "/battle start")
    _do(player, "mark-figures", figures=[3], state="out")
    _do(player, "end-battle", holder=0)
    _do(player, "recover", spare_all=True)
    # The Wardens pass with all three dice, and the Raiders with neither.
    _type(player, "/aftermath [1 1 1 6 6]", "/war end")


def _fight(owner, guest):
    """The second is left open, with a blow whose damage is still to be dealt."""
    _type(owner, "/scene Rats [10]", "/foe Eel: HP 1", "/fight none", "/fight Eel flees", "/fight end")
    _type(owner, "/foe 2 Rat: HP 6, Bite d3", "/fight none")
    guest("/stat HP -2")
    owner("/attack Rat 1 with Sword [15 4]")
