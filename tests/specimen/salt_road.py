"""The Salt Road: a campaign with all that release 0.1.0 had."""

from io import BytesIO

from PIL import Image

from campaigns.core.services import create_campaign
from campaigns.memory.models import Note, Version
from campaigns.memory.pictures import store_picture
from campaigns.models import Share, TableLink, Tie
from campaigns.scenes.commands.entries import DeleteEntry
from campaigns.skirmish.models import Battle, Figure, Force, ReactionSet, Unit
from campaigns.tracks.models import Trace, Track
from tests.fixtures import Player
from tests.oracles.tables import make_table

PROSE = '[[Corin]] will not meet my eye. 雨 🔥 <b>"%s"</b> \\ \u2028 The end.'


def play(alice, bob):
    campaign = create_campaign(alice, "The Salt Road", players=["Mara"], setting="A dry coast.")
    player = Player(campaign)
    weather = make_table("Weather", "Rain", "Fog", owner=alice)
    TableLink.objects.create(campaign=campaign, table=weather, pinned=True, exclusive=True)
    _play(player)
    _remember(player)
    _fight(player)
    # A command would have noted that these are in use.
    campaign.changed_in |= dict.fromkeys(("note", "track", "force", "unit", "figure", "battle"), 0)
    campaign.save(update_fields=["changed_in"])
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
    track = Track.objects.create(campaign=campaign, kind="thread", thread=thread, length=10, progress=2)
    Trace.objects.create(campaign=campaign, track=track, entry=player.last)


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
    Battle.objects.create(
        campaign=campaign, scene=player.scene, first=first, second=second, reaction_set=rules, ended=True
    )
