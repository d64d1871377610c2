import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.bin.commands import sections
from campaigns.core.refusals import Conflict, Refusal
from campaigns.models import Campaign, SheetField
from campaigns.moves.models import Move
from campaigns.sheets.models import SheetTemplate
from tests.campaigns.moves.conftest import Mover
from tests.campaigns.moves.test_pages import BRAVE, exported, texts
from tests.games import HOUND, wickfall_in_full

BARGE, LAMP = "asset:wickfall/boat/barge", "asset:wickfall/fitting/prow_lamp"


@pytest.fixture
def game_file():
    return wickfall_in_full()


def on_card(player, slug, asset, **values):
    return player.do(slug, element=player.element("Mara").pk, asset=asset, **values)


def rolled_with(player, line):
    player(f"/move {line}")
    return player.made.state.value, player.made.roll.given["stat"]


def test_an_asset_costs_three_and_an_upgrade_two_and_undo_gives_them_back(player):
    player("/xp 6")
    player("/asset buy moth: Soot")
    assert (player.xp, player.field("Moth Hound name").text) == (3, "Soot")
    assert player.values("Moth Hound health", "Moth Hound (1)", "Moth Hound (2)") == [3, 1, 0]
    player("/asset buy Moth Hound 2")
    assert (player.xp, player.values("Moth Hound (2)")) == (1, [1])
    with pytest.raises(Refusal, match="only 1 XP"):
        player("/asset buy Barge")
    assert player.field("Barge hull") is None
    player.do("undo")
    assert (player.xp, player.values("Moth Hound (2)")) == (3, [0])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/asset Moth Hound", "has Moth Hound already"),
        ("/asset buy Moth Hound 1", "marked already"),
        ("/asset Moth Hound 3", "no ability 3"),
        ("/asset Owl", "Choose the first ability of Owl, from 1 to 2"),
        ("/asset Barje", "no asset called “Barje”.*Barge"),
        ("/asset p", "Say which asset"),
    ],
)
def test_what_cannot_be_taken_is_refused_with_the_reason(player, line, reason):
    player("/asset Moth Hound")
    with pytest.raises(Refusal, match=reason):
        player(line)


def test_a_roll_takes_its_value_from_the_right_card(player):
    for line in (
        "/asset Punt",
        "/asset Barge",
        "/asset Prow Lamp",
        "/asset Moth Hound",
        "/stat Moth Hound health -1",
    ):
        player(line)
    assert rolled_with(player, "Tend the Beast") == ("Moth Hound health", 2)
    assert rolled_with(player, "Brave the Dark +hound") == ("Moth Hound health", 2)
    assert rolled_with(player, "Walk the Road +hull") == ("Punt hull", 1)
    on_card(player, "fill-in-card", LAMP, option={"host": "Barge"})
    assert rolled_with(player, "Walk the Road +hull") == ("Barge hull", 4)
    assert rolled_with(player, "Walk the Road") == ("Supply", 5)  # its own option still needs no naming

    player("/asset Bell")
    with pytest.raises(Refusal, match=r"can be Punt\."):  # the barge has room for one
        on_card(player, "fill-in-card", "asset:wickfall/fitting/bell", option={"host": "Barge"})
    player("/condition Prow Lamp broken")
    with pytest.raises(Refusal, match="not one of its options"):
        player("/move Walk the Road +hull")


def test_an_option_chooses_the_stat(player):
    on_card(player, "take-asset", "asset:wickfall/calling/pilgrim", option={"saint": "Seer"})
    assert rolled_with(player, "Walk the Road +wits") == ("Wits", 3)
    with pytest.raises(Refusal, match="can be Runner or Seer"):
        on_card(player, "fill-in-card", "asset:wickfall/calling/pilgrim", option={"saint": "Fool"})


def test_a_form_from_an_older_tab_undoes_no_change_to_a_card(player, get_page):
    player("/asset Barge: Patience")
    seen = get_page("asset-dialog", id=BARGE).select_one("[name=seen]")["value"]
    on_card(player, "fill-in-card", BARGE, option={"name": "Haste"})
    on_card(player, "fill-in-card", BARGE, option={"name": "Patience"}, seen=seen)
    assert player.field("Barge name").text == "Haste"
    with pytest.raises(Conflict):
        on_card(player, "fill-in-card", BARGE, option={"name": "Folly"}, seen=seen)


