import pytest
from django.utils.html import strip_tags

from campaigns.fights.arena import current_fight
from campaigns.models import Share
from tests.campaigns.exchange.files import exported, imported
from tests.campaigns.fights.table import Table
from tests.campaigns.sharing.reader import crawl
from tests.fixtures import Player

ROUND = ("/attack Rat 1 [15 7]", "/damage", "/fight mind [9]", "/attack [3]", "/damage")


@pytest.fixture
def read(client, campaign):
    def read(**options):
        pages = crawl(client, Share.objects.create(campaign=campaign, **options)).values()
        return " ".join(" ".join(strip_tags(page).split()) for page in pages)

    return read


@pytest.mark.crawl
def test_at_the_default_level_a_fight_reads_as_story_with_no_numbers(fighting, player, read):
    for line in (*ROUND, "/fight end"):
        player(line)

    story = read()

    assert (
        "Mara hits Rat 1 with Sword. Rat 1 falls. Rat 2 sees a weak spot and presses Mara. "
        "Rat 2 hits Mara with Bite. Mara is wounded."
    ) in story
    assert [word for word in ("HP 14", "armour", "d8+1", "vs 12") if word in story] == []
    assert "HP 14 → 12" in read(level="everything")
    assert "Mara hits Rat 1 with Sword" in exported(player.campaign, "markdown", secrets=False)
    assert "Sword" not in read(level="story")


@pytest.mark.crawl
def test_a_plain_roll_reaches_readers_only_if_it_is_made_in_a_fight(table, player, read):
    for line in ("/roll d8: before [1]", "/fight", "/roll d8: the falling beam [7]", "/secret /roll d8: hid"):
        player(line)
    player("/fight end")
    player("/roll d8: afterwards [2]")

    story = read()

    assert "the falling beam d8 7" in story
    assert not any(word in story for word in ("before", "afterwards", "hid "))
    assert "falling beam" not in read(level="story")


@pytest.mark.crawl
def test_a_fight_in_a_secret_scene_leaves_no_trace_and_does_not_veil_the_next(player, read):
    Table(player).equip("Mara", "HP 9/9, Knife d4")
    lines = ["/secret /scene A dream", "/foe 2 Rat: HP 9", "/foe Xhag: HP 2, Xclaw d4", "/fight none"]
    lines += ["/attack Xhag: Mara", "/damage", "/scene Morning [10]"]
    for line in (*lines, "/foe 2 Rat: HP 9", "/fight", "/attack Rat 1"):
        player(line)

    seen = read(level="everything") + exported(player.campaign, "json", secrets=False)

    assert "Xhag" not in seen
    assert "Xclaw" not in seen
    assert "Mara hits Rat 1 with Knife" in seen


@pytest.mark.crawl
def test_what_is_secret_in_an_open_fight_stays_secret(fighting, player, read, do):
    fighting.equip("Mara", "Xdagger: d4 /secret")
    do("add-foes", name="Xhag /secret", fields="HP 9, Xclaw d4")
    player("/secret /foe Ximp: HP 2, Xsting d2")
    player("/attack Ximp: Mara")
    for line in ("/attack Rat 1 [2]", "/secret /fight Mara is Xcursed", "/attack Rat 2 with Xdagger"):
        player(line)
    do("inflict", fighter=fighting.fighter("Rat 1"), condition="Xdoomed /secret", rounds=1)
    player("/attack Xhag: Mara")
    do("roll-field", field=fighting.sheet("Xhag").find("Xclaw"))
    player("/fight end")

    story = read(level="everything")

    secrets = ("Xhag", "Xclaw", "Ximp", "Xsting", "Xcursed", "Xdoomed", "Xdagger")
    assert [word for word in secrets if word in story] == []
    assert "Something hits Mara." in story


def test_readers_get_no_numbers_of_a_fighter_who_is_secret_even_if_only_later(fighting, player, do):
    for line in ("/attack Rat 3 [9 4]", "/damage", "/attack Rat 1: Mara [3]", "/damage"):
        player(line)

    def book():
        return exported(player.campaign, "markdown", secrets=False, level="everything")

    assert all(numbers in book() for numbers in ("HP 8 → 4", "12 vs 12"))
    do("edit-element", element=player.element("Rat 3"), name="Rat 3", secret=True)

    assert not any(numbers in book() for numbers in ("HP 8", "12 vs 12", "Damage d8"))
    assert all(words in book() for words in ("Something is badly wounded", "Damage d3", "HP 14 → 12"))
    assert "Mara hits something with Sword" in book()


def test_an_attack_is_secret_if_its_dice_name_a_secret_field(fighting, player):
    fighting.equip("Mara", "Curse: 3 /secret, Claw: d4+Curse")

    player("/attack Rat 1 with Claw")

    assert player.last.secret


@pytest.mark.parametrize("fields", ["AC: 5 /secret, Armour 1", "AC 5, Armour: 1 /secret"])
def test_an_attack_is_secret_if_it_meets_a_secret_defence_or_armour(fighting, player, fields):
    player("/foe Ogre: HP 9")
    fighting.equip("Ogre", fields)

    player("/attack Ogre [9 4]")

    assert player.last.secret


def test_a_secret_field_stays_out_of_initiative_and_of_harm_by_hand(table, player, do):
    table.equip("Mara", "Initiative: 731 /secret, Curse: 4 /secret")

    player("/fight roll [1 1 1 1]")
    assert "732" not in exported(player.campaign, "json", secrets=False, level="everything")
    assert table.fighter("Mara").initiative == 732

    do("wound", fighter=table.fighter("Mara"), amount="Curse")
    assert player.last.secret


def test_a_secret_morale_is_checked_without_showing_its_dice(fighting, player):
    fighting.equip("Rat 1", "Morale: 9 /secret")

    player("/fight morale [3 4]")

    assert [(part.text, part.dice) for part in player.last.parts[1:]] == [("The enemy stands firm", ())]


def test_a_fight_goes_on_after_export_and_import(fighting, player, bob):
    for line in ("/fight Rat 2 is Stunned for 1", "/attack Rat 1 [15 7]"):
        player(line)

    copy = Table(Player(imported(bob, exported(player.campaign, secrets=True).encode())))
    for line in ("/damage", "/next"):
        copy.player(line)

    assert copy.turn == (2, "Mara")
    assert copy.told[-2:] == ["Rat 1 falls", "Rat 2 is no longer Stunned"]


def test_a_file_without_secrets_keeps_the_story_of_a_fight_but_not_its_foes(fighting, player, bob):
    for line in ROUND:
        player(line)

    copy = Table(Player(imported(bob, exported(player.campaign, secrets=False).encode())))

    assert copy.told == fighting.told
    assert current_fight(copy.player.campaign) is None


def test_a_round_in_which_turns_only_passed_is_left_out_of_the_story(fighting, player):
    for line in ("/next", "/next", "/attack Rat 1 [2]"):
        player(line)

    book = exported(player.campaign, "markdown", secrets=False, level="answers")

    assert "Round 2" in book
    assert "Round 1" not in book
