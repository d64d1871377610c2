"""A link means the same element in every text, in the bin and in the history."""

import re
from importlib import import_module

import pytest
from bs4 import BeautifulSoup
from django.apps import apps

from campaigns.cast.appearances import appearances
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.memory.models import Note, Version
from campaigns.models import Element, Tie
from campaigns.scenes.completion import complete
from campaigns.scenes.models import Entry, Scene
from campaigns.scenes.upkeep import rows
from campaigns.tracks.models import Track

SKIPPED = re.compile(r"/export/.|/tables/|/history/")


def names(player):
    return sorted(Element.of(player.campaign).values_list("name", flat=True))


def rename(player, do, old, new):
    return do("edit-element", element=player.element(old), name=new)


@pytest.fixture
def linked_everywhere(player, do):
    player("/adventure [[Corin]]’s debt")
    player("/scene At [[Corin]]’s door")
    player("/thread Find [[Corin]]")
    player("/track 10: Pay [[Corin]]")
    player("/clock 4: [[Corin]] wakes")
    player("/keyed 3: [[Corin]] returns")
    player("/hook Ask [[Corin]]")
    do("edit-player", element=player.element("Mara"), name="Mara", status="Owes [[Corin]]")
    do("tie", source=player.element("Mara"), tie="hides from [[Corin]] with", target=player.element("Corin"))
    do("add-note", title="On [[Corin]]", text="See [[character:Corin|him]].")
    do("delete-note", note=do("add-note", title="Lost [[Corin]]").added[0])
    for name in ("[[Corin]]’s men", "[[Corin]]’s foes"):
        force = do("add-force", name=name, notes="Led by [[Corin]]").added[0]
        do("add-unit", force=force, name="[[Corin]]’s guard", size=2, weapon="Musket")
    do("start-battle", first=force.pk - 1, second=force)
    do("next-turn")
    player.campaign.title = "[[Corin]]’s road"
    player.campaign.save()


def owners_pages(client, campaign):
    """The words of every page and dialog that the play screen leads to, without those in form controls."""
    base, found, waiting = campaign.get_absolute_url(), {}, [campaign.get_absolute_url(), "/"]
    while waiting:
        address = waiting.pop().partition("#")[0].partition("?")[0]
        if (
            address not in found
            and (address == "/" or address.startswith(base))
            and not SKIPPED.search(address)
        ):
            response = client.get(address)
            page = BeautifulSoup(response.text if "html" in response["Content-Type"] else "", "html.parser")
            waiting += [link["href"] for link in page.select("a[href]")]
            for typed in page.select("textarea, code, kbd, script"):
                typed.decompose()
            labels = [tag.get(name, "") for tag in page.find_all() for name in ("aria-label", "title", "alt")]
            found[address] = [line for line in (*page.get_text("\n").split("\n"), *labels) if line.strip()]
    return found


@pytest.mark.crawl
def test_after_a_rename_no_page_of_the_owners_has_the_old_name_or_brackets(
    linked_everywhere, player, do, as_alice
):
    rename(player, do, "Corin", "Corvin")

    pages = owners_pages(as_alice, player.campaign)

    stale = {
        (address, line.strip())
        for address, lines in pages.items()
        for line in lines
        if "Corin" in line or "[[Cor" in line
    }
    assert not stale, "\n".join(map(str, sorted(stale)))
    assert len(pages) > 30


def test_a_link_in_a_title_is_an_appearance_and_is_found_under_the_new_name(
    linked_everywhere, player, do, get_page
):
    rename(player, do, "Corin", "Corvin")
    corvin = player.element("Corvin")

    assert {"scene", "record"} <= {entry.kind for entry in appearances(corvin, 50)}
    assert [row["appeared"] for row in rows(player.campaign, player.scene) if row["element"] == corvin] == [
        True
    ]
    for page in (get_page("search", q="corvin"), get_page("element", corvin.pk)):
        words = " ".join(page.select_one("main").text.split())
        for title in ("At Corvin’s door", "Find Corvin", "Corvin wakes", "On Corvin"):
            assert title in words
    assert Note.objects.first().text == "See [[character:Corvin|him]]."


