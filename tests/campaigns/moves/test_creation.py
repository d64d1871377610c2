import pytest
from bs4 import BeautifulSoup

from campaigns.core.refusals import Refusal
from campaigns.creation.models import SettingTruth
from tests.campaigns.moves.test_pages import exported
from tests.games import wickfall_in_full
from tests.pages import soup

STATS = ("Edge", "Iron", "Wits", "Heart", "Shadow")
NIGHT = "truth:wickfall/night"


@pytest.fixture
def game_file():
    return wickfall_in_full()


def assign(player, values, *faces, **more):
    stats = dict(zip(map(str.lower, STATS), values, strict=True))
    player.do("assign-stats", *faces, stat=stats, **{"element": player.element("Mara").pk} | more)


def truths(player):
    return dict(SettingTruth.of(player.campaign).values_list("name", "text"))


def test_stats_are_an_array_in_any_order_or_any_numbers_by_hand(player):
    assign(player, (1, 2, 1, 3, 2), array="Standard")
    assert player.values(*STATS) == [1, 2, 1, 3, 2]
    with pytest.raises(Refusal, match="3, 2, 2, 1, 1, in any order, and these are 3, 3, 2, 1, 1"):
        assign(player, (1, 2, 1, 3, 3), array="Standard")
    assign(player, (5, 5, 0, 0, 0), element=None, name="Odo")
    assert player.values(*STATS, "Health", "Momentum", of="Odo") == [5, 5, 0, 0, 0, 5, 2]


def test_the_dice_deal_an_array_and_the_next_step_shows_it(player, get_page):
    # From 3 2 1 1 0, each die takes one of those that are left.
    assign(player, (0,) * 5, 5, 2, 1, 1, array="Grim", shuffled=True)
    assert player.values(*STATS) == [0, 2, 3, 1, 1]
    assert "Edge 0, Iron 2, Wits 3" in get_page("creation-dialog", step="assets").text


def test_a_truth_is_chosen_or_rolled_with_its_own_table_or_written(player):
    player("/truth night 1 [51]")
    assert truths(player) == {"The Night": "**The sun went out.**\n\nNobody saw it go. We blame:\n\nThe king"}
    assert SettingTruth.objects.get().quest == "A child has drawn it from memory."
    player.do("choose-truth", truth=NIGHT, option=0, detail="The moths")
    assert truths(player)["The Night"].endswith("The moths")
    player("/truth night [51]")
    player("/truth [60]")
    assert truths(player) == {"The Night": "It has always been dark.", "The Tide": "It rises."}
    with pytest.raises(Refusal, match="no truths left"):
        player("/truth")
    with pytest.raises(Refusal, match="no such option"):
        player("/truth tide 3")
    player("/truth tide: It is a god.")
    assert truths(player)["The Tide"] == "It is a god."
    player.do("write-truth", truth=NIGHT)
    assert list(truths(player)) == ["The Tide"]


def test_truths_outlive_the_game_and_reach_a_book_with_their_credit_and_no_secret(player, package, get_page):
    player("/truth night 2")
    player.do("write-truth", truth="truth:wickfall/tide", text="It is a god.\n\n/secret xhidden")
    package.delete()
    book = exported(player.campaign, "markdown", secrets=False)
    assert all(words in book for words in ("It has always been dark.", "It is a god.", "by-nc-sa/4.0"))
    assert "xhidden" not in book
    assert "always been dark" in get_page("truth-dialog", id=NIGHT).text
    assert "The Tide" in get_page("creation-dialog").text


def test_without_scripts_each_step_leads_on_and_not_back_to_the_journal(player, get_page, as_alice):
    player.has(Edge=0, Iron=0, Wits=0)
    form = get_page("creation-dialog", step="stats").select_one("form:has([name=array])")
    sent = {each["name"]: each["value"] for each in form.select("[type=hidden], [checked]")}
    page = BeautifulSoup(as_alice.post(form["action"], sent, follow=True).content, "html.parser")
    assert (player.values("Edge"), page.select_one("[aria-current=step]").text) == ([3], "Assets")


def test_rolling_a_secret_truth_again_is_secret(player):
    player.do("write-truth", truth=NIGHT, text="We did it.", secret=True)
    player("/truth night")
    assert player.last.secret


@pytest.mark.parametrize("line", ["/truth night: xhidden", "/truth night 2"])
def test_a_truth_that_is_settled_in_a_secret_scene_starts_secret(player, line):
    player("/scene The cellar /secret")
    player(line)
    assert SettingTruth.objects.get().secret


def test_a_guest_is_led_to_a_character_and_a_vow_of_their_own(player, guest, as_bob):
    def page(path):
        return soup(as_bob.get(f"/campaigns/{player.campaign.pk}/{path}"))

    player.has(Edge=0, Iron=0, Wits=0)
    player.do("add-track", kind="ranked", known_as="Vow", name="Find my brother")
    side = page("").text
    assert side.index("Who do you play?") < side.index("Played by")
    assert "Make your character" not in side
    guest("/player Odo")
    assert page("").text.count("Make your character") == 1
    step = page("dialogs/begin/?step=vow")
    assert step.select("details[open] [name=name]")
    assert "Find my brother" not in step.text
