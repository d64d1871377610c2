"""I'm stuck: prompts, and the offers that play them."""

import re

import pytest

from campaigns.core.refusals import Refusal
from campaigns.exchange.exporting import export
from campaigns.models import Element
from campaigns.scenes.commands.entries import Write
from campaigns.scenes.models import Entry
from oracles.models import Table


def prompts(player, count, line="/stuck"):
    for _ in range(count):
        player(line)
    return player.entries[-count:]


def readers_get(campaign):
    return b"".join(export(campaign, "json", secrets=False).chunks).decode()


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ([], [""]),
        (["/thread Find Ysolde", "/character Corin"], ["Find Ysolde", "Corin"]),
        (["[[place: The mill]]", "/clock 2: Tide", "/mark Tide", "/fact It rains."], ["The mill"]),
        (["/character Corin", "/close Corin"], ["Corin"]),
    ],
)
def test_ten_prompts_in_a_row_differ_even_with_the_same_dice_and_each_has_a_name(player, lines, names):
    for line in lines:
        player(line)

    texts = [entry.text for entry in prompts(player, 10, "/stuck [1 1 1]")]

    assert len(set(texts)) == 10
    assert all(any(name in text for name in names) and not re.search("[A-Z]{3}", text) for text in texts)


def test_a_prompt_takes_what_has_waited_longest_a_clock_that_is_nearly_full_or_a_fact(player):
    for line in ("/thread Pay the toll", "/thread Find Ysolde", "/character Corin", "/character Edda"):
        player(line)
    player("Corin says that I must pay the toll.")  # plain words count
    for line in ("/clock 6: Dawn", "/clock 4: Tide", "/mark Tide +3"):
        player(line)
    player(Write(text="The well is dry. /secret Or not.", pinned=True))

    said = []
    for face in (1, 2, 3, 4):
        player("/stuck", face)
        said.append(player.last.text)
        Entry.objects.filter(kind="prompt").delete()

    assert "[[Find Ysolde]]" in said[0]
    assert "[[Edda]]" in said[1]
    assert "“Tide”" in said[2]
    assert "“The well is dry”" in said[3]


def test_an_offer_plays_the_prompt_once_under_the_name_as_it_is_now(player, do):
    player("/character Corin")
    # Rows 1, 2 and 3 of the table are played as an event, a question and a scene.
    offered = [prompts(player, 1, f"/stuck Corin [{face}]")[0] for face in (1, 2, 3)]
    do("edit-element", element=player.element("Corin"), name="Osmund")

    played = []
    for entry in offered:
        do("take-offer", entry=entry, part=0)
        played.append(player.last)

    assert [(each.kind, each.text) for each in played[:2]] == [
        ("event", "What does [[Osmund]] need?"),
        ("question", "Is [[Osmund]] protecting someone?"),
    ]
    assert player.scene.heading == "On the heels of Osmund"
    with pytest.raises(Refusal, match="already been taken"):
        do("take-offer", entry=offered[0], part=0)


def test_an_offer_does_not_bring_a_name_back_from_the_bin(player, do):
    player("/character Corin")
    [prompt] = prompts(player, 1, "/stuck [2]")
    do("delete-element", element=player.element("Corin"))

    with pytest.raises(Refusal, match="“Corin” is in the bin"):
        do("take-offer", entry=prompt, part=0)


def test_secrets_are_used_only_for_want_of_anything_else_and_then_in_secret(player, do):
    player("/secret /character Zzyzx")
    [hidden] = prompts(player, 1)
    do("take-offer", entry=hidden, part=0)
    assert "Zzyzx" in hidden.text
    assert hidden.secret
    assert player.last.is_secret

    lines = ("/scene Open", "/character Corin", "/thread Ask [[Zzyzx|xhiddenx]]", "/secret /fact xhiddenx")
    for line in (*lines, "/secret /clock 2: xhiddenx", "/secret /mark xhiddenx"):
        player(line)

    assert all("Corin" in each.text and not each.is_secret for each in prompts(player, 4))
    assert not any(word in readers_get(player.campaign) for word in ("Zzyzx", "xhiddenx"))


def test_a_fact_that_a_prompt_quoted_can_still_be_made_secret(player, do):
    player("/character Corin")
    player(Write(text="The well is xhiddenx.", pinned=True))
    fact = player.last
    [prompt] = prompts(player, 1, "/stuck [2 1]")
    do("take-offer", entry=prompt, part=0)

    do("edit-entry", entry=fact, secret=True)

    assert "xhiddenx" in prompt.text
    assert "xhiddenx" not in readers_get(player.campaign)


def test_a_prompts_scene_takes_the_place_of_one_that_is_still_blank(player, do):
    player("/character Corin")
    do("start-scene")

    do("take-offer", entry=prompts(player, 1, "/stuck [3]")[0], part=0)

    assert (player.scene.number, player.scene.heading) == (1, "On the heels of Corin")


def test_bad_input_and_an_emptied_table_are_refused_by_name(player):
    player("/character Corin")
    with pytest.raises(Refusal, match=r"is called “Corrin”\..*Corin"):
        player("/stuck Corrin")

    Table.objects.get(key="prompt-character").rows.all().delete()
    with pytest.raises(Refusal, match="“Stuck on a person” has no rows"):
        player("/stuck")
    assert Element.of(player.campaign).count() == 2


@pytest.mark.parametrize("with_guest", [False, True])
def test_an_interpretation_passes_over_a_prompt_to_ones_own_event(player, request, with_guest):
    player("/event")
    event = player.last
    if with_guest:
        request.getfixturevalue("guest")("/meaning")
    player("/stuck")

    player("=> The bridge falls.")

    assert [(each.pk, each.interpretation) for each in player.entries if each.interpretation] == [
        (event.pk, "The bridge falls.")
    ]
