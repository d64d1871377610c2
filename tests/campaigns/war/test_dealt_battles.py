"""Dealing a battle, and its hidden enemies. The Reds have four figures, whose Reps add up to 14."""

import pytest

from campaigns.core.refusals import Refusal
from campaigns.sharing.visibility import Visibility
from campaigns.skirmish.models import Figure, ReactionSet
from campaigns.war.models import HiddenEnemy
from tests.campaigns.exchange.files import exported, imported
from tests.fixtures import Player


def told(entry):
    return [(part.source, part.text) for part in entry.parts]


def on_table(general):
    return [
        figure.name
        for figure in Figure.of(general.campaign).filter(fielded=True, unit__force=general.battle.second)
    ]


def sections(general):
    return [marker.section for marker in HiddenEnemy.of(general.campaign).filter(outcome="")]


def test_a_battle_is_dealt_against_your_strength_rolled_again_in_part_and_started_once(armies, take):
    play = armies.player
    play("/march Reds: The mill")
    play("/battle [1 2 3 6 2]")
    assert told(play.last) == [
        ("Mission", "Hold the crossing"),
        ("Ground", "A walled farm"),
        ("At", ""),
        ("Deployment", "They were here first"),
        ("Enemy", "Much stronger"),
    ]
    assert play.last.parts[-1].detail.startswith("Militia (7, Rep 3)")  # 150% of 14 is 21

    play("/battle again mission [2]")
    play("/battle again enemy [1 4]")
    dealt = play.last
    assert [text for _, text in told(dealt)][::4] == ["Break through", "Much weaker"]
    assert dealt.parts[2].element == play.element("The mill")

    take("Start the battle", 1, 2, 6)
    assert (play.scene.title, str(armies.battle)) == ("Break through", "Reds against Enemy detachment")
    assert on_table(armies) == ["Regulars #1", "Regulars #2"]  # 60% of 14 is 8.4
    assert (armies.battle.second.enemy, armies.battle.second.place) == (True, play.element("The mill"))
    assert sections(armies) == [1, 2, 6]
    assert [entry.kind for entry in play.entries if entry.scene][:3] == [
        "scene",
        "battle-deal",
        "battle-start",
    ]
    with pytest.raises(Refusal, match="has not begun"):
        armies("deal-part-again", entry=dealt.pk, part=1)
    with pytest.raises(Refusal, match="No dealt battle is waiting"):
        play("/battle start")

    play("/undo")
    armies("delete-force", force=armies.force("Reds").pk)
    with pytest.raises(Refusal, match="no longer in this campaign"):
        play("/battle start")


def test_a_battle_is_not_dealt_for_the_enemy(armies):
    with pytest.raises(Refusal, match="Blues is the enemy’s"):
        armies.player("/war Reds against Blues\n/battle Blues")


def test_a_battle_that_is_dealt_in_a_secret_scene_is_fought_in_secret(armies):
    for line in ("/secret /scene The plan", "/battle", "/battle start"):
        armies.player(line)

    assert all(entry.is_secret for entry in armies.player.entries if entry.kind.startswith("battle"))


def test_markers_move_in_the_send_that_first_places_them(war):
    war.player("/hidden [1 2 3]\n/turn [1 2  1 1  1 1  1 1]")

    assert sections(war) == [4, 5, 6]


def test_markers_move_each_turn_and_the_last_is_troops_while_some_are_hidden(armies):
    armies.add_unit("Blues", "Scouts", Kite=4)
    play = armies.player
    play("/battle Reds against Blues")
    play("/battle start [2 2 5]")
    assert on_table(armies) == ["Wren", "Rook", "Tern", "Swift"]

    play("/turn [1 2  1 4  5 5  6 3]")
    assert sections(armies) == [5, 2, 4]
    play("/seen A [5 6]")
    assert armies.last_act == [("Marker A", "Seen in section 5"), ("Nothing is there", "")]
    play("/seen b [1 6 2]")
    assert armies.last_act[1] == ("A warning", "Birds go up")
    with pytest.raises(Refusal, match="no longer on the table"):
        armies("see-marker", marker=HiddenEnemy.objects.first().pk)
    with pytest.raises(Refusal, match="markers on the table already"):
        play("/hidden")
    armies("see-marker", 6, 6, 6, marker=HiddenEnemy.objects.last().pk)
    assert on_table(armies)[4:] == ["Kite"]

    # After the warning there are three dice. With no reserve left, a quarter of the Reds' 14 is raised.
    play("/hidden [1 1 1]")
    play("/seen C [6 4 4 1]")
    assert on_table(armies)[5:] == ["Levies #1"]


def test_a_sets_own_tables_are_dealt_and_the_built_in_ones_once_it_is_deleted(armies, alice):
    content = {"war": {"missions": [["Steal the goose"]], "markers": 1}}
    mine = ReactionSet.objects.create(owner=alice, name="Mine", content=content)
    armies("deal-battle", 2, force=armies.force("Reds").pk, reaction_set=mine.pk, in_plain_sight=True)
    assert told(armies.player.last)[:2] == [("Mission", "Steal the goose"), ("Ground", "A walled farm")]
    armies.player("/battle start")
    assert armies.battle.reaction_set == mine
    armies.player("/undo")

    mine.delete()
    armies.player("/battle again mission [1]")
    armies.player("/battle start")
    assert (armies.player.scene.title, sections(armies)) == ("Hold the crossing", [])


def test_a_dealt_battle_is_for_readers_of_the_answers_and_not_of_the_story_alone(armies):
    armies.player("/battle Reds")

    for level, is_shown in (("story", False), ("answers", True)):
        assert (armies.player.last in Visibility(armies.campaign, level).entries()) is is_shown


def test_a_dealt_battle_travels_in_a_file_with_its_set_and_starts_there(armies, alice, bob):
    mine = ReactionSet.objects.create(owner=alice, name="Mine", content={"war": {"markers": 1}})
    armies("deal-battle", force=armies.force("Reds").pk, reaction_set=mine.pk)

    copy = Player(imported(bob, exported(armies.campaign)))
    copy("/battle start [6]")
    assert sections(copy) == [6]
