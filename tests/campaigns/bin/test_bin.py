import random
from contextlib import suppress

import pytest
from django.apps import apps
from django.db import connection

from campaigns.bin.commands import Restore, sections
from campaigns.core.refusals import Refusal, Unconfirmed
from campaigns.memory.models import Note, Picture
from campaigns.memory.pictures import store_picture
from campaigns.models import Element
from campaigns.scenes import journal
from campaigns.scenes.models import Adventure, Entry, Scene
from campaigns.sharing.redaction import Redactor
from campaigns.skirmish.models import Figure, Force, Unit
from tests.campaigns.exchange.files import exported, imported
from tests.fixtures import Player
from tests.pictures import picture_bytes


@pytest.fixture
def empty(player, do, django_capture_on_commit_callbacks):
    def empty():
        with django_capture_on_commit_callbacks(execute=True):
            do("empty-bin", looked=player.campaign.revision)

    return empty


def everything_stored():
    return repr([list(model._base_manager.values()) for model in apps.get_models()]).lower()


def assert_whole(player):
    """Scenes count from 1, only the last is open, and each holds one unbroken run of entries.

    Each belongs to the adventure under whose heading it stands, and only the first adventure may have none.
    """
    scenes = list(Scene.of(player.campaign))
    assert [scene.number for scene in scenes] == list(range(1, len(scenes) + 1))
    assert all(scene.ended for scene in scenes[:-1])
    assert not any(scene.adventure.deleted for scene in scenes)
    adventures = list(Adventure.of(player.campaign))
    headed = [entry.adventure for entry in player.entries if entry.adventure]
    assert headed in (adventures, adventures[1:])
    inside, started, adventure = None, [], adventures[0] if adventures != headed else None
    for entry in player.entries:
        adventure = entry.adventure or adventure
        if entry.kind == "scene":
            assert inside is None
            assert entry.scene.adventure == adventure
            inside = entry.scene
            started.append(inside)
        assert entry.scene == inside
        if entry.kind == "scene-end":
            assert inside.ended
            inside = None
    assert started == scenes
    assert inside == journal.open_scene(player.campaign)
    assert len({entry.position for entry in player.entries}) == len(player.entries)


def test_a_scene_comes_back_in_its_place_without_what_was_deleted_before_it(player, do, get_page):
    for line in ("/scene One", "Kept [[Corin]]", "Struck [[Corin]]"):
        player(line)
    do("delete-entry", entry=player.last)
    first = player.scene
    do("delete-scene", scene=first)
    player("/scene Two")
    do("edit-element", element=player.element("Corin"), name="Corvin")
    assert len(get_page("bin").select(".binned li")) == 2

    do("restore", section="scenes", row=first)

    assert [entry.text for entry in player.entries if entry.text] == ["Kept [[Corin]]"]
    assert [str(scene) for scene in Scene.of(player.campaign)] == ["Scene 1: One", "Scene 2: Two"]
    assert_whole(player)


@pytest.fixture
def saga(player):
    """Three adventures, of which the first has no heading."""
    lines = [
        "Before.",
        "/scene One",
        "/adventure North",
        "Between.",
        "/scene Two",
        "In two.",
        "/scene Three [10]",
    ]
    for line in (*lines, "/adventure South", "/scene Four"):
        player(line)
    return list(Adventure.of(player.campaign))


def outline(player):
    shown = (entry for entry in player.entries if entry.kind != "scene-end")
    return [str(each.text or each.adventure or each.scene) for each in shown]


def test_deleting_a_scene_or_an_adventure_says_first_how_much_goes(player, do, saga):
    player.heeds_warnings = True

    with pytest.raises(Unconfirmed, match="all of scene 2 in the bin, with 1 entry"):
        do("delete-scene", scene=Scene.objects.get(title="Two"))
    with pytest.raises(Unconfirmed, match="all of “North” in the bin, with 2 scenes and 2 entries"):
        do("delete-adventure", adventure=saga[1])


