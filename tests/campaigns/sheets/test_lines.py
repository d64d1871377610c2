"""The typed lines of sheets."""

import pytest

from campaigns.core.refusals import Refusal, Unconfirmed
from campaigns.models import Element


@pytest.mark.parametrize(
    ("lines", "kind", "shown"),
    [
        (["X 14/14", "X -5"], "meter", "9/14"),
        (["X 14/14", "X -5", "X +20"], "meter", "14/14"),
        (["X 14/14", "X -20"], "meter", "-6/14"),
        (["X 14/14", "X-5", "X - 2", "X += 1"], "meter", "8/14"),
        (["DX 2", "X: DX+d20"], "roll", "DX+d20"),
        (["X 14/14", "X 9"], "meter", "9/14"),
        (["X 14/14", "X=-2"], "meter", "-2/14"),
        (["X 9/14", "X 9/20"], "meter", "9/20"),
        (["X 9/14", "X 30/20"], "meter", "20/20"),
        (["X 14/14", "X -1d6 [4]"], "meter", "10/14"),
        (["X 14/14", "X -1d6+1 [4]"], "meter", "9/14"),
        (["X 9/14", "X -1d6-3 [1]"], "meter", "9/14"),  # a light blow does not heal
        (["X 3", "X -5", "X +4"], "number", "2"),
        (["X -2", "X -1"], "number", "-3"),
        (["X 3", "X=-2"], "number", "-2"),
        (["X 3", "X +2d4 [1 2]"], "number", "6"),
        (["X +2", "X -1"], "modifier", "-1"),
        (["X +2", "X -1", "X +3"], "modifier", "+3"),
        (["X +2", "X 5", "X -1"], "number", "4"),
        (["X -1d6"], "text", "-1d6"),
        (["X +2", "X -1d6"], "text", "-1d6"),
        (["X: [3]"], "text", "[3]"),
        (["X 2d6 fire"], "roll", "2d6 fire"),
        (["X 2d6", "X 7"], "number", "7"),
        (["X:"], "text", ""),
        (["X: =wings="], "text", "=wings="),
        (["Wits 3", "X: (Wits)d10cs>5"], "roll", "(Wits)d10cs>5"),
        (["X: {4d6,3d8}kh1"], "roll", "{4d6,3d8}kh1"),
        (["X: (see the d20 table)"], "text", "(see the d20 table)"),
        (["X +2", "X +2 vs undead"], "text", "+2 vs undead"),
        (["DX 12", "X=10+DX", "DX -3"], "formula", "19"),
        (["DX 12", "X: DX"], "text", "DX"),
    ],
)
def test_a_stat_is_made_set_and_changed(player, lines, kind, shown):
    for line in lines:
        player(f"/stat {line}")

    assert (player.field("X").kind, player.field("X").shown) == (kind, shown)


def test_a_change_is_one_line_of_the_journal_with_its_dice_and_is_undone(player):
    player("/stat HP 14/14, Gold 10")
    player("/stat HP -1d6, Gold +5 [4]")

    (part,) = player.last.parts
    assert (player.last.kind, part.detail, part.dice[0].face) == ("record", "HP 14 → 10, Gold 10 → 15", 4)
    player("/undo")
    assert player.sheet() == {"HP": "14/14", "Gold": "10"}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("HP -5: 3 arrows", "3 arrows"),
        ("HP -5 from the troll", "from the troll"),
        ("HP -1d6 fire [5]", "fire"),
    ],
)
def test_words_after_a_change_say_why_and_leave_the_meter_a_meter(player, line, why):
    player("/stat HP 14/14")

    player(f"/stat {line}")

    assert (player.sheet(), player.last.text) == ({"HP": "9/14"}, why)


def test_a_stat_that_only_starts_like_a_name_is_the_players_own(player):
    for line in ("/thread Gold", "/character The Blood", "/stat Gold coins 5", "/stat Blood 10, ST 3"):
        player(line)
    player("/stat Blood = 4")
    player("/stat [[Corin]] trust 3")
    player("/roll d6+[[Corin]] trust [1]")

    assert player.sheet() == {"Gold coins": "5", "Blood": "4", "ST": "3", "[[Corin]] trust": "3"}
    assert player.last.parts[0].outcome == "4"
    assert "The Blood has a sheet now" in player("/stat Blood pool 10").notice


@pytest.mark.parametrize(
    ("lines", "sheet"),
    [
        (["Torch 5", "torch -1"], {"Torch": "4"}),
        (["Torch 5", "Torch 2", "Torch +1"], {"Torch": "3"}),
        (["Chain mail"], {"Chain mail": "1"}),
        (["Chain mail", "Chain mail"], {"Chain mail": "2"}),
        (["3 Rations", "Rations x2"], {"Rations": "2"}),
        (["Torch 5", "-1 Torch"], {"Torch": "4"}),
        (["10 foot pole", "+1 sword"], {"10 foot pole": "1", "+1 sword": "1"}),
        (["Gold 3d6*10 [1 2 3]"], {"Gold": "60"}),
        (["Sword +1: 1", "Sword +1", "Sword +1 -1"], {"Sword +1": "1"}),
        (["Key to [[place: The mill]]: rusty"], {"Key to [[place: The mill]]": "1"}),
        (["Rope 2", "Rope: frayed"], {"Rope": "2"}),
    ],
)
def test_an_item_is_added_counted_and_spent(player, lines, sheet):
    for line in lines:
        player(f"/item {line}")

    assert player.sheet() == sheet


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/item Torch -3", "has only 2 of “Torch”"),
        ("/item Torhc -1", "has no “Torhc”. Did you mean “Torch”"),
        ("/item HP 3", "has a meter called “HP”"),
        ("/item Gold 9999999999", "999,999,999"),
        ("/stat Half -1", "is a worked-out value"),
        ("/stat HP: lots", "names “HP”, which is no number"),
        ("/stat HP: =Half*2", "cannot be worked out from itself"),
        ("/stat Dodge: =10+DX", "names “DX”"),
        ("/stat HP -d20 vs 3", "can have no target"),
        ("/condition Torch", "is no condition"),
        ("/condition -Lame", "is not “Lame”"),
        ("/rest", "would change nothing"),
    ],
)
def test_a_line_that_cannot_be_played_says_why_and_changes_nothing(player, line, message):
    for earlier in ("/item Torch 2", "/stat HP 8/8", "/stat Half: =HP/2"):
        player(earlier)

    with pytest.raises(Refusal, match=message):
        player(line)
    assert player.sheet() == {"Torch": "2", "HP": "8/8", "Half": "4"}


