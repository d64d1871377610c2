import pytest

from campaigns.bin.commands import EmptyBin
from campaigns.cast.commands import EditElement
from campaigns.core.content import Depth, content_declarations
from campaigns.maps.models import Pin
from campaigns.models import Element, Level
from campaigns.scenes.commands.lists import DeleteElement
from campaigns.scenes.commands.scenes import EditScene
from campaigns.scenes.kinds import KINDS
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import Part, Role, to_facts
from campaigns.sharing.visibility import Visibility


def texts(visibility):
    return [passage.text for passage in visibility.passages() if passage.text]


def hide(player, name):
    player(EditElement(element=player.element(name).pk, name=name, secret=True))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("I follow [[Corin]].", "I follow someone."),
        ("[[Corin]] runs. *[[Corin|He]]* falls.", "Someone runs. *Someone* falls."),
        ("We reach [[place: Vault]].", "We reach somewhere."),
        ("It is about [[thread: The debt]].", "It is about something."),
    ],
)
def test_a_secret_name_is_replaced_by_a_word_for_its_kind(player, campaign, written, read):
    player(written)
    Element.objects.update(secret=True)

    assert texts(Visibility(campaign)) == [read]


def test_an_open_name_follows_a_rename(player, campaign):
    player("[[Corin]] rows.")
    player(EditElement(element=player.element("Corin").pk, name="Corvin"))

    assert texts(Visibility(campaign)) == ["[[Corvin]] rows."]


def test_the_setting_keeps_a_secret_under_a_former_name(player, campaign):
    player("[[Corin]] rows.")
    Element.objects.filter(name="Corin").update(name="The baron’s spy", secret=True)
    campaign.setting = "Beware of [[Corin]]."
    campaign.save()

    assert Visibility(campaign).front["setting"] == "Beware of someone."


def test_a_secret_name_stays_hidden_once_it_is_emptied_from_the_bin(player, campaign):
    player("[[Corin]] rows.")
    hide(player, "Corin")
    player(DeleteElement(element=player.element("Corin").pk))
    player(EmptyBin(looked=campaign.revision))

    assert texts(Visibility(campaign)) == ["Someone rows."]


def test_an_export_may_keep_the_secrets_but_not_what_was_undone(player, campaign):
    player("/secret [[Corin]] is the spy.")
    player("A mistake.")
    player("/undo")

    (passage,) = Visibility(campaign, keeps_secrets=True).passages()

    assert (passage.text, passage.secret) == ("[[Corin]] is the spy.", True)


def test_a_secret_scene_leaves_no_gap_in_the_numbers(player, campaign):
    player("/scene One")
    player("/scene Two [10]")
    player(EditScene(scene=player.scene.pk, title="Two", secret=True))
    player("/scene Three [10]")

    visibility = Visibility(campaign)

    assert list(map(str, visibility.contents())) == ["Scene 1: One", "Scene 2: Three"]
    assert [passage.number for passage in visibility.passages()] == [1, 1, 2]


def test_an_answer_comes_without_its_dice_chance_and_chaos_below_everything(player, campaign):
    player("? likely: Is it locked? [43]")

    (plain,), (full,) = (next(Visibility(campaign, level).passages()).parts for level in Level.values[1:])

    assert (plain.text, plain.dice, plain.chance, plain.given.get("chaos"), plain.working) == (
        "Yes",
        (),
        "",
        None,
        (),
    )
    assert (full.text, full.dice[0].face, full.chance, full.given["chaos"]) == ("Yes", 43, "3/4", 5)


def test_the_story_alone_keeps_an_interpretation_and_drops_its_question(player, campaign):
    player("? Is it locked? [43]")
    player("=> The door will not budge.")

    (passage,) = Visibility(campaign, Level.STORY).passages()

    assert (passage.kind, passage.text, passage.parts) == ("narration", "The door will not budge.", ())


def test_what_lies_between_scenes_waits_for_the_next_one_to_finish(player, campaign):
    def finished():
        return texts(Visibility(campaign, finished_only=True))

    for line in ("Before.", "/scene One", "During."):
        player(line)
    assert finished() == []
    for line in ("/end 0", "Between.", "/scene Two [10]", "Later."):
        player(line)
    assert finished() == ["Before.", "During."]
    player("/end 0")
    assert finished() == ["Before.", "During.", "Between.", "Later."]


def test_the_cast_holds_whoever_has_appeared_openly(player, campaign):
    for line in ("/character Corin", "/character Spy", "/thread Find Ysolde", "At [[place: The ford]]."):
        player(line)
    hide(player, "Spy")

    def names(level):
        return [member.title for member in Visibility(campaign, level).items(Element)]

    assert names(Level.STORY) == ["Mara", "Corin", "The ford"]
    assert names(Level.EVERYTHING) == ["Mara", "Corin", "The ford", "Find Ysolde"]


def test_finished_scenes_come_without_how_things_stand_now(player, campaign):
    assert Visibility(campaign, Level.EVERYTHING).chaos == 5
    assert Visibility(campaign, Level.EVERYTHING, finished_only=True).chaos is None


@pytest.mark.parametrize(("level", "shown"), [(Level.ANSWERS, False), (Level.EVERYTHING, True)])
def test_an_empty_slot_is_shown_only_with_the_mechanics(player, level, shown):
    player("A placeholder.")
    parts = [
        Part(Role.STORY, "Story Oracle", "An empty slot"),
        Part(Role.REASON, "Reason Oracle", "Background"),
    ]
    Entry.objects.update(kind="event", facts=to_facts(parts))

    (passage,) = Visibility(player.campaign, level).passages()

    assert [result.text for result in passage.parts] == ["An empty slot"] * shown + ["Background"]


def test_of_the_kinds_of_entry_a_reader_of_the_story_alone_gets_only_these():
    assert {kind.label for kind in KINDS.values() if kind.depth == Depth.STORY} == {
        *("Narration", "Adventure", "Scene", "End of a scene", "New day"),
        *(f"{edge} of a {conflict}" for edge in ("Start", "End") for conflict in ("fight", "battle", "war")),
    }


def all_records(campaign, **terms):
    readers = Visibility(campaign, Level.EVERYTHING, **terms)
    return {each.name: list(readers.records(readers.rows(each.model))) for each in content_declarations()}


def test_a_reader_of_finished_scenes_gets_no_row_that_tells_of_the_open_one(player, campaign, do):
    for line in ("/scene One", "/stat HP 9/14", "/go Ash", "/go Birch", "/go Cedar", "/end"):
        player(line)
    before = all_records(campaign, finished_only=True)

    for line in ("/scene Two", "/stat HP -3", "/list threads: Errands", "/clock 4: Dawn", "/day", "/go Dell"):
        player(line)
    do("join-places", pin=Pin.objects.get(place__name="Ash"), to_pin=Pin.objects.get(place__name="Cedar"))

    assert all_records(campaign, finished_only=True) == before


def test_a_readers_map_does_not_say_that_it_lies_within_a_secret_place(player, campaign, do):
    player("/secret /go Lair")
    do("go", name="Cellar", map=do("add-map", name="Indoors", place=player.element("Lair")).added[0])

    assert [(each["name"], each["place"]) for each in all_records(campaign)["maps"]] == [("Indoors", None)]
