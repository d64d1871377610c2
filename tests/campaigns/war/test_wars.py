import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core.refusals import Refusal, Unconfirmed
from campaigns.exchange.exporting import export
from campaigns.maps.markers import markers_by_place
from campaigns.maps.models import Way
from campaigns.skirmish.models import Figure
from campaigns.war.models import War


@pytest.fixture
def fought(armies):
    """The Reds have won a battle, in which Birch died, Cedar fled and Rook was put out of the fight."""
    armies.player("/war Reds against Blues")
    armies.start(title="The ford")
    for name, state in (("Birch", "dead"), ("Cedar", "fled"), ("Rook", "out")):
        armies("mark-figures", figures=name, state=state)
    armies("end-battle", holder=0)
    return armies


def morale(general):
    return [value for _, value in War.of(general.campaign).last().sides]


def reps(general, names):
    return [general.figure(name).rep for name in names.split()]


def test_the_aftermath_moves_morale_at_once_and_rosters_only_when_offers_are_taken(fought, take, get_page):
    recovery, morales = "1 1  6 6", "2 4 6  5 6"  # Cedar comes back, and Rook dies
    rises, falls, drafts = "6 5  1 1 6", "1", "3 1"  # Ash Damson, Wren Tern Swift; Cedar
    fought.player(f"/aftermath [{recovery} {morales} {rises} {falls} {drafts}]")
    assert morale(fought) == [5, 3]
    assert reps(fought, "Ash Cedar Swift") == [5, 3, 3]
    with pytest.raises(Refusal, match="No battle of a war is waiting"):
        fought.player("/aftermath")

    take("Change the Reps")
    assert reps(fought, "Ash Cedar Damson Wren Swift") == [6, 2, 2, 4, 4]
    take("Replace your losses")
    recruit = Figure.of(fought.campaign).last()
    assert (recruit.unit.name, recruit.rep, recruit.weapon, recruit.number) == ("Line", 3, "Musket", 9)
    assert "#" not in recruit.name
    for label in ("Change the Reps", "Replace your losses", "Replace the enemy’s losses"):
        with pytest.raises(AssertionError, match="Nothing offers"):
            take(label)

    # The record outlasts the enemy.
    fought("delete-force", force=fought.force("Blues").pk)
    fought("empty-bin", looked=fought.campaign.revision)
    record = get_page("figure-dialog", fought.figure("Cedar").pk).find("h3", string="Service record").parent
    assert " ".join(record.li.text.split()).endswith("The ford Won · Fled · Fell to Rep 2")


@pytest.mark.parametrize(("holder", "dice"), [(1, [2, 3]), (None, [2, 2])])
def test_only_a_clear_winner_rolls_a_third_die_for_morale(armies, holder, dice):
    armies.player("/war Reds against Blues")
    armies.start()
    armies("end-battle", holder=holder)

    armies.player("/aftermath")

    assert [len(part.dice) for part in armies.player.last.parts if part.source in ("Reds", "Blues")] == dice


def test_a_war_ends_when_a_side_breaks_and_offers_what_comes_next(fought, take):
    war = War.of(fought.campaign).get()
    fought("edit-war", war=war.pk, ours="Reds", theirs="Blues", our_morale=1, their_morale=4)
    fought("recover", spare_all=True)
    fought.player("/aftermath [2 2 2  1 6  2 2 2 2 2  2 2  1  3]")

    assert morale(fought) == [0, 4]
    assert fought.player.last.parts[0].text == "The war is won by Blues"
    take("Add it as a thread")
    assert fought.player.element("Get the treaty signed").kind == "thread"
    take("Start a new war")
    assert (morale(fought), fought.force("Blues").enemy) == ([4, 4], True)
    with pytest.raises(Refusal, match="End that war first"):
        fought.player("/war Us against Them")
    fought.player("/war end")
    assert War.running(fought.campaign) is None


