"""The one way in which a campaign's content changes."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from campaigns.accounts.models import User
from campaigns.core import access, presence, quotas
from campaigns.core.commands import Command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal, Unconfirmed
from campaigns.core.seen import Seen
from campaigns.links import unbracketed
from campaigns.models import Step
from oracles.engines import Dice, RandomDice

# What follows every command, in this order and inside its transaction. Each is called with the game.
# They are dotted paths, like MIDDLEWARE, since they live in the apps above this one.
RULES = (
    # A rule may change more, or refuse.
    "campaigns.skirmish.ending.follow_deleted_scenes",
    "campaigns.fights.ending.follow_deleted_scene",
    "campaigns.days.rules.follow_deleted_days",
    "campaigns.tracks.rules.refuse_change_of_kind",
    "campaigns.tracks.rules.enforce_plot_armour",
    "campaigns.cast.renames.follow_renames",
    "campaigns.prompts.rules.follow_renames",
    "campaigns.sites.rules.follow_renames",
    "campaigns.days.renames.follow_renames",
    "campaigns.sheets.rules.give_players_a_sheet",
    "campaigns.assets.rules.share_cards",
    "campaigns.moves.rules.share_meters",
    "campaigns.assets.rules.follow_cards",
    "campaigns.moves.rules.earn_experience",
    "campaigns.sheets.rules.work_out_formulas",
    "campaigns.moves.rules.follow_renames",
    "campaigns.sites.rules.read_dangers",
    "campaigns.fights.rules.follow_sheets",
    "campaigns.fights.rules.tell_plain_rolls",
    "campaigns.scenes.commands.asking.follow_edited_questions",
    "campaigns.scenes.linking.hide_names_made_in_secret",
    "campaigns.sheets.rules.hide_fields_made_in_secret",
    "campaigns.scenes.linking.link_names",
    "campaigns.cast.renames.merge_namesakes",
    "campaigns.moves.rules.offer_burning",
    "campaigns.maps.rules.make_room",
)
BOOKKEEPING = (
    # These look at what changed, and add no change of their own.
    "campaigns.sharing.disclosure.warn_of_disclosure",
    "campaigns.memory.history.keep_versions",
    "campaigns.cast.renames.follow_renames_in_history",
    "campaigns.scenes.revisions.raise_revisions",
    "campaigns.maps.rules.raise_revision",
    "campaigns.days.counting.raise_revision",
)


class Repeated(Exception):
    """A command with this key was already applied, at this revision."""

    def __init__(self, revision: int) -> None:
        self.revision = revision


def play(
    campaign_id: int,
    command: Command,
    dice: Dice | None = None,
    key: UUID | None = None,
    *,
    by: User | None = None,
    confirmed: str | None = "",
    seen: Seen | None = None,
) -> Game:
    """Apply a command whole or not at all. `game.campaign` is the campaign as it then stands.

    With `by`, that user must be one of its players, and the command counts against the quotas.
    Without, it is played as the owner.
    A command with a warning is refused unless `confirmed` repeats it, or is None for "do not ask".
    """
    # Before the lock, since it may measure all that the user stores.
    over_quota = quotas.refusal_for(by) if by and not command.quota_exempt else None
    try:
        with transaction.atomic():
            game = Game(access.locked_campaign(by, campaign_id), dice or RandomDice())
            game.seen = seen or game.seen
            resolved = command.resolve(game)
            if not resolved.quota_exempt and (refusal := quotas.refusal_in(game.campaign, over_quota)):
                raise refusal
            game.campaign.revision += 1
            _apply(game, resolved.in_turn())
            game.notice, game.warning = unbracketed(game.notice), unbracketed(game.warning)
            if game.warning and confirmed not in (game.warning, None):
                raise Unconfirmed(game.warning)
            _commit(game, resolved, key or uuid4())
            if by:
                quotas.count_command(game)
    except (IntegrityError, Refusal) as error:
        # A repeat is refused or breaks the step's unique key. Checking only here saves a query per command.
        if key and (earlier := Step.objects.filter(campaign=campaign_id, key=key).first()):
            raise Repeated(earlier.revision) from None
        # Only now that the lock is released can the owner's usage be measured.
        if isinstance(error, quotas.HostOverQuota) and quotas.has_room(error.host):
            return play(campaign_id, command, dice, key, by=by, confirmed=confirmed, seen=seen)
        raise
    return game


def run_hooks(names: Iterable[str], game: Game, *args: Any) -> list[Any]:
    return [import_string(name)(game, *args) for name in names]


def _apply(game: Game, commands: Iterable[Command]) -> None:
    """The hooks see one command's changes at a time. In the end the game holds those of all."""
    changes, added, notices = [], [], [game.notice]  # reading a typed line may have left one
    for command in commands:
        game.changes, game.added, game.meant_secret, game.notice = [], [], [], ""
        command.apply(game)
        # Undo and redo put back recorded values, which already include the rules' changes.
        run_hooks(BOOKKEEPING if game.replaying else RULES + BOOKKEEPING, game)
        changes += game.changes
        added += game.added
        notices.append(game.notice)
    game.changes, game.added, game.notice = changes, added, " ".join(filter(None, notices))


def _commit(game: Game, command: Command, key: UUID) -> None:
    campaign = game.campaign
    undoable = command.undoable and bool(game.changes) and not game.replaying
    Step.objects.create(
        campaign=campaign,
        key=key,
        revision=campaign.revision,
        parent=campaign.head if undoable else None,
        seat=campaign.seat_number,
        label=command.label,
        changes=[[c.row._meta.label_lower, c.row.pk, c.before, c.after] for c in game.changes if undoable],
    )
    if undoable:
        campaign.head = campaign.revision
    campaign.played_at = timezone.now()
    presence.note_play(campaign)
    changed = {name for change in game.changes if change.row is campaign for name in change.after}
    models = {change.row.watched_as(change.after) for change in game.changes} - {""}
    campaign.changed_in |= dict.fromkeys(changed | models, campaign.revision)
    campaign.save(update_fields={*changed, "revision", "changed_in", "head", "last_position", "played_at"})
