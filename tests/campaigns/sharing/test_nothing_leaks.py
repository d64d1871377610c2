"""A marker goes into every text field of all that a reader must not see, and every link is crawled for it."""

import json
from io import BytesIO
from itertools import count
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import models

from campaigns.core.content import Depth
from campaigns.creation.models import SettingTruth
from campaigns.days.models import Calendar, Routine
from campaigns.decks.models import Deck
from campaigns.exchange.exporting import FORMATS, export
from campaigns.fights.models import Fight, Fighter
from campaigns.generators.models import Generator, GeneratorPin
from campaigns.lists.models import ListWeight, NamedList
from campaigns.maps.models import Map, Pin, Visit, Way
from campaigns.memory.models import Note, Picture, Version
from campaigns.models import Campaign, Content, Element, Level, Share, SheetField, TableLink, Tie
from campaigns.scenes import kinds
from campaigns.scenes.commands.entries import EditEntry
from campaigns.scenes.models import Adventure, Entry, Mention, Scene
from campaigns.scenes.parts import Part, Role, to_facts
from campaigns.sharing.redaction import Redactor
from campaigns.sites.models import Site
from campaigns.skirmish.models import Battle, Figure, Force, Unit
from campaigns.tracks.models import Track
from campaigns.war.models import Deal, War
from oracles.models import Table
from tests import specimen
from tests.campaigns.sharing.reader import a_picture, crawl

HIDDEN = "xhiddenx"
# What shows from a level on, and what shows only while links are live.
STORY, ANSWERS, MECHANICS, UNFINISHED = "xstoryx", "xanswersx", "xmechanicsx", "xunfinishedx"
at_each_level = pytest.mark.parametrize(
    ("level", "shown"),
    [
        (Level.STORY, {STORY}),
        (Level.ANSWERS, {STORY, ANSWERS}),
        (Level.EVERYTHING, {STORY, ANSWERS, MECHANICS}),
    ],
)
# These hold a name of our own choosing and never the player's words.
NOT_WRITTEN = {(Entry, "kind"), (Picture, "key")}


def text_fields(model):
    holds_text = (models.CharField, models.TextField, models.JSONField)
    fields = [field for field in model._meta.fields if isinstance(field, holds_text) and not field.choices]
    return [field for field in fields if (model, field.name) not in NOT_WRITTEN]


class Planter:
    def __init__(self, campaign):
        self.campaign = campaign
        self.positions = count(campaign.last_position + 1)

    def row(self, model, marker, /, **given):
        """A row with the marker in each text field that is not given. JSON has a shape, so it must be."""
        texts = {f.name: marker for f in text_fields(model) if not isinstance(f, models.JSONField)}
        return model.objects.create(campaign=self.campaign, **texts | given)

    def element(self, marker, kind, **given):
        # Were the bare marker a secret's name, it would be redacted wherever it leaked.
        json = {"aliases": [f"{marker} alias"]}
        element = self.row(Element, marker, kind=kind, **json | given)
        self.row(SheetField, marker, element=element, kind="text")
        for flag in ("secret", "deleted"):
            self.row(SheetField, HIDDEN, element=element, kind="roll", **{flag: True})
        if marker == HIDDEN:
            self.picture(element=element)
        return element

    def picture(self, **fields):
        """Markdown for a new picture. All of them are planted where no reader may see them."""
        return f"![](picture:{a_picture(self.campaign, **fields).key})"

    def entry(self, marker, kind, role="table", naming=None, **given):
        part = Part(Role(role), marker, marker, marker, working=(marker,), given={"any": marker})
        part.mention = "part:1" if naming else ""
        given = {"position": next(self.positions), "facts": to_facts([part])} | given
        if marker == HIDDEN:
            given.setdefault("text", f"{marker} {self.picture()}")
        entry = self.row(Entry, marker, kind=kind, **given)
        if naming:
            self.row(Mention, marker, entry=entry, element=naming, key=part.mention)
        return entry

    def scene(self, marker, **given):
        number = Scene.objects.count() + 1
        given = {"adventure": Adventure.objects.first(), "number": number, "ended": True} | given
        scene = self.row(Scene, marker, **given)
        self.entry(marker, kinds.SCENE, scene=scene)
        for kind in set(kinds.KINDS) - set(kinds.HEADINGS):
            self.entry(marker, kind, scene=scene)
        if scene.ended:
            self.entry(marker, kinds.SCENE_END, scene=scene)
        return scene


