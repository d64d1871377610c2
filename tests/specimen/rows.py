"""Rows that are written straight into a campaign, for tests that need every kind quickly."""

from campaigns.creation.models import SettingTruth
from campaigns.days.models import Calendar, Day, Deadline, Journey, Routine
from campaigns.decks.models import Deck
from campaigns.fights.models import Blow, Fight, Fighter
from campaigns.generators.models import Generator, GeneratorPin
from campaigns.lists.models import ListWeight, NamedList
from campaigns.maps.models import Map, Pin, Visit, Way
from campaigns.models import Element, SheetField
from campaigns.scenes.models import Scene
from campaigns.sheets.models import SheetTemplate
from campaigns.sites.models import Site
from campaigns.skirmish.models import Battle, Figure
from campaigns.tracks.models import Track
from campaigns.war.models import Aftermath, Deal, HiddenEnemy, Service, War


def add_rows(campaign, character, entry):
    """What the Salt Road lacks."""
    SheetField.objects.create(
        campaign=campaign, element=character, name="HP", kind="meter", value=9, maximum=14
    )
    SheetTemplate.objects.create(owner=campaign.owner, name="Rat", fields=[{"name": "HP", "kind": "number"}])
    omen = Generator.objects.create(owner=campaign.owner, name="Omen", parts="Sign: {{1d4}} crows")
    GeneratorPin.objects.create(campaign=campaign, generator=omen)
    add_game_rows(campaign, character)
    add_map_rows(campaign, entry)
    add_day_rows(campaign, entry)
    add_war_rows(Battle.of(campaign).get(), entry)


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
