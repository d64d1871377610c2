"""Creating, configuring, archiving and erasing a campaign."""

import time
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import ManyToOneRel

from campaigns.accounts.models import User
from campaigns.core import access, seating
from campaigns.core.commands import Command, Name, Text
from campaigns.core.game import Game
from campaigns.core.play import RULES, run_hooks
from campaigns.models import Campaign, Element, Seat
from oracles.engines import RandomDice

UNTITLED = "A new story"
ERASE_BATCH = 1000
# Seconds between batches. Other writers poll for SQLite's write lock, so they need a gap to get it.
BATCH_PAUSE = 0.005


@transaction.atomic
def create_campaign(owner: User, title: str, *, players: Iterable[str] = (), **fields: Any) -> Campaign:
    """Its first texts go through the usual rules, but cannot be undone."""
    setting = fields.pop("setting", "")
    game = Game(Campaign.objects.create(owner=owner, **fields), RandomDice())
    game.add_all([Element(kind=Element.Kind.PLAYER, name=name) for name in players])
    game.change(game.campaign, title=title, setting=setting)
    run_hooks(RULES, game)
    game.campaign.save()
    return game.campaign


class EditCampaign(Command):
    """Not registered for buttons: only the settings form checks the ruleset and its overrides."""

    label = "the change of settings"

    title: Name
    setting: Text
    ruleset: str
    overrides: dict[str, Any]
    seen: str = ""

    def apply(self, game: Game) -> None:
        access.require_owner(game.campaign, self.label)
        game.edit(game.campaign, self.seen, **self.model_dump(exclude={"seen"}))


def set_flags(campaign: Campaign, **flags: bool) -> None:
    """Set `archived`, `deleted` or `ready`. This is not a command, so undo ignores it."""
    Campaign.objects.filter(pk=campaign.pk).update(**flags)


def set_archived(campaign: Campaign, archived: bool) -> None:
    """For the user at the keyboard alone."""
    if campaign.guest:
        Seat.objects.filter(campaign=campaign, user=campaign.guest).update(archived=archived)
    else:
        set_flags(campaign, archived=archived)


def erase(campaign: Campaign) -> None:
    """Delete it for good: hidden first, then in short transactions, so that others can play meanwhile."""
    set_flags(campaign, ready=False)
    parts = (each for each in campaign._meta.get_fields(include_hidden=True) if each.one_to_many)
    # Entries first, or deleting a batch of scenes would cascade to all of theirs.
    for part in sorted(parts, key=lambda each: not getattr(each.related_model, "ONLY_IN_JOURNAL", False)):
        assert isinstance(part, ManyToOneRel)
        rows = part.field.model._default_manager.filter(**{part.field.name: campaign})
        while batch := list(rows.order_by().values_list("pk", flat=True)[:ERASE_BATCH]):
            rows.filter(pk__in=batch).delete()
            time.sleep(BATCH_PAUSE)
    campaign.delete()


def empty_account(user: User) -> None:
    """Campaign by campaign, where Django's own cascade would hold the write lock throughout."""
    seating.leave_all(user)
    for campaign in user.campaigns.all():
        erase(campaign)


def erase_account(user: User) -> None:
    empty_account(user)
    user.delete()
