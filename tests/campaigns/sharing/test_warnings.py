"""A step that would show readers something secret says so first."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from campaigns.bin.commands import sections
from campaigns.core.play import play
from campaigns.core.refusals import Refusal, Unconfirmed
from campaigns.memory.models import Note, Version
from campaigns.models import Element, Share
from campaigns.scenes.line import TypedLine
from campaigns.scenes.models import Adventure, Entry, Scene
from campaigns.sharing.visibility import Visibility
from campaigns.tracks.models import Track
from tests.campaigns.sharing.reader import crawl
from tests.pages import post, soup


@pytest.fixture
def read(client, player):
    share = Share.objects.create(campaign=player.campaign, level="everything")
    return lambda: "\n".join(crawl(client, share).values())


@pytest.fixture(autouse=True)
def _a_careful_player(player):
    player.heeds_warnings = True
    player("/scene The quay")


@pytest.fixture
def hidden(player):
    """The only entry of a secret scene, which lies between two public ones."""
    player("/secret /scene The cellar [9]")
    player("Zorn waits.")
    entry = player.last
    player("/scene The road [9]")
    return entry


def go_ahead(client, response):
    """Press the warning's button, as a browser without JavaScript does."""
    form = soup(response).select_one("form.warning")
    return client.post(form["action"], {each["name"]: each["value"] for each in form.select("[name]")})


@pytest.mark.parametrize("move", [{"direction": "up"}, {"direction": "down"}, {"scene_number": 1}])
def test_an_entry_leaves_a_secret_scene_only_once_the_player_agrees(as_alice, player, read, hidden, move):
    address = f"{player.campaign.get_absolute_url()}play/"
    asked = as_alice.post(address, {"do": "move-entry", "entry": hidden.pk, **move})

    assert asked.status_code == 409
    assert "This shows readers what was secret: narration “Zorn waits”." in asked.text
    assert "Zorn" not in read()

    assert go_ahead(as_alice, asked).status_code == 302
    assert "Zorn waits." in read()


def test_a_move_that_shows_nothing_new_asks_nothing(player, do, hidden):
    player("A gull cries.")
    do("move-entry", entry=player.last, scene_number=1)
    do("move-entry", entry=hidden, scene_number=2)
    do("edit-entry", entry=hidden, secret=True)
    do("move-entry", entry=hidden, scene_number=3)

    hidden.refresh_from_db()
    assert (hidden.scene.number, hidden.secret) == (3, True)


def test_undoing_a_move_into_a_secret_scene_asks(player, do, hidden):
    player("A gull cries.")
    do("move-entry", entry=player.last, scene_number=2)

    with pytest.raises(Unconfirmed, match="A gull cries"):
        player("/undo")


@pytest.fixture(params=["entry", "scene", "name", "player", "note", "clock"])
def edit(request, player, do):
    """`edit(secret=True)` saves the form of something called Zorn, which is `edit.row`."""
    make, model, slug, field, values = {
        "entry": ("Zorn", Entry, "edit-entry", "entry", {}),
        "scene": ("/scene Zorn [9]", Scene, "edit-scene", "scene", {"title": "Zorn"}),
        "name": ("/character Zorn", Element, "edit-element", "element", {"name": "Zorn"}),
        "player": ("", Element, "edit-player", "element", {"name": "Zorn"}),
        "note": ("", Note, "edit-note", "note", {"title": "Zorn"}),
        "clock": ("/clock 4: Zorn", Track, "edit-track", "track", {"name": "Zorn"}),
    }[request.param]
    player(make) if make else do("add-note", title="Zorn")

    def edit(**more):
        do(slug, **{field: edit.row}, **values, **more)
        edit.row.refresh_from_db()

    edit.row = model.of(player.campaign).latest("pk")
    return edit


def test_undo_and_redo_ask_before_they_take_secrecy_away_and_a_reveal_does_not(player, edit):
    edit()
    edit(secret=True)
    with pytest.raises(Unconfirmed, match="Zorn"):
        player("/undo")

    edit(secret=False, seen=edit.row.fingerprint)
    assert not edit.row.secret

    player("/undo")
    with pytest.raises(Unconfirmed, match="Zorn"):
        player("/redo")