@pytest.fixture
def planted(campaign, player):
    player("/scene The toll bridge")
    player(f"{HIDDEN} [[{HIDDEN} undone]]")
    player("/undo")
    player(f"{HIDDEN} as it first stood")
    player(EditEntry(entry=player.last.pk, text=STORY))
    player(f"/secret A word with [[{HIDDEN} stranger]]")
    plant = Planter(campaign)
    scene = player.scene
    plant_hidden_names(plant, scene)
    plant_names_within_names(plant, scene)
    plant_by_level(plant, scene)
    for flag in ("secret", "deleted"):
        for kind in set(kinds.KINDS) - set(kinds.HEADINGS):
            plant.entry(HIDDEN, kind, scene=scene, **{flag: True})
        plant.row(Note, HIDDEN, text=f"{HIDDEN} {plant.picture()}", **{flag: True})
        plant.row(SettingTruth, HIDDEN, **{flag: True})
        plant.row(NamedList, HIDDEN, kind="thread", **{flag: True})
        plant.row(Track, HIDDEN, kind="clock", length=4, flashpoints=[HIDDEN], **{flag: True})
    Campaign.objects.update(last_position=next(plant.positions))
    player(f"/end 0 They met [[{HIDDEN} character]].")

    plant = Planter(campaign)
    behind_the_scenes = plant.element(HIDDEN, "character", name=f"{HIDDEN} unmet")
    for flag in ("secret", "deleted"):
        plant.entry(HIDDEN, kinds.ROLL, naming=behind_the_scenes, scene=plant.scene(HIDDEN, **{flag: True}))
    plant.entry(HIDDEN, kinds.ADVENTURE, adventure=plant.row(Adventure, HIDDEN, deleted=True), deleted=True)
    plant_what_is_never_shown(plant, scene)
    plant_maps(plant, scene)
    plant.entry(UNFINISHED, kinds.NARRATION)
    last = plant.scene(UNFINISHED, ended=False)
    plant.entry(UNFINISHED, kinds.ROLL, naming=plant.element(UNFINISHED, "character"), scene=last)
    Campaign.objects.update(last_position=next(plant.positions))


def plant_hidden_names(plant, scene):
    """Secret and deleted names, in everything open that can name them."""
    links = []
    for kind in Element.Kind.values:
        secret = plant.element(HIDDEN, kind, name=f"{HIDDEN} {kind}", secret=True)
        gone = plant.element(HIDDEN, kind, name=f"{HIDDEN} former {kind}", deleted=True)
        for element in (secret, gone):
            if kind != Element.Kind.FOE:
                links += [f"[[{element}]] [[{element}|{HIDDEN}]] `[[{element}]]` [[{HIDDEN.upper()} ALIAS]]"]
            elif element.secret:  # no link means a foe, so only its name is hidden
                links += [f"[[{element}]] {element}"]
            plant.entry("open", kinds.EVENT, role="pick", naming=element, scene=scene)
            plant.entry(HIDDEN, kinds.RECORD, role="record", naming=element, scene=scene)
            plant.entry(HIDDEN, kinds.ROLL, role="record", naming=element, scene=scene)
            plant.row(Track, HIDDEN, kind="thread", thread=element, length=10)
    text, name = " ".join(links), f"[[{HIDDEN} character]]"
    plant.entry(name, kinds.QUESTION, text=text, interpretation=text, scene=scene)
    plant.row(Note, name, text=text)
    waiting = plant.row(NamedList, name, kind="character")
    plant.row(ListWeight, name, named_list=waiting, element=Element.objects.get(name=name[2:-2]), weight=1)
    plant.row(SettingTruth, name, text=text, quest=HIDDEN, source_id="open")
    plant.row(Track, name, kind="clock", length=4)
    plant.element(name, "character", name="Corin", aliases=[], notes=text)
    adventure = plant.row(Adventure, name, arc=text)
    plant.entry(name, kinds.ADVENTURE, adventure=adventure, facts={})
    Scene.objects.update(title=name)
    Campaign.objects.update(title=name, setting=text)


def plant_names_within_names(plant, scene):
    """Open names that link a secret one, its former name, each other and themselves."""
    secret = Element.objects.get(name=f"{HIDDEN} character")
    former = {"model": "campaigns.element", "row_id": secret.pk, "field": "name"}
    plant.row(Version, f"{HIDDEN} maiden name", **former)
    for kind in Element.Kind.values:
        name = f"Debt to [[{secret}]], [[{HIDDEN} maiden name]], [[Old {kind}]] and [[Old thread]]"
        debt = plant.element("open", kind, name=name, aliases=[])
        plant.entry("open", kinds.EVENT, role="pick", naming=debt, scene=scene)
        plant.entry("open", kinds.RECORD, role="record", naming=debt, scene=scene)
        plant.entry("open", "battle-end", role="side", naming=debt, scene=scene)
        plant.row(Track, "open", kind="thread", thread=debt, length=10)
        renamed = plant.entry("open", kinds.NARRATION, text=f"[[Old {kind}]]", scene=scene)
        plant.row(Mention, f"name:old {kind}", entry=renamed, element=debt)


