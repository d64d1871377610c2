import pytest

from campaigns.core.refusals import Refusal
from campaigns.fights.arena import current_fight
from campaigns.fights.choices import standing_of
from tests.campaigns.fights.table import Table


def turns(table, player, count):
    seen = []
    for _ in range(count):
        seen.append(table.turn)
        player("/next")
    return seen


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/fight side [2 5]", [(1, "Rat 1"), (1, "Mara"), (2, "Rat 1")]),
        ("/fight by side [4 4]", [(1, "Mara"), (1, "Rat 1"), (2, "Mara")]),
        ("/fight by dx", [(1, "Rat 1"), (1, "Rat 2"), (1, "Rat 3"), (1, "Mara"), (2, "Rat 1")]),
        # The rats roll 3, 18 and 9, and Mara 9.
        ("/fight roll [3 18 9 9]", [(1, "Rat 2"), (1, "Mara"), (1, "Rat 3"), (1, "Rat 1"), (2, "Rat 2")]),
        ("/fight none", [(1, "Mara"), (2, "Mara")]),
    ],
)
def test_each_kind_of_initiative_gives_its_order(table, player, line, expected):
    player(line)

    assert turns(table, player, len(expected)) == expected


@pytest.mark.parametrize(
    ("field", "expected"),
    [("", ("side", "")), ("Initiative +2", ("roll", ""))],
)
def test_the_sheets_suggest_the_initiative(table, player, field, expected):
    table.equip("Mara", field)
    player("/fight")

    assert (table.arena.fight.initiative, table.arena.fight.field) == expected


def test_the_fantasy_trip_goes_by_adjusted_dx_and_a_foe_without_armour_by_its_dx(player):
    player.uses(sheet="fantasy-trip")
    for line in ("/player Wulf", "/foe Wolf: ST 10, DX 11", "/foe Bear: ST 20, DX 9", "/fight"):
        player(line)

    assert Table(player).order == ["Wolf", "Wulf", "Bear", "Mara"]  # Wulf has DX 12, less 2 for leather


def test_initiative_by_a_roll_adds_the_modifier_and_is_kept_for_the_next_fight(table, player):
    table.equip("Mara", "Initiative -2")
    player("/fight roll [9 9 9 10]")
    assert table.order[-1] == "Mara"

    for line in ("/fight by DX", "/fight end", "/foe Bat: HP 1, DX 15", "/fight"):
        player(line)

    assert (table.arena.fight.field, table.order) == ("DX", ["Bat", "Mara"])


def test_an_order_by_a_field_that_nobody_has_is_refused(table, player):
    with pytest.raises(Refusal, match="Nobody in this fight has a number called “Speed”"):
        player("/fight by Speed")


def test_a_side_acts_in_any_order_and_each_once(fighting, player):
    for line in ("/next", "/attack Rat 2: Mara [2]", "/damage"):
        player(line)
    assert fighting.turn == (1, "Rat 1")

    for line in ("/attack [2]", "/damage"):
        player(line)
    assert fighting.turn == (1, "Rat 3")


def test_the_fallen_lose_their_turns_until_they_are_healed(table, player, do):
    player("/fight by DX")
    life = table.sheet("Rat 2").life
    do("adjust-field", field=life, by=-5)
    assert turns(table, player, 3) == [(1, "Rat 1"), (1, "Rat 3"), (1, "Mara")]

    do("adjust-field", field=life, by=1)

    assert turns(table, player, 2) == [(2, "Rat 1"), (2, "Rat 2")]
    assert table.told[-2:] == ["Rat 2 falls", "Rat 2 is back in the fight"]


def test_a_quicker_latecomer_does_not_take_over_in_mid_turn(table, player):
    player("/fight by DX")
    player("/foe Bat: HP 1, DX 15")

    assert turns(table, player, 3) == [(1, "Rat 1"), (1, "Bat"), (1, "Rat 2")]


def test_a_latecomer_shares_the_initiative_that_its_side_has_rolled(fighting, player):
    player("/foe Bat: HP 1", 6)

    assert [fighting.fighter(name).initiative for name in ("Mara", "Rat 1", "Bat")] == [5, 2, 2]


def test_a_second_tab_cannot_pass_a_turn_that_has_passed(fighting, do):
    mara = fighting.fighter("Mara")
    do("pass-turn", fighter=mara, round=1)

    with pytest.raises(Refusal, match="moved on"):
        do("pass-turn", fighter=mara, round=1)


