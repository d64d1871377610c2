"""A sheet's buttons and its editor, and what the declarations give it."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.accounts.models import ApiToken
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.exchange.exporting import export
from campaigns.models import SheetField
from campaigns.sheets.buttons import groups_of
from campaigns.sheets.sheet import sheet_of
from oracles.formats import Unreadable
from tests.campaigns.exchange.files import exported, imported
from tests.fixtures import Player
from tests.pages import post, words

LINES = """
HP 9/14
# Body
DX 12
Rations 5
Dodge: =DX/2 - Wounds
Sword d20+Dodge vs 15 then d6
# Wounds
Lame | condition | value 1
# Gear
Torch: 5 | item | text From [[Corin]]
Clan: Of [[Corin]]
"""


@pytest.fixture
def mara(player, do):
    do("add-fields", element=player.element("Mara"), lines=LINES)
    return player.element("Mara")


def test_only_what_rolls_shows_a_chance(player, mara, get_page):
    player.uses(action="attribute")

    panel = get_page("campaign").select_one("#panel-players")

    # 3d6 show 12 or less in 160 ways of 216, and d20+5 reaches 15 on 11 faces.
    assert [words(each) for each in panel.select("button:has(i)")] == [
        "DX 12 74.1%",
        "Sword d20+5 vs 15 then d6 55%",
    ]
    assert [words(each.b) for each in panel.select(".counter")] == ["9 /14", "5", "5"]


def test_two_hits_from_stale_tabs_both_count(player, mara, as_alice, get_page):
    button = get_page("campaign").select_one("[aria-label='Lower HP of Mara']")["value"]
    seen = player.campaign.revision

    for _ in range(2):
        post(as_alice, player.campaign, do=button, revision=seen)

    assert player.sheet()["HP"] == "7/14"


def test_a_change_costs_the_same_queries_on_a_long_sheet(player, mara, do, as_alice):
    def queries():
        with CaptureQueriesContext(connection) as found:
            post(as_alice, player.campaign, do=f"adjust-field?field={hp}&by=-1")
        return len(found)

    hp = player.field("HP").pk
    player.uses(action="attribute")
    queries()
    few = queries()
    do("add-fields", element=mara, lines="\n".join(f"R{n}: /attribute DX\nF{n}: =DX" for n in range(40)))

    assert queries() == few


@pytest.mark.parametrize(
    ("how", "amount", "shown"),
    [("lose", "3", "6/14"), ("lose", "-3", "6/14"), ("gain", "2d1", "11/14"), ("set", "-3", "-3/14")],
)
def test_a_meter_is_changed_by_any_amount(player, mara, do, how, amount, shown):
    do("change-field", field=player.field("HP"), how=how, amount=amount)

    assert player.sheet()["HP"] == shown


def test_formulas_and_rolls_follow_a_rename_and_hold_back_a_deletion(player, mara, do):
    do("edit-field", field=player.field("DX"), name="Agility", value=16, group="Body")
    do(
        "edit-field",
        field=player.field("Dodge"),
        name="Duck",
        kind="formula",
        formula=player.field("Dodge").formula,
    )
    do("rename-group", field=player.field("Lame"), name="Hurts")

    assert (player.field("Duck").formula, player.field("Duck").value) == ("Agility/2 - Hurts", 7)
    assert player.field("Sword").formula == "d20+Duck vs 15"
    with pytest.raises(Refusal, match="“Duck” is worked out from “Agility”"):
        do("delete-field", field=player.field("Agility"))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name": "hp"}, "has a meter called “HP” already"),
        ({"kind": "meter"}, "Give “New” a maximum"),
        ({"kind": "meter", "maximum": "3", "floor": 5}, "above its maximum"),
        ({"kind": "meter", "maximum": "New + 1"}, "from itself"),
        ({"kind": "roll", "roll": "d20+Luck"}, "cannot roll d20\\+Luck"),
        ({"kind": "roll", "roll": "/attribute Luck"}, "names “Luck”"),
        ({"kind": "roll", "roll": "/nothing DX"}, "no such roll"),
        ({"kind": "roll", "roll": "d20", "follow_up": "d6 vs 3"}, "can have no target"),
    ],
)
def test_the_editor_refuses_a_field_that_could_not_work(mara, do, values, message):
    with pytest.raises(Refusal, match=message):
        do("add-field", element=mara, **{"name": "New"} | values)


def test_fields_and_groups_move(player, mara, do):
    do("move-field", field=player.field("Rations"), by=-1)
    do("move-group", field=player.field("Clan"), by=-1)

    assert list(player.sheet()) == ["HP", "Rations", "DX", "Dodge", "Sword", "Torch", "Clan", "Lame"]


def test_a_field_follows_a_renamed_link_is_found_and_comes_back_from_the_bin(player, mara, do, get_page):
    do("edit-element", element=player.element("Corin"), name="Corwin")
    assert player.sheet()["Clan"] == "Of [[Corwin]]"
    assert "On sheets" in words(get_page("search", q="torch"))

    torch = player.field("Torch")
    do("delete-field", field=torch)
    player("/item Torch")
    with pytest.raises(Refusal, match="another field called “Torch”"):
        do("restore", section="fields", row=torch)
    player("/undo")
    do("restore", section="fields", row=torch)
    assert player.sheet()["Torch"] == "5"


def test_the_api_gives_each_element_its_sheet(player, mara, client, alice):
    headers = {"Authorization": f"Bearer {ApiToken.issue(alice, 'A bot')}"}

    first, corin = client.get(f"/api/v1/campaigns/{player.campaign.pk}", headers=headers).json()["elements"]

    sheet = {each["name"]: (each["kind"], each["value"], each["max"]) for each in first["sheet"]}
    assert (sheet["HP"], sheet["DX"], sheet["Torch"]) == (
        ("meter", 9, 14),
        ("number", 12, None),
        ("item", 5, None),
    )
    assert (sheet["Lame"], corin["sheet"]) == (("condition", True, None), [])


def test_a_file_without_secrets_names_no_secret_field_and_still_imports(player, mara, bob):
    player("/secret /stat Curse 3")
    player("/stat Doom: =Curse*2")
    player("/stat Hex d6+Curse")

    content = b"".join(export(player.campaign, "json", secrets=False).chunks)

    assert b"Curse" not in content
    assert Player(imported(bob, content)).sheet().items() >= {"Doom": "6", "Dodge": "5"}.items()


def test_a_formula_does_not_give_away_the_group_of_a_secret_field(player, do):
    lines = "Doom: =Curses*2\n# Curses\nHexed | condition | value 1 | secret"
    do("add-fields", element=player.element("Mara"), lines=lines)

    assert player.sheet()["Doom"] == "2"
    assert "Curses" not in exported(player.campaign, secrets=False)


def test_a_file_whose_formula_loops_is_refused(player, mara, bob):
    content = exported(player.campaign).replace("DX/2 - Wounds", "Dodge + 1")

    with pytest.raises(Unreadable, match="from itself"):
        imported(bob, content)


def test_the_stats_of_a_version_1_file_become_fields_with_nothing_lost(alice):
    stats = {
        **{"HP": "14/14", "Luck": "-2", "Str": "+1", "Sword": "2d6+1", "Over": "20/14", "Empty": ""},
        **{"Gold": "1,200", "Big": "12345678901", "Foe": "[[Corin]]", "Mood": "=)", "Curse": "Zorn /secret"},
    }
    element = {"id": 1, "kind": "player", "name": "Mara", "stats": list(stats.items())}
    file = {"format": "lonefire-campaign", "version": 1, "campaign": {"title": "T"}, "elements": [element]}

    player = Player(imported(alice, json.dumps(file).encode()))

    fields = sheet_of(player.element("Mara")).fields
    assert player.sheet() == stats | {"Curse": "Zorn"}
    assert [field.kind for field in fields] == ["meter", "number", "modifier", "roll", *["text"] * 7]
    assert [field.name for field in fields if field.secret] == ["Curse"]


def test_lonelog_carries_the_numbers_of_any_sheet_out_and_back(player, mara, bob):
    player("/stat Corin HP 3/8")
    player("/item Corin Chain mail")

    copy = Player(imported(bob, b"".join(export(player.campaign, "lonelog").chunks), "log.md"))

    assert copy.sheet().items() >= {"HP": "9/14", "DX": "12", "Torch": "5"}.items()
    assert copy.sheet("Corin") == {"HP": "3/8", "Chain mail": "1"}
    assert [copy.field(name).kind for name in ("Rations", "Torch")] == ["number", "item"]


def test_a_sheet_that_is_too_long_can_be_played_and_trimmed_but_cannot_grow(player, do):
    mara = player.element("Mara")
    SheetField.objects.bulk_create(
        SheetField(campaign=player.campaign, element=mara, name=f"F{n}", kind="number") for n in range(203)
    )
    player("/character Corin")
    player("/stat Corin HP 3")

    player("/stat F1 +1")
    do("delete-field", field=player.field("F2"))

    assert len(player.sheet()) == 202
    with pytest.raises(Refusal, match="200 fields at most"):
        do("merge", element=mara, other=player.element("Corin"))


@pytest.mark.parametrize(("level", "shows_numbers"), [("answers", False), ("everything", True)])
def test_the_numbers_in_a_roll_are_only_for_readers_of_everything(player, level, shows_numbers):
    player("/stat DX 777, Might 555")
    player("/stat Sword: 3d6 under DX then d6+Might")
    player("/roll Sword [1 2 3 4]")

    for format in ("json", "markdown"):
        content = b"".join(export(player.campaign, format, level=level, secrets=False).chunks)
        assert b"Success" in content
        assert [number in content for number in (b"under 777", b"d6+555")] == [shows_numbers] * 2


def test_the_rolls_of_a_sheet_share_one_bound_on_the_cost_of_their_odds(player, do):
    def chances():
        (group,) = groups_of(Rules(player.campaign), sheet_of(player.element("Mara")))
        return [button.chance for button in group.buttons[:2]]

    player("/stat Heavy: 25d25kh9 vs 150")
    player("/stat Light: 3d6 under 10")
    assert None not in chances()

    do("add-fields", element=player.element("Mara"), lines="\n".join(f"Roll{n}: d6" for n in range(198)))
    assert chances() == [None, 0.5]


def test_a_formula_follows_a_renamed_name_that_is_linked_in_a_field(player, do):
    for line in ("/character Corin", "/stat [[Corin]] trust 3", "/stat Bond: =Corin trust+1"):
        player(line)

    do("edit-element", element=player.element("Corin"), name="Jory")

    assert (player.field("Bond").formula, player.field("Bond").value) == ("Jory trust+1", 4)


def test_what_is_rolled_for_a_secret_field_and_its_last_change_are_secret(player, do):
    do("add-fields", element=player.element("Mara"), lines="Curse: 1 | dice d6 | secret")

    do("roll-numbers", element=player.element("Mara"))
    do("edit-field", field=player.field("Curse"), name="Blessing", value=9, secret=False)

    assert [entry.secret for entry in player.entries] == [True] * 3


def test_a_stale_tab_cannot_change_the_sheet_of_someone_in_the_bin(player, do):
    player("/stat HP 8/8")
    meter = player.field("HP")
    do("delete-element", element=player.element("Mara"))

    with pytest.raises(Refusal, match="no longer"):
        do("adjust-field", field=meter, by=-1)