def plant_by_level(plant, scene):
    for slug, kind in kinds.KINDS.items():
        marker = {Depth.STORY: STORY, Depth.ANSWERS: ANSWERS, Depth.MECHANICS: MECHANICS}.get(
            kind.depth, HIDDEN
        )
        part = Part(Role.TABLE, marker, marker, marker, working=(MECHANICS,))
        if slug not in kinds.HEADINGS:
            plant.entry(marker, slug, scene=scene, interpretation=STORY, facts=to_facts([part]))
    opening = [Part(Role.EVENT_ACTION, ANSWERS, ANSWERS), Part(Role.CHAOS, text=MECHANICS)]
    Entry.objects.filter(kind=kinds.SCENE).update(facts=to_facts(opening))
    Scene.objects.update(expected=MECHANICS)
    plant.row(Note, MECHANICS)
    plant.row(Track, MECHANICS, kind="clock", length=4)
    plant.element(MECHANICS, "thread")
    plant.element(MECHANICS, "character", name=STORY)


def plant_maps(plant, scene):
    """An open map on a picture that is not shown, with a secret place that has a map of its own."""
    known, lair = (plant.element("open", "place", name=name, aliases=[]) for name in ("Open land", "Lair"))
    secret = Element.objects.get(name=f"{HIDDEN} place")
    shown = plant.row(Map, "open", ground="picture", picture=plant.picture()[4:-1], progress=[HIDDEN])
    for place, on in ((known, shown), (secret, shown), (lair, plant.row(Map, HIDDEN, place=secret))):
        plant.row(Pin, HIDDEN, map=on, place=place, x=0, y=0, exits=[HIDDEN])
        plant.row(Way, HIDDEN, source=known, target=place, open=True)
        entry = plant.entry("open", kinds.NARRATION, scene=scene, secret=place == lair)
        plant.row(Visit, HIDDEN, entry=entry, place=place)
    plant.campaign.changed_in["map"] = 0
    plant.campaign.save(update_fields=["changed_in"])


def plant_what_is_never_shown(plant, scene):
    mara = Element.objects.get(name="Mara")
    plant.row(Tie, HIDDEN, source=mara, target=Element.objects.filter(secret=True).first())
    plant.row(Mention, HIDDEN, entry=Entry.objects.first(), element=mara)
    plant.row(TableLink, HIDDEN, table=Table.objects.create(name=HIDDEN))
    plant.row(GeneratorPin, HIDDEN, generator=Generator.objects.create(name=HIDDEN, parts=f"Sign: {HIDDEN}"))
    plant.row(Track, HIDDEN, kind="keyed")
    delved = plant.row(Track, "open", kind="ranked", rank="epic", length=40)
    plant.row(Site, HIDDEN, track=delved, denizens=[HIDDEN])
    plant.row(Version, HIDDEN, row_id=1)
    plant.row(Deck, HIDDEN, drawn=[HIDDEN])
    plant.row(Tie, HIDDEN, source=mara, target=Element.objects.get(name="Corin"))
    plant.row(Track, "open", kind="clock", length=4, notes=HIDDEN, trigger=HIDDEN, event=HIDDEN)
    Element.objects.filter(name="Corin").update(aliases=[HIDDEN])
    Adventure.objects.filter(headings=None).update(title=HIDDEN, arc=HIDDEN)
    Campaign.objects.update(favourite_dice=[[HIDDEN, HIDDEN]], state={HIDDEN: 1})
    force = plant.row(Force, HIDDEN)
    plant.row(Figure, HIDDEN, unit=plant.row(Unit, HIDDEN, force=force), number=1, characteristics=[HIDDEN])
    lists = {name: [HIDDEN] for name in ("activation", "offers", "suspended", "casualties")}
    plant.row(Battle, HIDDEN, scene=scene, first=force, second=force, **lists)
    plant.row(War, HIDDEN)
    plant.row(Calendar, HIDDEN)
    plant.row(Routine, HIDDEN)
    plant.row(Deal, HIDDEN, entry=Entry.objects.first(), force=force, units=[HIDDEN])
    foe = plant.row(Element, HIDDEN, kind="foe")
    plant.row(Fighter, HIDDEN, fight=plant.row(Fight, HIDDEN), element=foe, timers={HIDDEN: 1})


def test_the_marker_is_planted_in_every_text_field_of_every_kind_of_content(planted, campaign):
    unplanted = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        if issubclass(model, Content)
        for field in text_fields(model)
        if HIDDEN not in str(list(model.objects.values_list(field.name)))
    ]

    assert not unplanted, "Plant these above, where no reader may see them"
    assert Redactor(campaign).redact(HIDDEN, {}, markdown=False) == HIDDEN, "Redaction would hide a leak"