def test_a_war_does_not_drop_an_aftermath_without_a_word(fought):
    play = fought.player
    play.heeds_warnings = True
    with pytest.raises(Unconfirmed, match="The ford”, and making peace drops it"):
        play("/war end")

    fought("edit-war", war=War.running(play.campaign).pk, ours="Reds", theirs="Blues", our_morale=1)
    fought("recover", spare_all=True)
    fought.start()
    fought("end-battle")
    assert "later battles have no aftermath" in play("/aftermath [2 2 2  1 6]").notice


def test_the_end_of_a_war_gives_away_no_secret_battle(fought):
    play = fought.player
    fought("edit-scene", scene=play.scene.pk, title="The ford", secret=True)
    for line in ("/scene In the open", "/aftermath", "/war end"):
        play(line)

    assert "ends in a truce" in (text := public_text(play.campaign))
    assert "battle" not in text


def test_a_figure_is_replaced_only_after_the_battle_that_it_was_lost_in(fought, take):
    fought("recover", spare_all=True)
    fought.start()
    fought("mark-figures", figures="Cedar", state="dead")
    fought("end-battle", holder=0)

    for _ in range(2):
        fought.player(f"/aftermath [1 1 6  1 1 {'6 ' * 20}]")
        assert fought.player.last.parts[-1].text == "1 lost, 1 replaced"


def test_a_battle_counts_only_between_the_two_sides_and_while_its_scene_stands(fought):
    fought("delete-scene", scene=fought.player.scene.pk)
    fought("take-side", force=fought.force("Blues").pk)
    fought.start()
    assert "does not count" in fought("end-battle", holder=1).notice
    with pytest.raises(Refusal, match="No battle of a war is waiting"):
        fought.player("/aftermath")


def public_text(campaign):
    campaign.refresh_from_db()
    return b"".join(export(campaign, "markdown", "answers", secrets=False).chunks).decode()


def test_readers_get_the_aftermath_unless_the_battle_or_the_war_is_secret(fought):
    play = fought.player
    play("/aftermath")
    assert "Campaign morale" in public_text(play.campaign)

    play("/undo")
    fought("edit-scene", scene=play.scene.pk, title="The ford", secret=True)
    play("/scene In the open")
    play("/aftermath")
    assert "Campaign morale" not in public_text(play.campaign)

    play("/war end")
    play("/secret /war Reds against Zzyzx")
    for line in ("/battle Reds", "/battle start", "/end", "/aftermath", "/war end"):
        play(line)
    assert "Zzyzx" not in public_text(play.campaign)


def test_the_recovery_from_a_secret_battle_stays_secret_after_an_open_one(fought):
    fought("edit-scene", scene=fought.player.scene.pk, title="The ford", secret=True)
    fought.start(title="In the open")
    fought("end-battle")
    fought("recover")

    assert "Cedar" not in public_text(fought.campaign)


def test_units_change_forces_and_forces_follow_their_place(armies, do):
    play = armies.player
    play("/transfer Band: Reds")
    assert armies.unit("Band").force == armies.force("Reds")
    play("/undo")
    armies.start()
    with pytest.raises(Refusal, match="middle of a battle"):
        play("/transfer Band: Reds")

    play("/march reds: The mill")
    play("/march blues: The ford")
    mill = play.element("The mill")
    do("merge", element=mill, other=play.element("The ford"))
    (markers,) = markers_by_place(play.campaign).values()
    assert [marker.label for marker in markers] == ["Reds", "Blues"]


def test_a_march_joins_its_two_places_and_part_of_a_name_picks_the_enemy(armies):
    armies.player("/war red against blu\n/march Reds: Ash\n/march Blues: Birch\n/march Reds: Cedar")

    assert [armies.force(name).enemy for name in ("Reds", "Blues")] == [False, True]
    assert list(map(str, Way.objects.all())) == ["Ash to Cedar"]


def test_a_skirmish_without_a_war_shows_none_of_it_and_asks_nothing_about_it(armies, get_page):
    with CaptureQueriesContext(connection) as queries:
        armies.start()
        armies("next-turn")
        page = str(get_page("campaign"))
        armies("end-battle")
        get_page("force", armies.force("Reds").pk)

    assert not any(word in page for word in ("war.css", "Hide enemies", "Wage a war", "Deal a battle"))
    assert not [query for query in queries if '"war_' in query["sql"]]