def test_a_sheet_is_refused_its_201st_field(player, do):
    do("add-fields", element=player.element("Mara"), lines="\n".join(f"F{n}: 1" for n in range(200)))

    with pytest.raises(Refusal, match="200 fields at most"):
        player("/item Torch")
    player("/stat F1 +1")


def test_anyone_can_have_a_sheet_and_is_named_first(player, do):
    player("/stat Wolf form 2")
    player("/character Wolf")
    do("add-shared-sheet", name="The party")
    for name, closed in (("Rat", False), ("Rat 2", False), ("Rat 2", True)):
        Element.objects.create(campaign=player.campaign, kind="foe", name=name, closed=closed)

    for line in ("Wolf HP 8/8", "Wolf form -1", "Wolf 3", "Rat 2 HP 5/5", "rat 2 HP -3"):
        player(f"/stat {line}")
    player("/item party Coins +30")
    player("/roll d6+Wolf.HP+party.Coins [1]")

    assert player.last.parts[0].outcome == "39"
    assert (player.sheet(), player.sheet("Wolf")) == ({"Wolf form": "1", "Wolf": "3"}, {"HP": "8/8"})
    assert Element.objects.get(name="Rat 2", closed=False).fields.get().shown == "2/5"


def test_a_line_about_a_numbered_foe_of_a_past_fight_leaves_the_players_sheet_alone(player):
    for name in ("Rat 2", "Wolf"):
        Element.objects.create(campaign=player.campaign, kind="foe", name=name, closed=True)

    player("/stat Rat 2 HP -1")
    player("/stat Wolf form 2")

    assert player.sheet() == {"Wolf form": "2"}


def test_xp_and_rest_go_to_the_whole_party(player, do):
    player("/player Teo")
    for line in ("/stat Mara HP 2/14, Stress 0/5", "/stat Teo HP 5/8", "/xp 50: the troll", "/xp all 10"):
        player(line)
    do("party-xp", amount=25, shared=True)
    player("/xp Teo -2")
    assert [player.element(name).xp for name in ("Mara", "Teo")] == [72, 70]

    player("/rest 1d6 [4 6]")
    assert (player.sheet(), player.sheet("Teo")) == ({"HP": "6/14", "Stress": "0/5"}, {"HP": "8/8"})
    player("/rest Mara")
    assert player.sheet()["HP"] == "14/14"


def test_anyone_with_a_sheet_can_roll_and_rest_by_name(player):
    for line in ("/character Corin", "/stat Corin HP 3/8", "/stat Corin Bite: d20 vs AC then d6"):
        player(line)

    player("/roll Corin Bite vs 10 [12 4]")
    assert [part.outcome for part in player.last.parts] == ["success", "4"]
    player("/rest Corin 2")
    assert player.sheet("Corin")["HP"] == "5/8"


def test_a_condition_is_ticked_and_cleared(player):
    player("/condition Poisoned")
    assert player.sheet() == {"Poisoned": "yes"}

    player("/condition Mara -poisoned")
    assert (player.sheet(), player.last.parts[0].detail) == ({"Poisoned": "no"}, "no longer Poisoned")


@pytest.mark.parametrize(
    ("roll", "line", "results"),
    [
        ("d20+STR vs AC then 1d8+STR", "/roll Sword vs 14 [12 5]", ["success", "7"]),
        ("d20+STR vs AC then 1d8+STR", "/roll Mara sword vs 14 [11]", ["failure"]),
        ("3d6 under DX", "/roll Sword [4 4 4]", ["success"]),
        ("/attribute DX-1 dice=4 then 2d6", "/roll Sword [3 3 3 2 6 1]", ["success", "7"]),
        ("/graded-d20 STR+1 threat=19 vs AC", "/roll Sword vs 13 [10]", ["partial-success"]),
        ("d20+STR to hit vs AC then 1d8 slashing", "/roll Sword vs 14 [12 5]", ["success", "5"]),
        ("1d8+STR", "/roll Sword*2 [3]", ["10"]),
    ],
)
def test_a_roll_names_other_fields_and_what_follows_a_success(player, roll, line, results):
    player("/stat STR +2, DX 12")
    player(f"/stat Sword: {roll}")

    player(line)

    assert [part.outcome for part in player.last.parts] == results


def test_a_secret_stat_is_secret_with_its_records_and_its_rolls(player):
    player("/stat HP 8/8")
    player("/secret /stat Curse 3")
    player("/stat Hex d6+Curse")
    player("/stat Curse +1, HP -1")
    for line in ("/roll Hex", "/roll Hex+1", "/roll d20+Mara.Curse vs 9", "/act Curse-3"):
        player(line)

    assert [entry.parts[0].detail for entry in player.entries if not entry.is_secret] == [
        "HP 8/8",
        "Hex added",
        "HP 8 → 7",
    ]
    player.heeds_warnings = True
    with pytest.raises(Unconfirmed, match="readers see the change"):
        player("/secret /stat HP -1")