def test_a_move_shows_the_abilities_that_touch_it_and_offers_their_momentum(player, get_page):
    for name in ("Moth Hound", "Outcast", "Bell"):
        player(f"/asset {name}")
    page = get_page("item-dialog", id=BRAVE)
    assert texts(page.select(".boons summary, .boon b")) == ["May help: Moth Hound", "Moth Hound", "Outcast"]
    assert "From your assets" not in get_page("moves-dialog").text
    player("/asset Moth Hound 2")
    assert "From your assets Whistle" in texts(get_page("moves-dialog").select("#found-moves"))[0]

    player("/move Bind Wounds [1 9 10]")
    assert "Bell: +1 Momentum" not in player.offers
    player("/move Bind Wounds [6 1 10]")
    player.take("Bell: +1 Momentum")
    assert player.values("Momentum") == [3]


def test_impact_assets_and_troubles_aboard_lower_momentum(player):
    def limits():
        return player.field("Momentum").maximum, player.field("Reset").value

    player("/asset Outcast")
    assert limits() == (9, 1)
    on_card(player, "take-asset", "asset:wickfall/calling/porter", option={"load": "Light"})
    assert limits() == (9, 1)
    on_card(player, "fill-in-card", "asset:wickfall/calling/porter", option={"load": "Heavy"})
    player("/asset Barge")
    player("/condition Barge holed")
    assert limits() == (7, 0)
    with pytest.raises(Refusal, match="cannot rise"):
        player("/stat Barge hull +1")
    player.do("tick-field", field=player.field("Barge aboard").pk, on=False)
    assert limits() == (8, 0)
    player("/condition Barge aboard")
    on_card(player, "discard-asset", BARGE)
    on_card(player, "discard-asset", "asset:wickfall/calling/outcast", refund=2)
    assert (limits(), player.xp) == ((9, 1), 2)


def test_the_party_has_one_shared_card_whose_maximum_follows_its_abilities(player):
    player("/player Odo")
    player("/asset Mara Barge: Patience")
    player("/stat Odo Barge hull -1")
    player("/asset Odo Barge 2")
    player("/player Pim")
    on_card(player, "fill-in-card", BARGE, option={"name": "Haste"})
    for name in ("Mara", "Odo", "Pim"):
        assert [player.sheet(name)[f"Barge {each}"] for each in ("hull", "name")] == ["3/6", "Haste"]
    on_card(player, "mark-ability", BARGE, ability=1, on=False)
    assert player.field("Barge hull", "Pim").shown == "3/4"
    on_card(player, "discard-asset", BARGE)
    assert player.field("Barge hull", "Odo") is None


def test_a_rarity_is_bought_once_for_its_own_asset(player):
    for line in ("/xp 9", "/asset Moth Hound", "/asset Barge"):
        player(line)
    on_card(player, "take-rarity", HOUND["_id"], paid=True)
    assert (player.xp, player.field("Glass Collar").group) == (5, "Moth Hound")
    for asset in (HOUND["_id"], BARGE):
        with pytest.raises(Refusal, match="no rarity left"):
            on_card(player, "take-rarity", asset, paid=True)


def test_a_card_outlives_its_game_and_travels_with_its_credit(player, package, get_page, tmp_path, capsys):
    player("/asset Moth Hound: Soot")
    (tmp_path / "night.json").write_text(exported(player.campaign, "json", secrets=True))
    call_command("import_campaign", tmp_path / "night.json", user="alice")
    copy = Mover(Campaign.objects.get(pk=capsys.readouterr().out.split()[-1]))
    assert rolled_with(copy, "Brave the Dark +hound") == ("Moth Hound health", 3)

    package.delete()
    on_card(player, "mark-ability", HOUND["_id"], ability=1)
    for text in (
        str(get_page("asset-dialog", id=HOUND["_id"])),
        exported(player.campaign, "json", secrets=False),
    ):
        assert all(words in text for words in ("Soot", "It comes when you whistle", "licenses/by/4.0"))
        assert "item:move" not in text


def test_more_cards_cost_a_sheet_no_more_queries(player, get_page):
    def queries():
        with CaptureQueriesContext(connection) as made:
            get_page("sheet-dialog", player.element("Mara").pk)
        return len(made)

    player("/asset Moth Hound")
    before = min(queries(), queries())
    for name in ("Barge", "Bell", "Outcast"):
        player(f"/asset {name}")
    assert queries() == before


def test_a_discarded_card_is_in_the_bin_once_and_comes_back_whole_to_all_who_shared_it(player):
    def sheets():
        return set(SheetField.of(player.campaign).values_list("pk", "value"))

    player("/player Kit")
    player("/asset Mara Barge")
    player.do("delete-field", field=player.field("Barge (2)").pk)
    before = sheets()
    on_card(player, "discard-asset", BARGE)
    binned = sections()["fields"].binned(player.campaign).filter(element__name="Mara")
    assert sorted(map(str, binned)) == ["Barge (2)", "Barge card"]
    player.do("restore", section="fields", row=binned.get(name="Barge card").pk)
    assert sheets() == before