def test_a_notice_and_a_refusal_show_no_brackets(player):
    player("/thread Find [[Corin]]")
    player("/hook Ask [[Corin]]")

    assert player("/thread Find [[Corin]]").notice == "“Find Corin” has one more entry on the list."
    with pytest.raises(Refusal) as refused:
        player("/hook Ask [[Corin]]")
    assert str(refused.value) == "“Ask Corin” is already here."


def test_the_bin_and_the_history_follow_a_rename_even_once_another_has_the_old_name(player, do):
    player("/scene At [[Corin]]’s door")
    player("A knock.")
    note = do("add-note", title="Debts", text="I owe [[Corin]].").added[0]
    do("edit-note", note=note, title="Debts", text="Paid [[Corin]].")
    do("delete-note", note=note)
    do("delete-scene", scene=player.scene)
    rename(player, do, "Corin", "Corvin")
    player("/character Corin")

    do("restore", section="scenes", row=Scene.objects.get())
    do("restore", section="notes", row=note)

    assert (player.scene.title, Note.objects.get().text) == ("At [[Corvin]]’s door", "Paid [[Corvin]].")
    assert "A knock." in [entry.text for entry in player.entries]
    assert [entry.kind for entry in appearances(player.element("Corvin"), 5)] == ["scene"]
    assert [each.text for each in Version.objects.filter(field="text")] == ["I owe [[Corvin]]."]


def test_undoing_a_rename_takes_it_out_of_the_history_too(player, do):
    note = do("add-note", title="Debts", text="I owe [[Corin]].").added[0]
    do("edit-note", note=note, title="Debts", text="Paid.")
    rename(player, do, "Corin", "Corvin")

    player("/undo")

    assert Version.objects.get(field="text").text == "I owe [[Corin]]."


@pytest.mark.parametrize("name", ["Corin [dead]", "C" * 200])
def test_a_name_that_does_not_fit_in_a_link_keeps_the_old_one_as_another_name(player, do, name):
    player("/thread Find [[Corin]]")

    assert "stays as another name" in rename(player, do, "Corin", name).notice
    assert player.element(name).aliases == ["Corin"]


def test_an_edit_can_link_both_the_renamed_one_and_the_new_bearer_of_the_name(player, do):
    entry = player("[[Corin]] rows.").added[0]
    rename(player, do, "Corin", "Corvin")
    player("/character Corin")

    do("edit-entry", entry=entry, text="[[Corvin]] rows with [[Corin]].")

    linked = Entry.objects.get(pk=entry.pk).names
    assert {key: each.name for key, each in linked.items()} == {
        "name:corin": "Corin",
        "name:corvin": "Corvin",
    }


def test_what_is_in_the_bin_follows_a_merge(player, do):
    for line in ("/character Corin", "/character Stranger", "/thread Hunt", "/track 10: Chase"):
        player(line)
    corin, stranger = player.element("Corin"), player.element("Stranger")
    entry = player("[[Stranger]] nods.").added[0]
    player("/undo")
    tie = do("tie", source=stranger, tie="follows", target=player.element("Mara")).added[0]
    do("untie", tie=tie)
    do("delete-track", track=Track.objects.get())
    do("merge", element=corin, other=stranger)
    do("merge", element=player.element("Hunt"), other=player.element("Chase"))

    for section, row in (
        ("entries", entry),
        ("ties", tie),
        ("tracks", Track.objects.get()),
        ("elements", stranger),
    ):
        do("restore", section=section, row=row)

    assert list(Entry.objects.get(pk=entry.pk).names.values()) == [corin]
    assert (Tie.of(player.campaign).get().source, Track.of(player.campaign).get().thread.name) == (
        corin,
        "Hunt",
    )
    assert names(player) == ["Corin", "Hunt", "Mara"]


def test_an_undone_entry_comes_back_to_whoever_has_its_name_now(player, do):
    entry = player("[[Corin]] rows.").added[0]
    player("/undo")
    player("/character Corin")

    do("restore", section="entries", row=entry)

    assert names(player) == ["Corin", "Mara"]
    assert list(Entry.objects.get(pk=entry.pk).names.values()) == [player.element("Corin")]


