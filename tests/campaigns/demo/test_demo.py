from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from campaigns.core import access
from campaigns.core.refusals import Refusal
from campaigns.demo import generator
from campaigns.demo.services import create_demo
from campaigns.links import name_links
from campaigns.models import Campaign, Element
from campaigns.scenes.models import Adventure, Entry, Scene
from campaigns.scenes.names import mention_key
from oracles.models import Oracle, Row
from tests.fixtures import Player

# What the sample's prose was written to fit.
STORY = [
    ["Exceptional Yes"],
    ["No"],
    ["Altered", "Add an object"],
    ["No", "NPC action", "Bridie Arden", "kindle", "signal"],
    ["Yes, but"],
    ["Interrupted", "New NPC", "demand", "letter"],
    ["Exceptional No"],
    ["As expected"],
    ["shelter", "witness"],
]


def rolls(campaign):
    rolled = [entry.parts for entry in Player(campaign).entries if any(part.dice for part in entry.parts)]
    return [[part.text or part.element.name for part in parts] for parts in rolled]


def run(*arguments):
    printed = StringIO()
    call_command("demo", *arguments, stdout=printed, stderr=StringIO())
    return Campaign.objects.get(pk=printed.getvalue().splitlines()[-1])


def test_the_samples_dice_fit_its_story_and_it_stops_in_mid_scene(alice):
    player = Player(run("--user", "alice"))

    assert rolls(player.campaign) == STORY
    assert (player.scene.number, player.scene.ended) == (4, False)
    assert sum(entry.secret for entry in player.entries) == sum(entry.pinned for entry in player.entries) == 1


def test_the_sample_is_the_same_whatever_an_admin_has_edited(alice):
    Row.objects.all().delete()
    Oracle.objects.filter(key="fate-chart-1e").update(parameters={"cell": [0, 0, 1]})

    assert rolls(create_demo(alice)) == STORY


def test_the_button_on_the_empty_list_opens_the_sample(as_alice):
    assert 'action="/campaigns/demo/"' in as_alice.get("/", follow=True).text
    assert as_alice.get("/campaigns/demo/").status_code == 405

    assert "Is that the post?" in as_alice.post("/campaigns/demo/", follow=True).text


@pytest.mark.parametrize("more", [1, 2, 11, 23, 60])
def test_a_campaign_has_exactly_the_entries_asked_for_and_an_open_scene(alice, more):
    wanted = Entry.of(create_demo(alice)).count() + more
    player = Player(run("--user", "alice", "--entries", str(wanted)))

    assert len(player.entries) == wanted
    assert not player.scene.ended


def test_a_long_campaign_is_consistent_and_can_be_played(alice):
    player = Player(create_demo(alice, 2500))
    entries, scenes = player.entries, list(Scene.of(player.campaign))

    assert len(entries) == 2500
    assert len({entry.text for entry in entries}) > 1400
    assert Adventure.of(player.campaign).count() > 2
    assert [scene.number for scene in scenes] == list(range(1, len(scenes) + 1))
    assert [scene for scene in scenes if not scene.ended] == scenes[-1:]
    assert Element.of(player.campaign).filter(closed=True).exists()
    times = [entry.created_at for entry in entries]
    assert [*times, now := timezone.now()] == sorted([*times, now])
    for entry in entries:
        summary = entry.scene.summary if entry.kind == "scene-end" else ""
        named = {mention_key(link) for link in name_links(f"{entry.text} {entry.interpretation} {summary}")}
        assert entry.names.keys() == named | {part.mention for part in entry.parts if part.mention}

    player("? Is it over? [50]")
    assert (player.last.text, player.last.scene) == ("Is it over?", scenes[-1])
    player("/undo")
    with pytest.raises(Refusal, match="nothing to undo"):
        player("/undo")


def test_a_campaign_is_hidden_while_it_is_written_and_removed_if_that_fails(alice, monkeypatch):
    def interrupted(campaign, entries):
        assert not access.own_campaigns(alice).exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(generator, "add_entries", interrupted)
    with pytest.raises(KeyboardInterrupt):
        create_demo(alice, 100)

    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--user", "nobody"], "no user named"), (["--user", "alice", "--entries", "-5"], "whole number")],
)
def test_bad_arguments_are_refused_by_name(alice, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)
