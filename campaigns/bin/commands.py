"""The bin holds every deleted or undone row until it is emptied."""

from contextlib import ExitStack
from typing import Any

from django.db.models import QuerySet

from campaigns.cast.reader_cast import flagging_erased_holders
from campaigns.core import access
from campaigns.core.commands import Command, Id, command
from campaigns.core.content import Declaration, content_declarations, in_dependency_order
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.memory.history import erase_orphans
from campaigns.memory.unused_pictures import erasing_unused_pictures
from campaigns.models import Campaign


def sections() -> dict[str, Declaration]:
    return {declared.name: declared for declared in content_declarations() if declared.bin_heading}


def erasable(campaign: Campaign) -> list[QuerySet[Any]]:
    """All that emptying would erase, model by model."""
    declared = content_declarations()
    return [each.stored(campaign).filter(deleted=True).exclude(each.tombstones) for each in declared]


@command("restore", "bringing it back from the bin")
class Restore(Command):
    section: str
    row: Id

    def apply(self, game: Game) -> None:
        declared = sections().get(self.section)
        row = declared and declared.binned(game.campaign).filter(pk=self.row).first()
        if not declared or not row:
            raise Refusal("That is no longer in the bin.")
        game.notice = "It is back."
        declared.restore(game, row)


@command("empty-bin", "emptying the bin", quota_exempt=True)
class EmptyBin(Command):
    """The one command that cannot be undone."""

    # The campaign's revision when the player opened the bin.
    looked: Id
    drafted_pictures: list[str] = []

    def apply(self, game: Game) -> None:
        access.require_owner(game.campaign, self.label)
        campaign = game.campaign
        if any(rows.filter(revision__gt=self.looked).exists() for rows in erasable(campaign)):
            raise Refusal("More has gone into the bin since you looked. Reload the page, and look again.")
        pictures = erasing_unused_pictures(campaign, self.drafted_pictures)
        with pictures, flagging_erased_holders(campaign), ExitStack() as stack:
            for declared in reversed(in_dependency_order()):
                stack.enter_context(declared.erasing(campaign))
            for rows in erasable(campaign):
                rows.delete()
            erase_orphans(campaign)
        # Any step may quote an erased text, or lead back to a row that is gone. Its key stays, since an
        # outbox may still be waiting to hear of it.
        campaign.steps.exclude(parent=None).update(parent=None, changes=[])
        campaign.head = 0
        campaign.changed_in["bin"] = campaign.revision
        game.notice = "The bin is empty."