@pytest.mark.parametrize("finished_only", [False, True])
@at_each_level
def test_a_link_gives_what_its_level_allows_and_nothing_else(
    planted, campaign, client, level, shown, finished_only
):
    share = Share.objects.create(campaign=campaign, level=level, finished_only=finished_only, label=HIDDEN)
    keys = list(Picture.objects.values_list("key", flat=True))

    found = crawl(client, share)

    markers = [HIDDEN, STORY, ANSWERS, MECHANICS, UNFINISHED, *keys]
    where = {
        marker: [address for address, text in found.items() if marker in text.lower()] for marker in markers
    }
    seen = {marker: addresses for marker, addresses in where.items() if addresses}
    assert set(seen) == (shown if finished_only else shown | {UNFINISHED}), seen
    assert any("feed/" in address for address in seen[STORY])
    assert any("seen=" in address for address in seen[STORY])
    assert not any("feed/" in address for address in where[UNFINISHED])


@at_each_level
def test_every_export_without_secrets_gives_what_a_link_does(planted, campaign, level, shown):
    campaign.refresh_from_db()
    markers = [HIDDEN, STORY, ANSWERS, MECHANICS, *Picture.objects.values_list("key", flat=True)]

    for format in FORMATS:
        download = export(campaign, format, level, secrets=False)
        content = b"".join(download.chunks)
        if FORMATS[format].is_zip:
            book = ZipFile(BytesIO(content))
            content = b"".join(name.encode() + book.read(name) for name in book.namelist())
        text = f"{download.filename} {content.decode(errors='replace')}".lower()

        assert "debt to someone, someone" in text
        assert {marker for marker in markers if marker in text} == shown, format


# Numbers and flags cannot hold a marker. These are all the members that may have a value, by first level.
MEMBERS = {
    Level.STORY: {
        "campaign": "title setting mood ruleset overrides",
        "adventures": "id title arc",
        "scenes": "id adventure title outcome summary day date ended",
        "entries": "id scene adventure kind text interpretation facts pinned created_at",
        "parts": "role source text detail mention",
        "elements": "id kind name",
        "mentions": "id entry element key",
        "pictures": "id key element data",
        "maps": "id name place terrain ground",
        "pins": "id map place x y mark",
        "ways": "id source target",
        "days": "id entry number",
        "visits": "id entry place origin",
    },
    Level.ANSWERS: {"parts": "odds outcome tone given", "given": "kind turn"},
    Level.EVERYTHING: {
        "campaign": "chaos",
        "scenes": "expected thread chaos_start chaos_end",
        "parts": "dice working engine chance ladder",
        "given": "chaos",
        "elements": "notes status weight slot closed finding",
        "lists": "id kind name active",
        "list_weights": "id named_list element weight",
        "tracks": "id kind name thread rank progress length closed flashpoints armoured concluded exhausted",
        "fields": "id element name kind position value maximum rolls",
        "oracles": "id name credit use engine parameters",
        "notes": "id title text",
        "truths": "id name text source_id",
    },
}


def test_json_without_secrets_has_a_value_only_where_a_reader_may_know_it(db):
    campaign, allowed = specimen.populate(), set()

    for level, members in MEMBERS.items():
        allowed |= {(section, name) for section, names in members.items() for name in names.split()}
        file = json.loads(b"".join(export(campaign, "json", level, secrets=False).chunks))
        sections = {name: records for name, records in file.items() if isinstance(records, list)}
        parts = [part for entry in file["entries"] for part in entry["facts"].get("parts", ())]
        sections |= {
            "campaign": [file["campaign"]],
            "parts": parts,
            "given": [p.get("given", {}) for p in parts],
        }
        filled = {
            (section, name)
            for section, records in sections.items()
            for record in records
            for name, value in record.items()
            if value
        }

        assert filled - allowed == set(), level
        assert ("entries", "text") in filled


def test_json_without_secrets_does_not_say_whom_an_alias_or_a_label_means(campaign, player):
    player("[[Corin]] rows.")
    Element.objects.filter(name="Corin").update(aliases=["the Grey"])
    player("[[the Grey]] strikes, and [[Corin|a stranger]] flees.")

    file = json.loads(b"".join(export(campaign, "json", secrets=False).chunks))

    assert [(each["entry"], each["key"]) for each in file["mentions"]] == [(1, "name:corin")]


def test_a_friend_finds_no_secret_on_their_list_of_campaigns(planted, campaign, bob, as_bob):
    Share.objects.create(campaign=campaign, user=bob)

    page = as_bob.get("/").text

    assert "Someone" in page
    assert HIDDEN not in page.lower()
