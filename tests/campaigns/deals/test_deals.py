"""Dealing a story: typed, and from the form that shows it first."""

import re

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.core.characters import player_of
from campaigns.core.game import Game
from campaigns.core.play import play
from campaigns.core.refusals import DiceWanted, Refusal
from campaigns.core.services import create_campaign
from campaigns.deals.commands import Deal
from campaigns.deals.dealing import Dealer
from campaigns.deals.hand import following
from campaigns.exchange.exporting import export
from campaigns.maps.party import place_of
from campaigns.models import Campaign, Element
from campaigns.scenes import journal
from campaigns.scenes.line import TypedLine
from campaigns.sheets.sheet import sheet_of
from oracles.built_ins import shipped_tables
from oracles.engines import PlayerDice
from oracles.engines.lists import SLOTS
from oracles.models import Table
from oracles.rulesets import GENRES, RULESETS
from tests.campaigns.test_random_play import content
from tests.fixtures import Player
from tests.games import install, wickfall_in_full


@pytest.fixture
def blank(alice):
    return Player(create_campaign(alice, "Mine"))


def cast(campaign):
    return {each.kind: each for each in Element.of(campaign)}


@pytest.mark.parametrize(("ruleset", "genre"), list(zip(RULESETS, GENRES, strict=False)))
def test_a_deal_makes_a_story_whose_parts_fit_and_one_undo_takes_it_back(blank, do, ruleset, genre):
    blank.uses(ruleset)
    before = content(blank.campaign)

    blank(f"/deal {genre}")

    made, opening = cast(blank.campaign), blank.entries[-2].text
    assert Element.of(blank.campaign).count() == len(made) == 4
    assert sheet_of(made["player"]).fields
    assert all(f"[[{made[kind].name}]]" in made["thread"].name for kind in ("character", "place"))
    assert all(f"[[{made[kind].name}]]" in opening for kind in ("player", "character", "place"))
    assert f"Your goal: [[{made['thread']}]]." in opening
    assert blank.scene.title
    assert not blank.scene.ended
    assert journal.current_adventure(blank.campaign).main_thread == made["thread"]
    assert (blank.campaign.title, blank.campaign.overrides) == ("Mine", {"genre": genre})
    assert blank.campaign.setting in [row.cells[0] for row in shipped_tables()[f"{genre}-deal-setting"].rows]
    blank("/undo")
    assert content(blank.campaign) == before


def test_a_hero_in_a_game_from_the_library_has_its_stats(blank):
    blank.uses(games=[install(wickfall_in_full()).key])

    blank("/deal")

    stats = [each.value for each in sheet_of(cast(blank.campaign)["player"]).fields if "stat" in each.key]
    assert sorted(stats) == [1, 1, 2, 2, 3]


def test_the_players_own_dice_deal_it_all_and_the_same_faces_make_no_namesakes(blank):
    faces = []
    while True:
        try:
            play(blank.campaign.pk, TypedLine(text="/deal"), PlayerDice(faces, rest=None))
            break
        except DiceWanted:
            faces += [1] * 8

    made = cast(blank.campaign)
    assert made["player"].name != made["character"].name
    assert str(made["thread"]) == f"Lift the curse that binds {made['character']} to {made['place']}"


def test_the_goal_says_who_the_someone_is_and_what_the_place_is(blank):
    play(blank.campaign.pk, Deal(genre="fantasy"), PlayerDice([1] * 60, rest=None))

    made = cast(blank.campaign)
    assert made["character"].notes.startswith("Role: your old squire\nManner: ")
    assert made["place"].notes.startswith("What: a village among standing stones\nTalk: ")


def test_a_guest_is_dealt_a_hero_of_their_own_and_leaves_the_owners_settings_alone(player, guest):
    Campaign.objects.update(title="A new story")

    guest("/deal horror")

    campaign, hero = guest.campaign, Element.of(guest.campaign).filter(kind="player").latest("pk")
    assert hero.name != "Mara"
    assert player_of(campaign, hero).user == guest.user
    assert (campaign.title, campaign.setting, campaign.overrides) == ("A new story", "", {})


def test_the_party_goes_to_the_dealt_place_only_where_there_is_a_map_already(player):
    player("/deal")
    assert place_of(player.campaign) is None

    player("/go The mill")
    player(Deal(hand={"place": "Otterwick, a toll bridge"}))
    assert place_of(player.campaign).name == "Otterwick"