def test_a_form_from_before_something_was_made_secret_leaves_it_secret(edit):
    edit()
    stale = edit.row.fingerprint
    edit(secret=True)

    edit(secret=False, seen=stale)

    assert edit.row.secret


def test_an_earlier_version_from_a_secret_time_asks_and_one_that_readers_had_does_not(player, do, hidden):
    do("edit-entry", entry=hidden, text="Someone waits.")
    do("edit-scene", scene=hidden.scene, title="The cellar", secret=False)
    do("edit-entry", entry=hidden, text="Nobody waits.")

    do("restore-version", version=Version.objects.get(text="Someone waits."))
    with pytest.raises(Unconfirmed, match="written in secret: narration “Zorn waits”"):
        do("restore-version", version=Version.objects.get(text="Zorn waits."))


def test_agreeing_to_one_warning_agrees_to_no_other(as_alice, player, do, read):
    player("Quill bows.")
    do("edit-entry", entry=player.last, secret=True)
    asked = post(as_alice, player.campaign, line="/undo", command="")
    player("Zorn waits.")
    do("edit-entry", entry=player.last, secret=True)

    assert go_ahead(as_alice, asked).status_code in (409, 422)
    assert "Zorn" not in read()


@pytest.mark.parametrize(
    ("line", "section", "model"),
    [
        ("Zorn waits.", "entries", Entry),
        ("/scene At Zorn’s [9]", "scenes", Scene),
        ("/character Zorn", "elements", Element),
        ("/clock 4: Zorn wakes", "tracks", Track),
    ],
)
def test_a_secret_that_was_undone_comes_back_from_the_bin_secret(player, do, read, line, section, model):
    player(f"/secret {line}")
    player("/undo")
    row = model.objects.latest("pk")

    do("restore", section=section, row=row)

    assert model.of(player.campaign).get(pk=row.pk).secret
    assert "Zorn" not in read()


def test_what_was_deleted_from_a_secret_scene_stays_secret_when_the_scene_is_revealed(do, read, hidden):
    do("delete-entry", entry=hidden)
    do("edit-scene", scene=hidden.scene, title="The cellar", secret=False)

    do("restore", section="entries", row=hidden)

    seen = read()
    assert "The cellar" in seen
    assert "Zorn" not in seen


def test_deleting_a_secret_scene_and_bringing_back_its_entry_shows_nothing(player, do, read, hidden):
    player.heeds_warnings = False
    do("delete-entry", entry=hidden)
    do("delete-scene", scene=hidden.scene)

    assert not do("restore", section="entries", row=hidden).warning
    assert "Zorn" not in read()


@pytest.mark.parametrize(
    ("public", "secret", "named"),
    [
        ("/clock 4: The tide", "/mark The tide", "clock “The tide”"),
        ("/track dangerous: The ford", "/mark The ford", "ranked track “The ford”"),
        ("/track 10: Find Ysolde", "/mark Find Ysolde", "thread track “Find Ysolde”"),
        ("/thread Find Ysolde", "/thread Find Ysolde", "thread “Find Ysolde”"),
        ("/thread Find Ysolde", "/close Find Ysolde", "thread “Find Ysolde”"),
        ("/chaos 4", "/chaos 7", "chaos"),
    ],
)
def test_secret_before_a_change_that_readers_would_see_asks(player, public, secret, named):
    player(public)

    with pytest.raises(Unconfirmed, match=f"readers see the change to {named}"):
        player(f"/secret {secret}")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("/secret /clock 4: The tide", "/secret /mark The tide"),
        ("/secret /thread Find Ysolde", "/secret /close Find Ysolde"),
        ("/keyed 3: The storm", "/secret /mark The storm"),
        ("/clock 4: The tide", "/mark The tide\n/secret Zorn did it."),
        ("/clock 4: The tide", "/secret /scene The cellar [9]"),
    ],
)
def test_secret_asks_nothing_where_it_hides_all_that_it_covers(player, first, then):
    player(first)

    assert player(then).changes


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("/stat HP -1", "“HP"),
        ("/mark The tide", "clock “The tide”"),
        ("/close Corin", "“Corin”"),
        ("/chaos 7", "chaos"),
    ],
)
def test_the_first_visible_change_in_each_secret_scene_asks(player, share, line, named):
    player("/stat HP 9/9\n/clock 4: The tide\n/character Corin")
    player("/secret /scene The cellar [9]")

    with pytest.raises(Unconfirmed, match=f"This scene is secret, but .*{named}") as asked:
        player(line)
    with pytest.raises(Unconfirmed):
        player(line)
    play(player.campaign.pk, TypedLine(text=line), confirmed=str(asked.value))
    player("/stat HP -2")

    player("/secret /scene The crypt [9]")
    with pytest.raises(Unconfirmed):
        player("/stat HP -2")


