"""Random commands of every kind. Their values are drawn from what each command declares."""

import types
from contextlib import suppress
from typing import Annotated, Literal, Union, get_args, get_origin

from django.apps import apps
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from campaigns.commands import COMMANDS
from campaigns.models import Campaign, Content, Element
from campaigns.refusals import Refusal
from campaigns.scenes.models import Entry, Scene
from campaigns.services import create_campaign
from oracles.rulesets import RULESETS
from tests.fixtures import Player

CONTENT = [model for model in apps.get_models() if issubclass(model, Content)]
SETTINGS = ("title", "setting", "ruleset", "overrides", "chaos", "state", "favourite_dice")
# Emptying the bin is the one thing that cannot be undone.
UNDOABLE = sorted(set(COMMANDS) - {"undo", "redo", "empty-bin"})
WORDS = st.sampled_from(
    ["Corin", "corin", "Ysolde", "[[Corin]] and [[place:The ford]]", "2d6", "DX 9", "reason", ""]
)
OPENING = [
    "/scene One",
    "? Is it?",
    "/event [54]",
    "/event [30]",
    "/interesting",
    "/story",
    "/character Corin",
    "/thread T",
]


def content(campaign):
    rows = {model: list(model.of(campaign).order_by("pk").values()) for model in CONTENT}
    for row in (row for each in rows.values() for row in each):
        del row["revision"]
    return rows, Campaign.objects.values(*SETTINGS).get(pk=campaign.pk)


def values_for(annotation, numbers):
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return values_for(arguments[0], numbers)
    if origin in (Union, types.UnionType):
        return st.one_of([values_for(each, numbers) for each in arguments])
    if origin is Literal:
        return st.sampled_from(arguments)
    if origin is list:
        return st.lists(values_for(arguments[0], numbers), max_size=3)
    if origin is dict:
        return st.just({})
    return {int: numbers, bool: st.booleans(), type(None): st.none()}.get(annotation, WORDS)


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, alice, accepted):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.player = Player(create_campaign(alice, "Chance", players=["Mara"]))
        self.start = None
        self.accepted = accepted

    @initialize(ruleset=st.sampled_from(sorted(RULESETS)), crowd=st.sampled_from([0, 8]))
    def begin(self, ruleset, crowd):
        self.player.uses(ruleset)
        self.start = content(self.player.campaign)
        for line in [*OPENING, *[f"/thread {number}" for number in range(crowd)] * 3]:
            self.player(line)

    @rule(random=st.randoms(use_true_random=True), data=st.data())
    def command(self, random, data):
        slug = random.choice(UNDOABLE)
        values = {
            name: data.draw(values_for(field.annotation, self.numbers_for(name)), label=f"{slug} {name}")
            for name, field in COMMANDS[slug].model_fields.items()
            if name not in ("seen", "version") and (field.is_required() or random.random() < 0.5)
        }
        with suppress(Refusal):
            self.player(COMMANDS[slug](**values))
            self.accepted.add(slug)

    @rule(line=st.sampled_from(["/undo", "/redo"]))
    def change_of_mind(self, line):
        with suppress(Refusal):
            self.player(line)

    def numbers_for(self, name):
        """The ids of rows where the name says which; otherwise small numbers, and any row's id."""
        named = [model for model in CONTENT if model._meta.model_name in name]
        rows = (model.objects.filter(campaign=self.player.campaign) for model in named or [Element, Entry])
        ids = [pk for each in rows for pk in each.order_by("-pk").values_list("pk", flat=True)]
        return st.sampled_from(ids) if named and ids else st.integers(-1, 3) | st.sampled_from(ids or [0])

    @invariant()
    def lists_and_chaos_keep_their_rules(self):
        campaign = self.player.campaign
        elements = list(Element.of(campaign))
        assert 1 <= campaign.chaos <= 9
        assert all(each.weight <= (0 if each.closed else 3) for each in elements)
        for kind in Element.Kind:
            limit = 25 if kind in ("thread", "character") else 0
            assert sum(each.weight for each in elements if each.kind == kind) <= limit
        slots = [each.slot for each in elements if each.slot]
        assert len(slots) == len(set(slots))

    @invariant()
    def the_journal_keeps_its_shape(self):
        campaign = self.player.campaign
        scenes = list(Scene.of(campaign))
        positions = list(Entry.of(campaign).values_list("position", flat=True))
        assert [scene.number for scene in scenes] == list(range(1, len(scenes) + 1))
        assert all(scene.ended for scene in scenes[:-1])
        assert len(set(positions)) == len(positions)
        assert max(positions, default=0) <= campaign.last_position
        assert not Entry.of(campaign).filter(scene__deleted=True).exists()

    def teardown(self):
        try:
            if self.start:
                self.all_the_way_back_and_forth()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def all_the_way_back_and_forth(self):
        end, undone = content(self.player.campaign), 0
        while self.player.campaign.head:
            self.player("/undo")
            undone += 1
        assert content(self.player.campaign) == self.start
        for _ in range(undone):
            self.player("/redo")
        assert content(self.player.campaign) == end


def test_random_play_keeps_the_rules_and_can_all_be_undone_and_redone(alice):
    accepted = set()
    # No shrinking: it would replay hundreds of games, and the failing one is short enough to read.
    quick = settings(
        max_examples=12,
        stateful_step_count=60,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )

    run_state_machine_as_test(lambda: RandomPlay(alice, accepted), settings=quick)

    assert len(accepted) > len(UNDOABLE) / 3