def test_a_running_campaign_gets_an_adventure_from_its_own_hook_and_cast_and_no_secret(player):
    lines = ("/secret /character Zzyzx", "/secret /hook Zzyzx’s vault", "/character Corin", "/hook The bell")
    for line in (*lines, "/secret /scene Hidden"):
        player(line)

    player("/deal")

    adventure, opening = journal.current_adventure(player.campaign), player.entries[-2]
    assert (adventure.main_thread.name, adventure.main_thread.kind) == ("The bell", "thread")
    assert "[[Corin]]" in opening.text
    assert "[[The bell]]" in opening.text
    assert not opening.is_secret
    assert (player.campaign.title, player.campaign.setting, player.campaign.overrides) == (
        "The Salt Road",
        "",
        {},
    )
    assert [each.name for each in Element.of(player.campaign).filter(kind="player")] == ["Mara"]

    player("/deal")  # no hook is left, so the goal is new and the loose thread bears on it
    assert journal.current_adventure(player.campaign).main_thread.name != "The bell"
    assert "[[The bell]]" in player.entries[-2].text
    assert b"Zzyzx" not in b"".join(export(player.campaign, "json", secrets=False).chunks)


def test_full_lists_do_not_stop_a_deal(player):
    for kind in ("thread", "character"):
        Element.objects.bulk_create(
            Element(campaign=player.campaign, kind=kind, name=f"{kind} {n}", weight=1) for n in range(SLOTS)
        )
    player("/hook The bell")

    notice = player(Deal(hand={"someone": "Edda, a cook"})).notice

    assert "threads list is full, so “The bell” is not on it" in notice
    assert "characters list is full, so “Edda” is not on it" in notice
    goal = journal.current_adventure(player.campaign).main_thread
    assert (goal.name, goal.kind, goal.weight) == ("The bell", "thread", 0)


@pytest.mark.parametrize("kind", ["hook", "thread"])
def test_the_preview_has_a_thread_in_plain_words_and_the_scene_links_it(as_alice, player, kind):
    for line in ("/character Corin", f"/{kind} Find [[Corin]]", "/scene One"):
        player(line)
    url = reverse("deal-dialog", args=[player.campaign.pk])

    dealt = form_in(as_alice.get(url))
    renamed = form_in(as_alice.post(url, dealt | {"hand-someone": "Edda"}))
    as_alice.post(f"{player.campaign.get_absolute_url()}play/", renamed)

    assert "[[" not in "".join(map(str, dealt.values()))
    assert renamed["hand-why"].startswith("Edda ")
    assert "“[[Find Corin]]”" in player.entries[-2].text
    assert Element.of(player.campaign).filter(kind="thread").count() == {"hook": 1, "thread": 2}[kind]


def test_one_undo_takes_back_the_story_that_two_taps_began(as_alice):
    url = reverse("deal-campaign")
    as_alice.post(url, form_in(as_alice.get(url)) | {"begin": 1})
    dealt = Player(Campaign.objects.get())

    dealt("/undo")

    assert (dealt.campaign.title, dealt.campaign.setting, dealt.campaign.overrides) == ("A new story", "", {})
    assert (dealt.entries, cast(dealt.campaign), dealt.scene) == ([], {}, None)


def test_a_blank_goal_in_the_table_and_a_name_that_cannot_be_linked_are_refused(blank):
    row = Table.objects.get(key="war-deal-goal").rows.get(top=1)
    row.text = ""
    row.save()

    with pytest.raises(Refusal, match="nothing for “Your goal”"):
        blank(Deal(genre="war"), *[1] * 60)
    with pytest.raises(Refusal, match="“The place” cannot have a square bracket"):
        Deal(hand={"place": "Rye [old]"})


def test_a_secret_deal_shows_readers_nothing(blank):
    blank("/secret /deal space")

    assert [each.secret for each in Element.of(blank.campaign)] == [True] * 4
    assert all(each.is_secret for each in blank.entries)
    assert not blank.campaign.setting


def test_an_unknown_genre_is_refused_with_the_nearest(blank):
    with pytest.raises(Refusal, match=r"no genre “horor”\..*horror"):
        blank("/deal horor")


def test_names_are_followed_whole_at_once_and_not_within_links():
    before = {"someone": "Ann, a cook", "place": "Rye"}
    hand = {"someone": "Rye", "place": "Ann’s, an inn", "goal": "Take Ann and Anna to Rye for [[Find Ann]]"}

    assert following(hand, before)["goal"] == "Take Rye and Anna to Ann’s for [[Find Ann]]"


def test_every_goal_concerns_the_someone_and_the_place_and_no_row_has_an_unknown_slot():
    tables = {key: table for key, table in shipped_tables().items() if "deal-" in key}
    goals = [row.cells[:2] for key, table in tables.items() if key.endswith("goal") for row in table.rows]
    cells = [cell for table in tables.values() for row in table.rows for cell in row.cells]

    assert all("SOMEONE" in goal and "PLACE" in goal and why.startswith("SOMEONE ") for goal, why in goals)
    assert set(re.findall(r"[A-Z]{3,}", " ".join(cells))) == {"SOMEONE", "PLACE", "THREAD"}


