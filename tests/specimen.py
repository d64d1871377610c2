"""A small installation with a row of every kind in it, and a way to tell whether two are the same."""

import hashlib
import json
from io import BytesIO
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group
from PIL import Image

from campaigns.accounts.models import ApiToken, Identity, OneTimeLink, User
from campaigns.core.services import create_campaign
from campaigns.creation.models import SettingTruth
from campaigns.days.models import Calendar, Day, Deadline, Journey, Routine
from campaigns.decks.models import Deck
from campaigns.fights.models import Blow, Fight, Fighter
from campaigns.generators.models import Generator, GeneratorPin
from campaigns.lists.models import ListWeight, NamedList
from campaigns.maps.models import Map, Pin, Visit, Way
from campaigns.memory.models import Note, Version
from campaigns.memory.pictures import store_picture
from campaigns.models import Element, Share, SheetField, TableLink, Tie
from campaigns.scenes.commands.entries import DeleteEntry
from campaigns.scenes.models import Scene
from campaigns.sheets.models import SheetTemplate
from campaigns.sites.models import Site
from campaigns.skirmish.models import Battle, Figure, Force, ReactionSet, Unit
from campaigns.tracks.models import Trace, Track
from campaigns.war.models import Aftermath, Deal, HiddenEnemy, Service, War
from oracles.models import Oracle, Table
from tests.fixtures import Player
from tests.oracles.tables import make_table
from tests.servers import PASSWORD

PROSE = '[[Corin]] will not meet my eye. 雨 🔥 <b>"%s"</b> \\ \u2028 The end.'
# No backup holds these.
PASSING = ("sessions.", "axes.", "oracles.upload")


def populate():
    """Returns Alice's campaign."""
    alice = User.objects.create_superuser("alice", password=PASSWORD, display_name="Alice Ü")
    bob = User.objects.create_user("bob", password=PASSWORD)
    bob.groups.add(Group.objects.get(name="Table keepers"))
    Identity.objects.create(user=bob, issuer="https://auth.example.org", subject="7f3a", name="bob")
    ApiToken.issue(alice, "A bot")
    OneTimeLink.issue(OneTimeLink.Purpose.INVITATION)
    Oracle.objects.create(name="House chart", engine="fate-chart")
    Table.objects.filter(key="npc-name").update(description="Edited by the house.")

    campaign = create_campaign(alice, "The Salt Road", players=["Mara"], setting="A dry coast.")
    player = Player(campaign)
    weather = make_table("Weather", "Rain", "Fog", owner=alice)
    TableLink.objects.create(campaign=campaign, table=weather, pinned=True, exclusive=True)
    _play(player)
    _remember(player)
    _fight(player)
    Share.objects.create(campaign=campaign)
    Share.objects.create(campaign=campaign, user=bob)
    player("The last line.")
    return campaign


def _play(player):
    for line in (
        "/adventure The toll",
        "/scene The bridge",
        PROSE,
        "/thread Find Ysolde",
        "? likely: Is he in the baron's pay? [44]",
        "=> He fakes a fall.",
        "/stat DX 12",
        "/act 1: I leap the rail",
        "/event",
        "/table Weather [2]",
        "/roll 4d6kh3 [1 2 3 4]",
        "/secret He is her brother.",
        "/fact The toll is a silver penny.",
        "/end +1 We cross by night.",
        "/scene The ford [10]",
        "A line for the bin.",
    ):
        player(line)
    player(DeleteEntry(entry=player.last.pk))


def _remember(player):
    campaign, corin, thread = player.campaign, player.element("Corin"), player.element("Find Ysolde")
    pixels = BytesIO()
    Image.new("RGB", (8, 8), "orange").save(pixels, "PNG")
    picture = store_picture(campaign, pixels.getvalue(), element=corin)
    note = Note.objects.create(campaign=campaign, title="The map", text=f"![Map](picture:{picture.key})")
    Version.objects.create(campaign=campaign, model="memory.note", row_id=note.pk, field="text", text="Soon.")
    Tie.objects.create(campaign=campaign, source=corin, target=player.element("Mara"), label="owes")
    SheetField.objects.create(campaign=campaign, element=corin, name="HP", kind="meter", value=9, maximum=14)
    SheetTemplate.objects.create(owner=campaign.owner, name="Rat", fields=[{"name": "HP", "kind": "number"}])
    omen = Generator.objects.create(owner=campaign.owner, name="Omen", parts="Sign: {{1d4}} crows")
    GeneratorPin.objects.create(campaign=campaign, generator=omen)
    track = Track.objects.create(campaign=campaign, kind="thread", thread=thread, length=10, progress=2)
    Trace.objects.create(campaign=campaign, track=track, entry=player.last)
    add_game_rows(campaign, corin)
    add_map_rows(campaign, player.last)
    add_day_rows(campaign, player.last)


