from io import BytesIO

import pytest
from PIL import Image

from campaigns.core.commands import COMMANDS
from campaigns.generators.models import Generator
from campaigns.memory.models import Note
from campaigns.memory.pictures import store_picture
from campaigns.models import Element, SheetField, TableLink, Tie
from campaigns.sheets.models import SheetTemplate
from campaigns.skirmish.models import Battle, Figure, Force, ReactionSet
from campaigns.tracks.models import Trace, Track
from oracles.models import Oracle
from tests.oracles.tables import make_table
from tests.specimen.rows import add_day_rows, add_game_rows, add_map_rows, add_war_rows


@pytest.fixture
def do(player):
    """`do("delete-entry", entry=entry)` plays a command. A row stands for its id."""
    return lambda slug, **values: player(
        COMMANDS[slug](**{k: getattr(v, "pk", v) for k, v in values.items()})
    )


def picture(campaign, colour, **fields):
    content = BytesIO()
    Image.new("RGB", (40, 30), colour).save(content, "JPEG")
    return store_picture(campaign, content.getvalue(), **fields)


@pytest.fixture
def saga(player, do, alice):
    """A campaign with something of every kind. Whatever a reader must not learn has "hush" in it."""
    campaign = player.campaign
    labels = {"labels": {"yes": "Aye"}}
    oracle = Oracle.objects.create(name="Tide oracle", engine="fate-chart", parameters=labels)
    template = SheetTemplate.objects.create(
        owner=alice, name="Hush sheet", fields=[{"name": "A", "kind": "item"}]
    )
    player.uses(oracle=str(oracle.pk), further_oracles=["crge"], sheet=str(template.pk))
    weather = make_table("Weather", "Fog, with {{Wind}}", "Rain", owner=alice)
    make_table("Wind", "a breeze", "a gale", owner=alice)
    make_table("Unrelated", "nothing", owner=alice)
    TableLink.objects.create(campaign=campaign, table=weather, role="descriptor", pinned=True)
    map_, plan = picture(campaign, "tan"), picture(campaign, "red")

    for line in ("/scene The bridge", "/thread Find Ysolde", "/character Corin", "/character Hushmaster"):
        player(line)
    player(f"[[Corin]] waits with [[Hushmaster|hush hush]]. ![The ford](picture:{map_.key})")
    player("? likely: Is it guarded? [40]")
    player("=> Two sentries, both asleep.")
    player("/event [30 10 10]")
    player(f"/secret The hush plan: ![plan](picture:{plan.key})")
    player("A hush first draft.")
    do("edit-entry", entry=player.last, text="The toll is paid.")
    player("A hush mistake.")
    do("delete-entry", entry=player.last)
    player("/end +1 Across, with [[Hushmaster]] behind.")
    player("/scene A hush meeting [10]")
    player("They speak in a hush.")
    do("edit-scene", scene=player.scene, title="A hush meeting", secret=True)

    player("/adventure The far bank")
    player("/character Captain Vey")
    do("add-sample-forces")
    first, second = Force.of(campaign)[:2]
    own_set = ReactionSet.objects.get(key__isnull=False).copy_for(alice)
    do("start-battle", first=first, second=second, reaction_set=own_set, title="The ambush")
    do("next-turn")
    add_war_rows(Battle.of(campaign).get(), player.last)
    player("/roll 2d6+1")
    omen = Generator.objects.create(
        owner=alice, name="Hush omen", keep="clue", parts="Sign: {{Wind}}\nAt: dusk"
    )
    do("pin-generator", generator=omen)
    do("generate", generator=omen)

    corin, hidden = player.element("Corin"), player.element("Hushmaster")
    Element.objects.filter(pk=corin.pk).update(aliases=["The hush king"])
    Element.objects.filter(pk=hidden.pk).update(secret=True)
    Figure.objects.filter(pk=Figure.of(campaign).last().pk).update(character=hidden, name=hidden.name)
    picture(campaign, "blue", element=corin)
    picture(campaign, "black", element=hidden)
    Tie.objects.create(campaign=campaign, source=corin, target=hidden, label="owes hush money to")
    Note.objects.create(campaign=campaign, title="House rules", text="No horses. Ask [[Hushmaster]].")
    Note.objects.create(campaign=campaign, title="Hush notes", secret=True)
    clock = Track.objects.create(campaign=campaign, kind="clock", name="Dawn", length=6, progress=2)
    Track.objects.create(campaign=campaign, kind="clock", name="Hush clock", length=4, secret=True)
    Trace.objects.create(campaign=campaign, track=clock, entry=player.last)
    SheetField.objects.create(campaign=campaign, element=corin, name="HP", kind="meter", value=9, maximum=14)
    SheetField.objects.create(campaign=campaign, element=corin, name="Hush ring", kind="item", secret=True)
    add_game_rows(campaign, corin)
    add_map_rows(campaign, player.last)
    add_day_rows(campaign, player.last)
    return campaign
