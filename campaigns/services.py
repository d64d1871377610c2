"""A campaign as a whole: making it, setting it up, and putting it away."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from campaigns.accounts.models import User
from campaigns.commands import Command, Name, Text
from campaigns.game import Game
from campaigns.models import Campaign, Element


@transaction.atomic
def create_campaign(owner: User, title: str, *, players: Iterable[str] = (), **fields: Any) -> Campaign:
    campaign = Campaign.objects.create(owner=owner, title=title, **fields)
    Element.objects.bulk_create(
        Element(campaign=campaign, kind=Element.Kind.PLAYER, name=name) for name in players
    )
    return campaign


class EditCampaign(Command):
    """Not registered for buttons: only the settings form checks the ruleset and its overrides."""

    label = "the change of settings"

    title: Name
    setting: Text
    ruleset: str
    overrides: dict[str, Any]
    seen: str = ""

    def apply(self, game: Game) -> None:
        game.edit(game.campaign, self.seen, **self.model_dump(exclude={"seen"}))


def shelve(campaign: Campaign, **flags: bool) -> None:
    """Set `archived` or `deleted`. Neither touches the content, and each has its own way back."""
    Campaign.objects.filter(pk=campaign.pk).update(**flags)


def erase(campaign: Campaign) -> None:
    campaign.delete()
