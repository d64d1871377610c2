"""Gives every route and every command the ids of Charlie's rows, so that a new one is covered at once."""

import re
from contextlib import contextmanager, suppress
from functools import cache, partial
from random import Random
from typing import get_args, get_origin

import pytest
from django.db.models.signals import post_init

from campaigns.accounts.models import ApiToken
from campaigns.bin.commands import Restore
from campaigns.core.commands import COMMANDS, Id
from campaigns.core.refusals import Refusal
from campaigns.lists.models import NamedList
from campaigns.models import Content
from campaigns.sheets.models import SheetTemplate
from campaigns.skirmish.models import ReactionSet
from oracles.models import Package, Table
from tests.campaigns.random_commands import RandomCommand, model_for
from tests.campaigns.test_access import filled, statuses
from tests.campaigns.test_random_play import rolled_back
from tests.fixtures import Player
from tests.pages import routes
from tests.specimen import rows, salt_road

MODEL_BY_NAME = {"list": NamedList, "set": ReactionSet, "tables": Table, "token": ApiToken}
# The People page, the history and a campaign's invitations have tests of their own.
TESTED_ELSEWHERE = {"campaign", "invitation", "link", "row", "user"}
# So do the admin and the API. A dialog's old address has the same view. An order is to a unit of the battle.
PASSED_OVER = re.compile("^/admin/|^/api/|campaign_id>/sheets/|unit_id>/order/")


def campaign_with_everything(owner, reader):
    player = Player(salt_road.play(owner, reader))
    rows.add_rows(player.campaign, player.element("Corin"), player.entries[-2])
    return player.campaign


@pytest.fixture
def his(charlie, bob):
    """`his("note")` is a row of Charlie's, for an argument or a field of that name."""
    campaign = campaign_with_everything(charlie, bob)
    SheetTemplate.objects.create(owner=charlie, name="Wolf", use=SheetTemplate.Use.FOE, fields=[])
    Package.objects.create(owner=charlie, key="his", title="His")
    ApiToken.issue(charlie, "His bot")

    @cache
    def his(name):
        model = MODEL_BY_NAME.get(name) or model_for(name)
        if model is None or name in ("row", "seat"):  # of any model in the bin; a seat's number
            return None
        if issubclass(model, Content):
            return model.of(campaign).latest("pk")
        whose = {"campaign": campaign} if hasattr(model, "campaign") else {"owner": charlie}
        return model.objects.filter(**whose).latest("pk")

    return his


def test_anothers_row_is_404_on_every_route_even_under_a_campaign_of_ones_own(his, campaign, as_alice):
    found = {}
    for route, _ in routes():
        names = set(re.findall(r"<int:(\w+)_id>", route)) - TESTED_ELSEWHERE
        if names and not PASSED_OVER.search(route):
            ids = {f"{name}_id": his(name).pk for name in names}
            found[route] = statuses(as_alice, filled(route, ids | {"campaign_id": campaign.pk}))

    assert len(found) > 50
    assert {route: codes for route, codes in found.items() if codes != {404}} == {}


@contextmanager
def noting_loads(row, note):
    """A command could be refused for another cause, so what counts is whether it reads the row at all."""

    def loaded(instance, **_):
        if instance.pk == row.pk:
            note()

    post_init.connect(loaded, type(row))
    try:
        yield
    finally:
        post_init.disconnect(loaded, type(row))


def with_id(draw, name, row_id):
    """The command with this id in one field, and with Alice's own values in the others."""
    with suppress(Refusal):
        draw()
    shaped = {list: [row_id], dict: {"event-action": row_id}}.get(get_origin(draw.types[name]), row_id)
    return draw.command(**draw.values | {name: shaped})


def holds_id(annotation):
    return annotation == Id or any(map(holds_id, get_args(annotation)))


def test_no_command_reads_anothers_row(his, alice, bob):
    player, tried, read = Player(campaign_with_everything(alice, bob)), set(), set()

    for slug in COMMANDS:
        draw = RandomCommand(Random(0), player.campaign, slug)
        for name, annotation in draw.types.items():
            if not (holds_id(annotation) and (row := his(name))):
                continue
            tried.add(field := f"{slug} {name}")
            # The other values may be refused before the id is looked up.
            for _ in range(min(len(draw.command.model_fields), 3)):
                with noting_loads(row, partial(read.add, field)), rolled_back(), suppress(Refusal):
                    player(with_id(draw, name, row.pk))

    assert len(tried) > 150
    assert read == set()


def test_nothing_comes_back_from_anothers_bin(his, player):
    note = his("note")
    note.deleted = True
    note.save()

    with pytest.raises(Refusal, match="no longer in the bin"):
        player(Restore(section="notes", row=note.pk))