@pytest.mark.parametrize(
    ("index", "left"),
    [
        (0, ["North", "Between.", "Scene 1: Two", "In two.", "Scene 2: Three", "South", "Scene 3: Four"]),
        (1, ["Before.", "Scene 1: One", "South", "Scene 2: Four"]),
        (2, ["Before.", "Scene 1: One", "North", "Between.", "Scene 2: Two", "In two.", "Scene 3: Three"]),
    ],
)
def test_a_deleted_adventure_comes_back_whole_by_undo_or_from_the_bin(
    player, do, get_page, saga, index, left
):
    whole = outline(player)
    do("delete-adventure", adventure=saga[index])
    assert outline(player) == left
    player("/undo")
    assert outline(player) == whole
    player("/redo")

    assert get_page("bin").select_one(f"#adventures-{saga[index].pk}")
    do("restore", section="adventures", row=saga[index])

    assert outline(player) == whole
    assert_whole(player)


def test_an_adventure_comes_back_whole_from_the_bin_of_an_imported_copy(player, do, saga, bob):
    whole = outline(player)
    do("delete-adventure", adventure=saga[1])
    copy = Player(imported(bob, exported(player.campaign)))

    copy(Restore(section="adventures", row=sections()["adventures"].binned(copy.campaign).get().pk))

    assert outline(copy) == whole


def test_scenes_played_since_follow_an_adventure_that_comes_back(player, do, saga):
    do("delete-adventure", adventure=saga[2])
    player("/scene Five [10]")

    do("restore", section="adventures", row=saga[2])

    assert outline(player)[-3:] == ["South", "Scene 4: Four", "Scene 5: Five"]
    assert player.scene.adventure == saga[2]


def test_emptying_erases_an_adventure_and_spares_the_others(player, do, empty, saga):
    do("delete-adventure", adventure=saga[1])
    empty()

    assert outline(player) == ["Before.", "Scene 1: One", "South", "Scene 2: Four"]
    assert "north" not in repr(list(Adventure.objects.values())).lower()


def test_an_undone_entry_comes_back_with_the_name_that_it_made(player, do):
    player("[[Corin]] rows.")
    entry = player.last
    player("/undo")

    do("restore", section="entries", row=entry)

    assert list(player.last.names.values()) == [player.element("Corin")]


@pytest.mark.parametrize("seed", [3, 4, 6, 7])
def test_any_run_of_deleting_undoing_restoring_and_emptying_leaves_the_journal_whole(player, do, empty, seed):
    rng = random.Random(seed)

    def restore():
        waiting = [
            (name, row)
            for name in ("adventures", "scenes", "entries", "elements")
            for row in sections()[name].binned(player.campaign)
        ]
        name, row = rng.choice(waiting)
        do("restore", section=name, row=row)

    lines = ["/scene A [10]"] * 3 + ["[[Corin]] rows."] * 3 + ["/undo"] * 5 + ["/redo", "/end 0", "/thread T"]
    moves = [lambda line=line: player(line) for line in lines] + [restore] * 5
    moves += [
        lambda: do("delete-scene", scene=rng.choice(list(Scene.of(player.campaign)))),
        lambda: do("delete-entry", entry=rng.choice(player.entries)),
        lambda: do("start-adventure", title="More"),
        lambda: do("edit-adventure", arc="Plans"),
        lambda: do("delete-adventure", adventure=rng.choice(list(Adventure.of(player.campaign)))),
        lambda: rng.random() < 0.3 and empty(),
    ]
    for _ in range(45):
        with suppress(Refusal, IndexError):
            rng.choice(moves)()
        assert_whole(player)
    connection.check_constraints()