def test_two_holders_of_a_card_merge_into_one_who_has_it_once(player):
    for line in ("/player Kit", "/asset Mara Moth Hound: Soot", "/asset Kit Moth Hound: Ash"):
        player(line)
    player.has(of="Kit", **{"Moth Hound health": 1})
    player.do("merge", element=player.element("Mara").pk, other=player.element("Kit").pk)
    assert player.values("Moth Hound health", "Moth Hound health (Kit)") == [3, 1]
    on_card(player, "discard-asset", HOUND["_id"])
    player("/asset Moth Hound")
    assert rolled_with(player, "Brave the Dark +hound")[1] == 3


def test_a_secret_cards_own_move_is_secret(player):
    Move.objects.filter(source_id=BRAVE).update(asset=HOUND["_id"], ability=0)
    player("/secret /asset Moth Hound")
    player("/move Brave the Dark +edge")
    assert player.last.secret


@pytest.mark.parametrize("leaving", ["close", "delete-element"])
def test_whoever_returns_finds_the_shared_cards_as_the_party_has_them(player, leaving):
    player("/asset Barge")
    player("/player Odo")
    mara, odo = player.element("Mara"), player.element("Odo")

    def while_away(*plays):
        player.do(leaving, element=mara.pk)
        for each in plays:
            each()
        player("/player Mara") if leaving == "close" else player.do(
            "restore", section="elements", row=mara.pk
        )

    while_away(lambda: player("/stat Odo Barge hull -3"))
    assert [player.sheet(name)["Barge hull"] for name in ("Mara", "Odo")] == ["1/4", "1/4"]
    while_away(lambda: player.do("discard-asset", element=odo.pk, asset=BARGE))
    assert [player.field("Barge hull", name) for name in ("Mara", "Odo")] == [None, None]
    while_away(lambda: player("/asset Odo Barge"))
    assert player.sheet()["Barge hull"] == "4/4"


def test_a_shared_field_is_secret_on_every_sheet_or_on_none(player):
    def name_is(*, secret):
        field = player.field("Barge name")
        values = {"name": field.name, "kind": field.kind, "group": field.group, "text": field.text}
        player.do("edit-field", field=field.pk, secret=secret, **values)

    player.heeds_warnings = True
    player("/player Odo")
    player("/asset Mara Barge: xhidden")
    name_is(secret=True)
    player("/player Pim")
    assert "xhidden" not in exported(player.campaign, "json", secrets=False)
    name_is(secret=False)
    assert exported(player.campaign, "json", secrets=False).count("xhidden") == 3


def test_a_first_name_says_who_takes_an_asset_unless_it_is_the_assets_own(player):
    for line in ("/player Odo Finch", "/player Moth Grey", "/asset Odo Bell", "/asset Moth Hound"):
        player(line)
    assert player.field("Bell card", "Odo Finch")
    assert player.field("Moth Hound card", "Mara")


def test_a_card_taken_in_a_secret_scene_stays_from_readers_with_all_that_joins_it(player):
    for line in ("/player Odo", "/secret /scene A dream", "/asset Moth Hound"):
        player(line)
    assert player("/asset Barge").notice.startswith("The new fields are secret")
    for line in ("/end", "/scene Dawn", "/player Pim", "/asset Moth Hound 2", "/stat Mara Barge hull -1"):
        player(line)
    on_card(player, "take-rarity", HOUND["_id"])
    shown = exported(player.campaign, "json", secrets=False)
    assert [name for name in ("Dawn", "Moth Hound", "Barge", "Glass Collar") if name in shown] == ["Dawn"]


def test_a_few_letters_mean_a_common_move_before_an_assets(player):
    rival = Move.objects.exclude(source_id=BRAVE).first()
    Move.objects.filter(pk=rival.pk).update(name="Brave the Moths", asset=HOUND["_id"], ability=0)
    player("/move brave +edge")
    assert player.made.state.move == BRAVE


def test_a_sheet_can_be_fitted_after_the_games_template_is_deleted(player):
    SheetTemplate.objects.filter(package__isnull=False).delete()
    player("/player Odo")
    player.do("fit-sheet", element=player.element("Odo").pk)
    assert player.values("Edge", "Momentum", of="Odo") == [0, 2]