def add_game_rows(campaign, character):
    """A truth, a site, a deck, a second list, and a fight that has ended."""
    rows = {"campaign": campaign}
    SettingTruth.objects.create(**rows, name="The sea", text="It left.", source_id="truth:salt/sea", option=1)
    mine = Track.objects.create(**rows, kind="ranked", name="The mine", rank="epic", length=40)
    Site.objects.create(
        **rows, track=mine, theme="theme:salt/dry", domain="domain:salt/mine", denizens=["Rat"]
    )
    Deck.objects.create(**rows, jokers=False, drawn=["QH", "10S"])
    coast = NamedList.objects.create(**rows, kind="character", name="The coast")
    ListWeight.objects.create(**rows, named_list=coast, element=character, weight=2)
    fight = Fight.objects.create(**rows, round=2, ended=True)
    rat = Element.objects.create(**rows, kind="foe", name="Rat", closed=True)
    first = Fighter.objects.create(**rows, fight=fight, element=character, side="party", timers={"dazed": 3})
    second = Fighter.objects.create(**rows, fight=fight, element=rat, side="foes", hurt_by=character)
    Blow.objects.create(**rows, attacker=first, target=second, rolled=4, stopped=1)


def add_map_rows(campaign, entry):
    """Two places that are joined, on a map within the first."""
    rows = {"campaign": campaign}
    mill, loft = (
        Element.objects.create(**rows, kind="place", name=name) for name in ("Old mill", "Its loft")
    )
    within = Map.objects.create(**rows, name="Indoors", place=mill, terrain="rooms", progress=[1, 1, 1])
    Pin.objects.create(**rows, map=within, place=loft, x=0, y=-120, mark="stairs", exits=["north"])
    Way.objects.create(**rows, source=mill, target=loft)
    Visit.objects.create(**rows, entry=entry, place=loft, origin=mill)
    campaign.refresh_from_db()
    campaign.changed_in = dict.fromkeys(("map", "fight", "force", "settingtruth"), 0) | campaign.changed_in
    campaign.save(update_fields=["changed_in"])


def add_day_rows(campaign, entry):
    """A dated scene, a journey on its first day, a ration a day, and a clock that falls due."""
    rows = {"campaign": campaign}
    Calendar.objects.create(**rows, months="Thaw 28, Sowing", weekdays="Work, Rest", anchor="3 Thaw 1024")
    Scene.of(campaign).filter(number=1).update(day=1, date="Work, 3 Thaw 1024")
    journey = Journey.objects.create(**rows, destination=Element.of(campaign).get(name="Old mill"), length=3)
    Day.objects.create(**rows, entry=entry, number=2, journey=journey)
    Routine.objects.create(**rows, name="Eat", line="/item Ration -1", every=2, one_in=3, journeys_only=True)
    Deadline.objects.create(
        **rows, day=9, track=Track.objects.create(**rows, kind="clock", name="Neap", length=4)
    )


def _fight(player):
    campaign = player.campaign
    rules = ReactionSet.objects.create(
        owner=campaign.owner, name="My reactions", content=ReactionSet.objects.first().content
    )
    sides = [Force.objects.create(campaign=campaign, name=name) for name in ("Wardens", "Raiders")]
    for number, force in enumerate(sides, start=1):
        unit = Unit.objects.create(campaign=campaign, force=force, name=f"First {force.name}")
        Figure.objects.create(campaign=campaign, unit=unit, number=number, name="Sergeant", leader=True)
    first, second = sides
    battle = Battle.objects.create(
        campaign=campaign, scene=player.scene, first=first, second=second, reaction_set=rules, ended=True
    )
    add_war_rows(battle, player.last)


def add_war_rows(battle, entry):
    """One row of each of a war's models."""
    campaign, figure = battle.campaign, Figure.objects.filter(unit__force=battle.first).first()
    war = War.objects.create(campaign=campaign, ours="The Crown", theirs="The Hills", their_morale=2)
    units = [{"name": "Levies", "weapon": "Spear", "training": 3, "morale": 3, "size": 5}]
    Deal.objects.create(campaign=campaign, entry=entry, force=battle.first, units=units)
    HiddenEnemy.objects.create(campaign=campaign, battle=battle, number=1, section=5)
    aftermath = Aftermath.objects.create(campaign=campaign, war=war, battle=battle, result="won")
    record = {"scene": battle.scene, "aftermath": aftermath, "result": "won", "fate": "fled", "step": -1}
    Service.objects.create(campaign=campaign, figure=figure, **record)


def contents():
    """Every lasting row as the ORM reads it, and each picture's hash, as JSON."""
    rows = {
        model._meta.label_lower: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.label_lower.startswith(PASSING)
    }
    media = Path(settings.MEDIA_ROOT)
    files = {
        str(path.relative_to(media)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in media.rglob("*")
        if path.is_file()
    }
    return json.dumps(rows | {"files": files}, default=str, sort_keys=True)