def test_a_secret_scene_asks_nothing_until_the_campaign_is_shared(player):
    player("/secret /scene The cellar [9]")
    player("/chaos 7")

    Share.objects.create(campaign=player.campaign)
    with pytest.raises(Unconfirmed):
        player("/chaos 8")


@pytest.mark.parametrize(("more", "chaos"), [({}, 7), ({"command": ""}, 5)], ids=["program", "page"])
def test_a_program_that_posts_a_line_is_told_and_not_asked(as_alice, player, share, more, chaos):
    player("/secret /scene The cellar [9]")

    address = f"{player.campaign.get_absolute_url()}play/"
    answer = as_alice.post(address, {"line": "/chaos 7", **more}, follow=True)

    player.campaign.refresh_from_db()
    assert (player.campaign.chaos, "This scene is secret, but" in answer.text) == (chaos, True)


def test_a_card_that_is_edited_during_a_secret_scene_asks_too(player, share, do):
    player("/character Corin")
    player("/secret /scene The cellar [9]")

    with pytest.raises(Unconfirmed, match="character “Corin”"):
        do("edit-element", element=player.element("Corin"), name="Corin", status="dead")


def test_what_is_made_in_a_secret_scene_starts_secret_and_asks_nothing(player, read):
    player("/secret /scene The cellar [9]")

    for line in ("/stat Zorn’s mark 1", "/item Zorn’s ring", "/end +1", "/secret /scene The crypt [9]"):
        player(line)
    player.heeds_warnings = False  # readers see that Main is no longer in play
    player("/list characters: Zorn’s men")

    assert "Zorn" not in read()


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_steps_shows_a_secret_entry_without_a_warning(player, do, seed):
    rng, campaign, secrets = Random(seed), player.campaign, set()

    def delete(slug, field, model):
        player.heeds_warnings = False  # it warns only of how much goes
        do(slug, **{field: rng.choice(list(model.of(campaign)))})

    def restore():
        name = rng.choice(["adventures", "scenes", "entries"])
        do("restore", section=name, row=rng.choice(list(sections()[name].binned(campaign))))

    lines = ["Words.", "/secret Hush.", "/secret /scene B [10]", "/undo"] * 2
    lines += ["/scene A [10]", "/end 0", "/adventure More", "/redo", "/undo"]
    steps = [partial(player, line) for line in lines] + [restore] * 4
    steps += [
        lambda: do("move-entry", entry=rng.choice(player.entries), direction=rng.choice(["up", "down"])),
        lambda: do("move-entry", entry=rng.choice(player.entries), scene_number=rng.randint(1, 3)),
        lambda: do("edit-scene", scene=rng.choice(list(Scene.of(campaign))), secret=True),
        partial(delete, "delete-entry", "entry", Entry),
        partial(delete, "delete-scene", "scene", Scene),
        partial(delete, "delete-adventure", "adventure", Adventure),
    ]
    for _ in range(80):
        player.heeds_warnings = True
        with suppress(Refusal, IndexError):
            rng.choice(steps)()
        secrets |= {entry.pk for entry in player.entries if entry.is_secret}
        assert not Visibility(campaign, "everything").entries().filter(pk__in=secrets)
    assert secrets