def form_in(response):
    form = BeautifulSoup(response.content, "html.parser").select_one("form:has(#hand)")
    values = {each["name"]: each.get("value", each.text) for each in form.select("[type=hidden], textarea")}
    return values | {"keep": [each["value"] for each in form.select("[name=keep][checked]")]}


def test_each_part_can_be_rolled_again_kept_or_typed_over_before_anything_is_made(as_alice):
    url = reverse("deal-campaign")
    dealt = form_in(as_alice.get(url))

    again = form_in(as_alice.post(url, dealt | {"again": "place"}))
    place = again["hand-place"].partition(",")[0]
    assert again["hand-place"] != dealt["hand-place"]
    assert again["hand-someone"] == dealt["hand-someone"]
    assert again["hand-goal"] == dealt["hand-goal"].replace(dealt["hand-place"].partition(",")[0], place)

    typed = {"hand-hero": "Mara, a <b>spy</b>", "keep": ["goal"], "switch": "war"}
    anew = form_in(as_alice.post(url, again | typed))
    assert (anew["hand-hero"], anew["keep"], anew["genre"]) == ("Mara, a <b>spy</b>", ["hero", "goal"], "war")
    assert anew["hand-someone"].partition(",")[0] in anew["hand-goal"]

    refused = as_alice.post(url, anew | {"hand-why": "Hush /secret now", "begin": 1})
    assert "cannot hold a /secret" in refused.text
    assert form_in(refused)["hand-why"] == "Hush /secret now"
    assert not Campaign.objects.exists()

    for _ in range(2):  # the answer was lost
        as_alice.post(
            url, anew | {"hand-someone": "Corin", "hand-title": "Salt", "begin": 1, "ruleset": "vampire"}
        )
    campaign = Campaign.objects.get()
    assert (campaign.title, campaign.ruleset, cast(campaign)["player"].name) == ("Salt", "vampire", "Mara")
    assert "[[Corin]]" in cast(campaign)["thread"].name


def test_surprise_me_deals_the_first_scene_and_keeps_what_was_typed(as_alice, blank):
    dialog = BeautifulSoup(
        as_alice.get(reverse("next-scene-dialog", args=[blank.campaign.pk])).content, "html.parser"
    )
    surprise = dialog.find("button", string="Surprise me")["value"]

    typed = {"title": "Dusk", "details": "It rains."}
    as_alice.post(f"{blank.campaign.get_absolute_url()}play/", {"do": surprise} | typed)

    assert blank.scene.title == "Dusk"
    assert blank.entries[-2].text.endswith("\n\nIt rains.")
    assert len(cast(blank.campaign)) == 4


def test_the_page_lets_a_new_campaign_go_without_a_title_but_a_script_must_still_give_one(as_alice):
    url = reverse("new-campaign")
    page = BeautifulSoup(as_alice.get(url).content, "html.parser")
    hidden = {each["name"]: each["value"] for each in page.select("main [type=hidden]")}

    assert not page.select("[name=title][required]")
    assert as_alice.post(url, {"title": ""}).status_code == 200
    assert as_alice.post(url, hidden | {"title": ""}).status_code == 302
    assert Campaign.objects.get().title == "A new story"


@pytest.mark.parametrize(
    ("slug", "values", "reason"),
    [("delete-element", {}, "is in the bin"), ("edit-element", {"name": "Odo"}, "is now called “Odo”")],
)
def test_a_stale_hand_does_not_make_a_lost_name_again(player, do, slug, values, reason):
    player("/character Corin")
    do(slug, element=player.element("Corin"), **values)

    with pytest.raises(Refusal, match=reason):
        player(Deal(hand={"someone": "Corin"}))
    player(Deal(hand={"someone": "Corin, a namesake"}))
    assert Element.of(player.campaign).filter(name="Corin").count() == 1


@pytest.mark.parametrize(
    ("slug", "values", "reason"),
    [("delete-element", {}, "is in the bin"), ("edit-element", {"name": "Run"}, "is now called “Run”")],
)
def test_nor_does_it_make_a_lost_goal_again(player, do, slug, values, reason):
    player("/hook Find Ysolde")
    hand = Dealer(Game(player.campaign, player.dice)).completed({}, {})
    do(slug, element=player.element("Find Ysolde"), **values)

    with pytest.raises(Refusal, match=f"“Find Ysolde” {reason}"):
        player(Deal(hand=hand))