def test_merging_player_characters_keeps_both_ones_stats_and_xp_and_says_so(player, do):
    do("add-element", kind="player", name="Marra")
    mara, marra = player.element("Mara"), player.element("Marra")
    for line in ("/stat Mara DX 12, ST 9", "/stat Marra dx 10, ST 9, IQ 11", "/xp Mara 50", "/xp Marra 20"):
        player(line)
    for line in ("/item Mara Torch 2", "/item Marra Torch 3"):
        player(line)

    notice = do("merge", element=mara, other=marra).notice
    do("restore", section="elements", row=marra)

    mara.refresh_from_db()
    assert player.sheet() == {"DX": "12", "ST": "9", "Torch": "5", "dx (Marra)": "10", "IQ": "11"}
    assert mara.xp == 70
    assert "70 in all" in notice
    assert "dx (Marra)" in notice


def test_renaming_to_a_name_in_use_offers_a_merge_and_makes_no_double(player, do):
    player("[[Corin]] and [[Stranger]]")
    do("add-note", title="Debts", text="I owe [[Stranger]].")
    corin = player.element("Corin")

    game = do("edit-element", element=player.element("Stranger"), name="corin", notes="Hooded.")

    assert game.warning == "“Corin” goes by that name already, so this will merge the two."
    assert names(player) == ["Corin", "Mara"]
    assert player.element("Corin").notes == "Hooded."
    assert set(player.last.names.values()) == {corin}
    assert Note.objects.get().text == "I owe [[corin]]."


def test_many_links_among_many_names_take_a_few_queries(player, do, django_assert_max_num_queries):
    text = " ".join(f"[[Name {number}]]" for number in range(200))

    with django_assert_max_num_queries(20):
        do("add-note", title="Everyone", text=text)

    assert len(names(player)) == 201


def test_an_upgrade_brings_up_to_date_the_links_that_earlier_renames_missed(player, do):
    player("/thread Find [[Corin]] and [[ corin |him]], not [[Corinna]]")
    rename(player, do, "Corin", "Corvin")
    stale = Element.objects.filter(kind="thread")
    stale.update(name="Find [[Corin]] and [[ corin |him]], not [[Corinna]]")

    import_module("campaigns.cast.migrations.0001_follow_past_renames").follow_past_renames(apps, None)

    assert stale.get().name == "Find [[Corvin]] and [[ Corvin |him]], not [[Corinna]]"


def test_a_thread_with_a_link_in_its_name_can_be_linked_and_follows_a_rename(player, do):
    thread = player("/thread Find [[Corin]]").added[0]
    (offered, *_) = complete(Rules(player.campaign), "[[Find")
    note = do("add-note", title="Plans", text=f"First, {offered.value}.").added[0]
    do("edit-note", note=note, title="Plans", text="Then, [[Find Corin]].")
    player("I set out to [[Find Corin]].")

    rename(player, do, "Corin", "Corvin")

    assert names(player) == ["Corvin", "Find [[Corvin]]", "Mara"]
    assert list(player.last.names.values()) == [thread]
    assert Note.objects.get().text == "Then, [[Find Corvin]]."
    assert Version.objects.get(field="text").text == "First, [[Find Corvin]]."
    player("/undo")
    assert Note.objects.get().text == "Then, [[Find Corin]]."
    assert Version.objects.get(field="text").text == "First, [[Find Corin]]."


def test_a_name_that_is_only_a_link_makes_no_double(player, do):
    player("/character [[Corin]]")
    player("/thread [[Corin]]")

    assert not rename(player, do, "Corin", "Corvin").warning
    assert names(player) == ["Corvin", "Mara", "[[Corvin]]"]


def test_a_second_of_one_name_and_another_kind_is_pointed_out(player):
    player("[[The hunt]] begins.")

    assert player("/thread The hunt").notice.startswith("There is also a character “The hunt”.")


def test_the_offer_to_merge_says_if_a_name_would_become_secret(player, do):
    player("/secret /character The Duke")

    game = do("edit-element", element=player.element("The Duke"), name="Mara", secret=True)

    assert game.warning.endswith("One is secret, so the result will be.")


def test_a_link_to_a_page_of_notes_makes_no_character_unless_it_says_so(player, do):
    do("add-note", title="House rules")
    do("add-note", title="Corin", text="[[Corin]] rows.")

    assert "is a page of notes" in player("See [[house rules]].").notice
    assert names(player) == ["Corin", "Mara"]

    player("Of all things, [[item: House rules]].")
    assert "House rules" in names(player)