def test_emptying_leaves_no_trace_and_keeps_all_else(player, do, empty, get_page):
    doomed, shared, drafted = (store_picture(player.campaign, picture_bytes()) for _ in range(3))
    player(f"Kept ![](picture:{shared.key})")
    do("edit-entry", entry=player.last, text="Kept, and edited")
    for line in ("/character Zebra", "/scene Zebra crossing", f"Zebra ![](picture:{doomed.key})"):
        player(line)
    do("edit-entry", entry=player.last, text=f"Zebra again ![](picture:{shared.key})")
    do("add-note", title="Zebra", text="Zebra lore")
    do("edit-note", note=Note.objects.get(), title="Zebra", text="More zebra lore")
    do("tie", source=player.element("Mara"), tie="rides the zebra", target=player.element("Zebra"))
    do("delete-note", note=Note.objects.get())
    do("delete-scene", scene=player.scene)
    do("delete-element", element=player.element("Zebra"))

    empty()

    assert "zebra" not in everything_stored()
    assert set(Picture.objects.all()) == {shared, drafted}
    assert not doomed.file.storage.exists(doomed.file.name)
    assert [entry.text for entry in player.entries] == ["Kept, and edited"]
    assert len(get_page("history-dialog", "scenes.entry", player.last.pk).select(".version")) == 1
    assert "The bin is empty" in get_page("bin").select_one(".empty").text
    with pytest.raises(Refusal, match="nothing to undo"):
        player("/undo")
    player("New")
    assert player("/undo").notice == "Undid what you wrote."


def test_a_tab_that_missed_the_deletion_still_learns_of_it(player, do, empty):
    player("Gone")
    player("[[Corin]] stays.")
    seen, (gone, stays) = player.campaign.revision, player.entries
    do("delete-entry", entry=gone)
    do("delete-element", element=player.element("Corin"))

    empty()
    empty()

    changed = journal.changed_since(player.campaign, seen, 10)
    assert [(entry, entry.deleted, entry.names) for entry in journal.load(changed)] == [
        (gone, True, {}),
        (stays, False, {}),
    ]


def test_an_erased_secret_name_stays_hidden_from_readers(player, do, empty, get_page):
    player("[[Corin]] waits.")
    corin = player.element("Corin")
    do("edit-element", element=corin, name="Corin", notes="A zebra in disguise", secret=True)
    do("delete-element", element=corin)

    empty()
    empty()

    mentions = {key: element.pk for key, element in player.last.names.items()}
    assert Redactor(player.campaign).redact(player.last.text, mentions, markdown=False) == "Someone waits."
    assert get_page("campaign").select_one(".entry .prose").text.strip() == "Corin waits."
    assert "zebra" not in everything_stored()
    assert "The bin is empty" in get_page("bin").select_one(".empty").text


def test_an_erased_secret_name_stays_hidden_in_a_note_and_is_gone_with_its_last_link(player, do, empty):
    do("add-note", title="Debts", text="I owe [[Zebedee]].", secret=True)
    do("delete-element", element=player.element("Zebedee"))

    empty()
    assert Redactor(player.campaign).redact("I owe [[Zebedee]].", {}, markdown=False) == "I owe someone."

    do("delete-note", note=Note.objects.get())
    empty()
    assert "zebedee" not in everything_stored().lower()
    assert not Element.objects.filter(deleted=True).exists()


def test_emptying_takes_nothing_that_the_player_has_not_seen_in_the_bin(player, do):
    player("Deleted in another tab")
    looked = player.campaign.revision
    do("delete-entry", entry=player.last)

    with pytest.raises(Refusal, match="since you looked"):
        do("empty-bin", looked=looked)
    assert Entry.objects.get().text


def test_a_force_comes_back_with_the_units_and_figures_that_went_with_it(player, do):
    gone = {"campaign": player.campaign, "deleted": True}
    force = Force.objects.create(name="Raiders", revision=7, **gone)
    unit = Unit.objects.create(force=force, name="Scouts", revision=7, **gone)
    Figure.objects.create(unit=unit, number=1, name="With it", leader=True, revision=7, **gone)
    earlier = Figure.objects.create(unit=unit, number=2, name="Earlier", leader=True, revision=3, **gone)

    do("restore", section="forces", row=force)
    assert [figure.name for figure in Figure.of(player.campaign)] == ["With it"]
    do("restore", section="figures", row=earlier)
    assert [figure.leader for figure in Figure.of(player.campaign)] == [True, False]


def test_an_undone_entry_still_shows_its_names_in_the_bin(player, as_alice):
    player("/thread Find Ysolde")
    player("/undo")

    assert "New thread: Find Ysolde" in as_alice.get(f"{player.campaign.get_absolute_url()}bin/").text