def test_the_turn_goes_on_when_its_fighter_is_deleted(table, player, do):
    player("/fight by DX")
    do("delete-element", element=player.element("Rat 1"))

    assert turns(table, player, 2) == [(1, "Rat 2"), (1, "Rat 3")]


@pytest.mark.parametrize("passed", range(4))
def test_a_condition_of_two_rounds_lasts_for_two_of_its_bearers_turns_whenever_it_lands(
    table, player, passed
):
    player("/fight by DX")
    turns(table, player, passed)
    player("/fight Rat 2 is Stunned for 2")
    stunned = []
    for _ in range(12):
        if table.turn[1] == "Rat 2":
            stunned.append([left for _, left in standing_of(table.arena, table.fighter("Rat 2")).conditions])
        player("/next")

    assert stunned == [[2], [1], []]
    assert table.told[-2:] == ["Rat 2 is Stunned", "Rat 2 is no longer Stunned"]


def test_a_timed_condition_ends_with_the_fight_and_any_other_stays(fighting, player):
    mara = fighting.fighter("Mara").element
    for line in ("/fight Mara is Dazed for 9", "/fight Mara is Poisoned", "/fight end"):
        player(line)

    assert dict(mara.fields.filter(kind="condition").values_list("name", "value")) == {
        "Dazed": 0,
        "Poisoned": 1,
    }


def test_a_fight_ends_within_its_scene_but_foes_at_hand_wait_for_the_next(table, player):
    for line in ("/scene The stair", "/scene The cellar [10]", "/fight", "/end"):
        player(line)

    assert [entry.kind for entry in player.entries[-3:]] == ["fight-start", "fight-end", "scene-end"]
    assert current_fight(player.campaign) is None
    assert player.element("Rat 1").closed


def test_a_fight_ends_without_a_word_when_its_own_scene_is_deleted(table, player, do):
    player("/scene The stair")
    stair = player.scene
    for line in ("/scene The cellar [10]", "/fight side [5 2]", "/fight Mara is Stunned for 2"):
        player(line)
    do("delete-scene", scene=stair)
    assert table.turn == (1, "Mara")

    do("delete-scene", scene=player.scene)

    assert current_fight(player.campaign) is None
    assert (player.sheet()["Stunned"], player.element("Rat 1").closed) == ("no", True)
    assert [entry.kind for entry in player.entries] == ["record"]  # of the rats, from before both scenes
    player("/undo")
    assert (table.turn, player.sheet()["Stunned"]) == ((1, "Mara"), "yes")


def test_a_foe_without_a_worked_out_field_goes_by_the_first_that_it_names(table, player):
    table.equip("Mara", "Load 1, Pace: =max(0, DX - Load)")
    player("/foe Slug: HP 9, DX 10, Load 20")

    player("/fight by Pace")

    assert table.order == ["Rat 1", "Rat 2", "Rat 3", "Mara", "Slug"]


def test_a_tab_that_is_a_whole_round_behind_passes_no_turn(fighting, player, do):
    for line in ("/next", "/next"):
        player(line)

    with pytest.raises(Refusal, match="moved on"):
        do("pass-turn", fighter=fighting.fighter("Mara"), round=1)


def test_a_round_is_one_entry_until_the_player_writes(fighting, player):
    for line in ("/attack Rat 1 [2]", "/next", "/attack [2]", "It hurts.", "/damage", "/next"):
        player(line)

    rounds = [entry.parts[0].text for entry in player.entries if entry.kind == "fight-round"]
    assert rounds == ["Round 1", "Round 1, continued", "Round 2"]


def test_a_fight_can_be_fought_in_the_middle_of_a_battle(table, player, do):
    first, second = (do("add-force", name=name).added[0] for name in ("Reds", "Blues"))
    for force in (first, second):
        do("add-unit", force=force, name="Line", size=2)
    do("start-battle", first=first, second=second)
    for line in ("/fight side [5 2]", "/turn [3 5]", "/attack Rat 1 [2]", "/turn [3 5]", "/next", "/end"):
        player(line)

    kinds = [entry.kind for entry in player.entries[-7:]]
    assert kinds == [*["battle-turn", "fight-round"] * 2, "fight-end", "battle-end", "scene-end"]
