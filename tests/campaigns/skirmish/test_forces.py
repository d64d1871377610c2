import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.core.refusals import Refusal
from campaigns.core.services import create_campaign
from campaigns.skirmish.models import Figure, Force
from oracles.models import Table


def add_unit(general, *faces, **values):
    general("add-unit", *faces, **{"force": general.force("Reds").pk, "name": "Levy", "size": 12} | values)
    return list(general.unit("Levy").figures.all())


def test_one_command_raises_twelve_with_rolled_names_and_reps(armies):
    figures = add_unit(armies, 3, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, training=3, name_table="Family name")
    # 1 and 2 are a Rep under the training and 6 is one over. The leader is as good as the best.
    assert [figure.rep for figure in figures] == [4, 2, 2, 3, 3, 3, 4, 2, 2, 3, 3, 3]
    assert [figure.leader for figure in figures] == [True] + [False] * 11
    names = {figure.name for figure in figures}
    assert len(names) == 12
    assert names <= set(Table.objects.get(key="family-name").rows.values_list("text", flat=True))


def test_given_names_come_first_and_the_rest_are_numbered(armies):
    figures = add_unit(armies, size=3, names="Ngata\r\n\r\n", characteristics="Willpower: 5; Sixth sense 2")
    assert [figure.name for figure in figures] == ["Ngata", "Levy #2", "Levy #3"]
    assert figures[2].characteristics == [["Willpower", 5], ["Sixth sense", 2]]


def test_a_given_name_from_the_cast_is_that_character(armies):
    armies.player("/thread Ngata")
    figures = add_unit(armies, size=3, names="mara\nNgata\nMara")
    assert [figure.character for figure in figures] == [armies.player.element("Mara"), None, None]


def test_the_flag_of_a_dead_leader_goes_to_the_best_rep(armies, as_alice):
    armies.set("Wren", state="dead")
    page = BeautifulSoup(as_alice.get(armies.force("Blues").get_absolute_url()).text, "html.parser")
    assert [row.a.text for row in page.select("tbody tr") if "Leader" in row.text] == ["Tern"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"rep": 9}, "Rep runs from 1 to 6, so it cannot be 9"),
        ({"rep": 0}, "cannot be 0"),
        ({"morale": 7}, "Morale runs from 1 to 6"),
        ({"size": 0}, "size must be 1 or more"),
        ({"characteristics": "Willpower 12"}, "Willpower runs from 1 to 6, so it cannot be 12"),
        ({"characteristics": "Willpower -1"}, "cannot be -1"),
        ({"characteristics": "Brave"}, "“Brave” is not a characteristic"),
        ({"size": 1, "names": "A\nB"}, "2 names for 1"),
        ({"name_table": "Nobody’s names"}, "no table"),
    ],
)
def test_an_impossible_unit_is_refused_whole(armies, values, message):
    with pytest.raises(Refusal, match=message):
        add_unit(armies, **values)
    assert Figure.objects.count() == 8


def test_a_unit_has_one_leader_and_an_edit_leaves_the_state_alone(armies):
    armies.set("Cedar", state="wounded")
    armies("edit-figure", figure=armies.figure("Cedar").pk, name="Cedar", rep=6, leader=True)
    leaders = armies.unit("Line").figures.filter(leader=True)
    assert list(leaders.values_list("name", "rep", "state")) == [("Cedar", 6, "wounded")]


def test_a_copy_is_at_full_strength_and_its_own(armies):
    armies.set("Ash", state="dead", character=armies.player.element("Mara"))
    armies("copy-force", force=armies.force("Reds").pk)
    copied = Figure.objects.filter(unit__force=armies.force("2nd Reds"))
    assert copied.values_list("name", "rep", "state", "character", "number")[0] == (
        "Ash",
        5,
        "ready",
        None,
        9,
    )
    assert copied.count() == 4


def test_a_force_is_copied_from_ones_own_campaigns_only(general, alice, charlie):
    mine, theirs = (
        Force.objects.create(campaign=create_campaign(user, "Elsewhere"), name=user.username)
        for user in (alice, charlie)
    )
    general("copy-force", force=mine.pk)
    with pytest.raises(Refusal, match="no longer exists"):
        general("copy-force", force=theirs.pk)
    assert [force.name for force in Force.of(general.campaign)] == ["alice"]


def test_only_ones_own_forces_are_offered_for_copying(campaign, as_alice, alice, charlie):
    for user, name in ((alice, "Lancers"), (charlie, "Corsairs")):
        Force.objects.create(campaign=create_campaign(user, "Elsewhere"), name=name)
    page = as_alice.get(f"{campaign.get_absolute_url()}forces/").text
    assert ("Lancers" in page, "Corsairs" in page) == (True, False)


def test_a_force_cannot_be_deleted_in_the_middle_of_its_battle(war):
    with pytest.raises(Refusal, match="middle of a battle"):
        war("delete-force", force=war.force("Reds").pk)


def test_a_battle_outlives_the_deletion_of_a_unit_on_the_table(war):
    war("delete-unit", unit=war.unit("Line").pk)
    war("next-turn", 2, 1)
    assert war.last_act[1] == ("Reds, Rep 2+", "Nobody may act")


def test_every_page_and_dialog_keeps_names_as_text_and_is_closed_to_strangers(general, as_alice, as_charlie):
    general.add_unit("Reds", "<em>Line", **{"<em>Ash": 4, "Birch": 4})
    general.add_unit("Blues", "Band", Wren=4)
    general.start(title="<em>Ford")
    general("fire", 1, figures="Wren", foes="<em>Ash")
    force, unit, figure = general.force("Reds").pk, general.unit("<em>Line").pk, general.figure("<em>Ash").pk
    pages = [
        ("campaign",),
        ("forces",),
        ("force", force),
        ("force-dialog", force),
        ("new-unit-dialog", force),
    ]
    pages += [(name, unit) for name in ("unit-dialog", "new-figures-dialog", "order-dialog")]
    pages += [
        ("figure-dialog", figure),
        ("start-battle-dialog",),
        ("end-battle-dialog",),
        ("recovery-dialog",),
    ]
    urls = [reverse(name, args=[general.campaign.pk, *ids]) for name, *ids in pages]
    action = reverse("action-dialog", args=[general.campaign.pk])
    queries = ["test=Takes+fire", "test=<em>", "deed=fire", "deed=melee", "deed=mark"]
    for url in urls + [f"{action}?{query}&figures=1&figures=x&foes=3" for query in queries]:
        page = as_alice.get(url)
        assert page.status_code == 200, url
        assert not BeautifulSoup(page.text, "html.parser").find("em"), url
        assert as_charlie.get(url).status_code == 404, url
