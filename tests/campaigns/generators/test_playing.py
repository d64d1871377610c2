import pytest
from django.urls import reverse

from campaigns.api.entries import described
from campaigns.core.play import play
from campaigns.core.refusals import DiceWanted, Refusal
from campaigns.core.rules import Rules
from campaigns.exchange.exporting import export
from campaigns.generators import tables
from campaigns.generators.built_ins import shipped_generators
from campaigns.generators.commands import Pin
from campaigns.generators.models import Generator
from campaigns.models import Element
from campaigns.scenes.line import TypedLine
from campaigns.scenes.models import Entry
from oracles.engines import PlayerDice
from oracles.models import Package, Table
from oracles.rulesets import GENRES
from tests.oracles.tables import make_table, words_of


class Faces:
    """Lonefire's own dice, with known results."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides, lowest=1):
        return next(self.faces)


def lines(player, index=-1):
    return [f"{part.source}: {part.element or part.text}" for part in player.entries[index].parts]


def test_columns_share_a_row_and_roll_again_together_even_without_their_generator(player, do, lair):
    player("/generate lair: in the cellar [1 4]")
    assert lines(player) == ["Name: Rat", "Age: 4 years", "Look: It gnaws.", "Sheet: HP 2, Bite d3"]
    assert player.last.text == "in the cellar"

    lair.delete()
    player.dice = PlayerDice([2])
    do("generate-again", entry=player.last, part=2)

    assert lines(player) == ["Name: Owl", "Age: 4 years", "Look: It stares.", "Sheet: HP 3, Bite d3"]


def test_real_dice_are_asked_for_part_by_part(campaign, lair):
    with pytest.raises(DiceWanted, match="Age"):
        play(campaign.pk, TypedLine(text="/generate Lair"), PlayerDice([1]))


def test_a_foe_is_kept_with_its_sheet_once_and_undo_takes_it_back(player, do, lair):
    player("/generate Lair [2 4]")
    entry = player.last
    player("=> There are {2d6} of them.")  # a roll that is no part of the notes
    do("keep-generated", entry=entry, keep="foe")

    assert player.element("Owl").notes == "Age: 4 years\nLook: It stares."
    assert player.sheet("Owl")["HP"] == "3/3"
    for slug, message in {"keep-generated": "kept already", "generate-again": "stands as it fell"}.items():
        with pytest.raises(Refusal, match=message):
            do(slug, entry=entry, part=1, keep="foe")

    player("/undo")
    assert lines(player)[0] == "Name: Owl"
    assert not Element.of(player.campaign).filter(kind="foe")


def test_what_is_kept_is_listed_numbered_after_a_namesake_and_as_secret_as_its_roll(player, do, lair):
    for line in ("/generate Lair [1 4]", "/secret /generate Lair [1 5]"):
        player(line)
        do("keep-generated", entry=player.last, keep="thread")

    threads = Element.of(player.campaign).filter(kind="thread")
    assert list(threads.values_list("name", "weight", "secret")) == [("Rat", 1, False), ("Rat 2", 1, True)]


@pytest.mark.parametrize("between", [(), ("/foe Bat: HP 1",)])
def test_a_secret_foe_joins_an_open_fight_without_hiding_the_round(player, do, between):
    player.heeds_warnings = True
    for line in ("/foe Rat: HP 3", "/fight", "/secret /generate Foe"):
        player(line)
    rolled = player.last
    for line in between:
        player(line)

    do("keep-generated", entry=rolled, keep="foe")

    foe = Element.of(player.campaign).latest("pk")
    assert foe.secret
    assert [each.secret for each in player.entries if each.kind == "fight-round"] == [False]
    told = b"".join(export(player.campaign, "json", secrets=False).chunks).decode()
    assert "joins the fight" in told
    assert foe.name not in told


def test_rolling_again_after_keeping_changes_only_what_the_player_has_left_alone(player, do, lair):
    player("/generate Lair [1 4]")
    do("keep-generated", entry=player.last, keep="place")
    player.dice = PlayerDice([2, 6, 1])
    do("generate-again", entry=player.last, part=0)
    assert player.element("Owl").notes == "Age: 4 years\nLook: It stares.\nSheet: HP 3, Bite d3"
    assert lines(player)[0] == "New place: Owl"

    Element.objects.filter(name="Owl").update(name="Hoot", notes="Age: ancient")
    for part, message in enumerate(["has been renamed", "“Age” has been changed"]):
        player.dice = PlayerDice([1])
        with pytest.raises(Refusal, match=message):
            do("generate-again", entry=player.last, part=part)


def test_a_named_npc_is_listed_and_gets_only_what_the_notes_lack(player):
    player("/npc Osmund [1 2 3]")
    assert player.element("Osmund").notes == (
        "Role: apprentice\nManner: always eating\nMotive: to be left in peace"
    )
    assert len(player.entries) == 1

    Element.objects.filter(name="Osmund").update(notes="Tall.\n**Role**: reeve\nmotive: gold")
    player("/npc osmund [5]")
    osmund = player.element("Osmund")
    assert (osmund.notes, osmund.weight) == ("Tall.\n**Role**: reeve\nmotive: gold\nManner: blunt", 2)
    assert lines(player) == ["Character: Osmund", "Manner: blunt"]


@pytest.mark.parametrize("line", ["/secret /npc Osmund", "/secret /scene The cellar\n/npc Osmund"])
def test_a_secret_roll_stays_out_of_notes_that_readers_see(player, line):
    player("/character Osmund")
    player(f"{line} [1 2 3]")

    assert player.last.is_secret
    assert "Role: apprentice" in lines(player)
    assert player.element("Osmund").notes == ""


def test_the_api_still_calls_a_new_character_a_roll(player):
    player("/npc")
    (entry,) = described(player.campaign, Entry.of(player.campaign))

    assert entry.kind == "roll"
    assert [each.source for each in entry.results] == ["New character", "Role", "Manner", "Motive"]


def test_a_built_in_does_not_repeat_itself_unless_the_players_dice_say_so(player):
    def danger(*faces, typed=""):
        player.dice = Faces([each for face in faces for each in (face, 1)])  # a d66
        player(f"/generate Danger {typed}")
        return player.last.parts[0].dice[0].face

    assert [danger(3), danger(3, 3, 4), danger(4, 3, 5), danger(typed="[3 1]")] == [3, 4, 5, 3]
    assert danger(*[3] * 8) == 3  # it gives up, since a table may have nothing new left


def test_a_players_own_generator_keeps_its_odds_but_a_new_roll_differs(player, do, lair):
    player.dice = Faces([1, 4, 1, 4, 4, 6])
    player("/generate Lair\n/generate Lair")
    assert lines(player, -2) == lines(player, -1)

    do("generate-again", entry=player.last, part=1)
    assert lines(player)[1] == "Age: 6 years"


def test_a_bound_table_without_the_columns_gives_way_to_the_genres(player, do, alice):
    rooms = make_table("Rooms", "A cave", owner=alice)
    finds = make_table("Finds", (1, 1, "Key", "It is bent."), owner=alice, columns=("Name", "Description"))
    do("bind-tables", roles={"room": rooms.pk, "find": finds.pk})
    player("/generate Room [1 1]")

    assert (lines(player)[0], lines(player)[2]) == ("Name: Flooded crypt", "Hidden here: Key. It is bent.")


def test_a_role_is_the_bound_table_then_the_games_then_the_genres(player, do, alice):
    def role():
        return Rules(player.campaign).topic_table("npc-role")

    assert role().key == "npc-role"
    player.uses(genre="fantasy")
    assert role().key == "fantasy-npc-role"

    game = Package.objects.create(
        key="fen", rules={"name": "Fen", "description": ""}, roles={"npc-role": "r"}
    )
    Table.objects.filter(pk=make_table("Trades", "reeve").pk).update(package=game, source_id="r")
    player.uses("fen", genre="fantasy")
    assert role().name == "Trades"

    do("bind-tables", roles={"npc-role": make_table("Mine", "eel-wife", owner=alice).pk})
    player("/npc")
    assert "Role: eel-wife" in lines(player)


def test_the_genre_is_chosen_with_a_new_campaign(as_alice, alice):
    as_alice.post("/campaigns/new/", {"title": "Far out", "genre": "space"})

    assert Rules(alice.campaigns.get()).options.genre == "space"


def test_a_word_finds_the_genres_table_and_without_a_genre_the_one_it_always_did(player):
    def rolled(word):
        player(f"/table {word}")
        return player.last.parts[0].source

    assert (rolled("manner"), rolled("room")) == ("NPC manner", "Fantasy room")
    player.uses(genre="fantasy")
    assert rolled("manner") == "Fantasy manner"


def test_pickers_put_the_genres_tables_first_and_other_genres_last(player, get_page):
    def found():
        labels = get_page("table-dialog", q="manner").select("#found-tables .label")
        chosen = get_page("finder", q="manner").select("[value^=roll-table]")
        return labels[0].text.split()[0], chosen[0].text.split()[0]

    assert found() == ("NPC", "NPC")
    player.uses(genre="fantasy")
    assert found() == ("Fantasy", "Fantasy")


@pytest.mark.parametrize("picker", ["table-dialog", "finder"])
def test_pickers_leave_out_the_tables_whose_rows_have_gaps(player, get_page, picker):
    assert "Stuck on a goal" not in get_page(picker, q="stuck on a").text


def test_every_built_in_finds_its_tables_in_every_genre(db):
    lookups = {genre: tables.lookup_outside(None, genre) for genre in ["", *GENRES]}
    for key, shipped in shipped_generators().items():
        for genre in [shipped["genre"]] if shipped["genre"] else lookups:
            assert tables.faults([shipped["parts"]], lookups[genre], {}) == [], (key, genre)


def test_a_pin_shows_follows_a_rename_and_lends_the_generator_to_a_guest(player, guest, alice, as_alice):
    def screen():
        return words_of(as_alice.get(player.campaign.get_absolute_url()))

    mine = Generator.objects.create(owner=alice, name="Omen", parts="Sign: {{1d4}} crows")
    with pytest.raises(Refusal, match="no longer exists"):
        guest(Pin(generator=mine.pk))
    assert "Omen" not in screen()

    player(Pin(generator=mine.pk))
    assert "Omen" in screen()
    as_alice.post(reverse("edit-generator", args=[mine.pk]), {"name": "Portent", "parts": mine.parts})
    assert "Portent" in screen()
    guest("/generate Portent [3]")
    assert lines(player) == ["Sign: 3 crows"]

    mine.delete()
    assert "Portent" not in screen()


def test_a_roll_that_is_too_large_is_refused(player, alice):
    Generator.objects.create(owner=alice, name="Horde", parts="A: {{600d6}}\nB: {{600d6}}")

    with pytest.raises(Refusal, match="more than 1,000 dice"):
        player("/generate Horde")


@pytest.mark.parametrize("role", ["room", "country", "creature", "find", "danger"])
def test_a_role_that_generators_read_can_be_rolled_by_itself(player, do, role):
    do("roll-roles", roles=[role])

    assert player.last.parts[0].source == f"Fantasy {role}"
