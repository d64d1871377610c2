"""What a player's private tables and the like are to the others, and what a new owner gets of them."""

import pytest

from campaigns.accounts.models import User
from campaigns.core import usage
from campaigns.core.commands import COMMANDS
from campaigns.core.refusals import Refusal
from campaigns.core.seating import remove_player
from campaigns.core.services import erase_account
from campaigns.generators.models import Generator
from campaigns.memory.pictures import store_picture
from campaigns.sheets.models import SheetTemplate
from campaigns.skirmish.models import Battle, ReactionSet
from campaigns.war.models import Deal
from tests.campaigns.exchange.files import exported
from tests.campaigns.skirmish.conftest import BattlePlayer, armies, general
from tests.games import install, wickfall
from tests.oracles.tables import make_table
from tests.pictures import picture_bytes

__all__ = ["armies", "general"]


def rolled(player, line):
    player(line)
    return player.last.parts[0].text if player.last.parts else player.last.text


def pin(player, table):
    player(COMMANDS["pin-table"](table=table.pk))


@pytest.fixture
def weather(player, guest, alice):
    """Alice has pinned it, and it refers to another of hers."""
    make_table("Winds", "xgalex", "xgalex", owner=alice)
    table = make_table("Weather", "Rain and {{Winds}}", "Rain and {{Winds}}", owner=alice)
    pin(player, table)
    return table


def test_a_guest_rolls_a_pinned_table_and_reaches_no_other(player, guest, weather, as_bob, bob, campaign):
    winds = weather.owner.tables.get(name="Winds")

    assert rolled(guest, "It is {{Winds}}.") == "It is {{Winds}}."
    for command in (
        "/table Winds",
        COMMANDS["roll-table"](table=winds.pk),
        COMMANDS["pin-table"](table=winds.pk),
        COMMANDS["pin-table"](table=weather.pk, pinned=False),
    ):
        with pytest.raises(Refusal):
            guest(command)
    assert as_bob.get(f"/tables/{weather.pk}/").status_code == 404
    file = as_bob.get(f"/campaigns/{campaign.pk}/export/?format=json").getvalue().decode()
    assert ("Rain and" in file, "xgalex" in file, "xgalex" in exported(campaign)) == (True, False, True)

    # Each table's references mean its own owner's tables, whoever rolls it.
    pin(guest, make_table("Bait", "{{Winds}}", "{{Winds}}", owner=bob))
    assert rolled(player, "/table Bait") == "[no table named “Winds”]"
    make_table("Winds", "calm", "calm", owner=bob)
    assert rolled(player, "/table Bait") == "calm"
    assert rolled(guest, "/table Weather") == "Rain and xgalex"

    remove_player(campaign.pk, bob.pk)
    assert "Bait" not in str(list(player("Alone again.").rules.tables()))


def test_a_card_read_on_a_lent_table_follows_its_owners_references(player, guest, weather, alice, bob):
    pin(player, make_table("Omens", *["{{Winds}}"] * 13, owner=alice))
    make_table("Winds", "calm", "calm", owner=bob)

    guest("/draw Omens")

    assert [part.text for part in guest.last.parts if part.source == "Omens"] == ["xgalex"]


def test_a_campaign_that_is_handed_over_outlasts_its_former_owner(
    player, guest, weather, campaign, alice, bob, as_alice, as_bob
):
    make_table("Unused", "x", "y", owner=alice)
    player(COMMANDS["bind-tables"](roles={"event-action": weather.pk}))
    make_table("Ships", "Tern", "Tern", owner=alice)
    generator = Generator.objects.create(owner=alice, name="Ferry", parts="Name: {{Ships}}")
    player(COMMANDS["pin-generator"](generator=generator.pk))
    assert rolled(guest, "/generate Ferry") == "Tern"
    guest(COMMANDS["generate-again"](entry=guest.last.pk, part=0))
    with pytest.raises(Refusal, match="theirs to change"):
        guest(COMMANDS["pin-generator"](generator=generator.pk, pinned=False))
    fields = [{"name": "Grit", "kind": "number", "value": 3}]
    template = SheetTemplate.objects.create(owner=alice, name="Hers", fields=fields)
    player.uses(games=[install(wickfall(), alice).key], sheet=template.reference)
    stored = store_picture(campaign, picture_bytes())
    player("The last words as owner.")

    as_alice.post(f"/campaigns/{campaign.pk}/players/1/hand-over/")

    campaign.refresh_from_db()
    assert campaign.owner == bob
    assert User.objects.get(pk=bob.pk).stored_bytes > usage.measure(campaign)
    assert User.objects.get(pk=alice.pk).stored_bytes == usage.measure(alice)
    assert as_alice.get(f"/campaigns/{campaign.pk}/settings/").status_code == 403
    with pytest.raises(Refusal, match="nothing to undo"):
        guest("/undo")
    erase_account(alice)
    assert [rolled(guest, line) for line in ("/table Weather", "/meaning")] == ["Rain and xgalex"] * 2
    assert rolled(guest, "/generate Ferry") == "Tern"
    guest("/player Corin")
    assert guest.sheet("Corin")["Grit"] == "3"
    assert [package.owner for package in guest("Onward.").rules.packages] == [bob]
    assert not bob.tables.filter(name="Unused").exists()
    assert as_bob.get(stored.get_absolute_url()).status_code == 200


def test_handing_over_opens_nothing_of_the_heirs_own(player, guest, campaign, bob, as_alice):
    address = f"/campaigns/{campaign.pk}/players/1/hand-over/"
    his = SheetTemplate.objects.create(owner=bob, name="His", fields=[])
    player.uses(
        games=[install(wickfall(), bob).key], sheet=his.reference
    )  # as an imported file could have it

    assert "another version" in as_alice.post(address, follow=True).text
    player.uses(sheet=his.reference)
    as_alice.post(address)
    campaign.refresh_from_db()
    assert (campaign.owner, campaign.overrides) == (bob, {})


def test_a_reaction_set_serves_the_next_battle_whoever_starts_it_and_leaves_with_its_player(
    armies, guest, campaign, bob, as_alice
):
    built_in = ReactionSet.objects.get()
    his, unused = built_in.copy_for(bob), built_in.copy_for(bob)
    BattlePlayer(guest).start(reaction_set=his.pk)
    guest("/end")

    with pytest.raises(Refusal, match="no longer exists"):
        armies.start(reaction_set=unused.pk)
    armies("deal-battle", force=armies.force("Reds").pk, reaction_set=his.pk)
    armies.player("/battle start")
    assert armies.battle.reaction_set == his

    remove_player(campaign.pk, bob.pk)
    assert {row.reaction_set for model in (Battle, Deal) for row in model.of(campaign)} == {None}
    armies.player("/turn")
    assert (Battle.of(campaign).count(), armies.battle.turn) == (2, 1)


def test_a_dealt_battle_is_handed_over_with_its_reaction_set(armies, guest, campaign, alice, bob, as_alice):
    hers = ReactionSet.objects.get().copy_for(alice)
    armies("deal-battle", force=armies.force("Reds").pk, reaction_set=hers.pk)

    as_alice.post(f"/campaigns/{campaign.pk}/players/1/hand-over/")
    erase_account(alice)

    assert (Deal.objects.get().reaction_set.name, Deal.objects.get().reaction_set.owner) == (hers.name, bob)
