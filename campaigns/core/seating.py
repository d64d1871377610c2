"""Adding and removing players. These are not commands, so undo cannot add or remove a player."""

from django.db import transaction

from campaigns.accounts.models import User
from campaigns.core import access
from campaigns.core.content import declarations
from campaigns.core.refusals import Refusal
from campaigns.models import FIRST_SEAT, Campaign, Seat
from campaigns.models.seat import MAX_PLAYERS, MAX_SEATS


@transaction.atomic
def add_player(campaign_id: int, user: User) -> Seat:
    """Someone who comes back gets their old seat, and with it their characters."""
    campaign = access.locked_campaign(None, campaign_id)
    if user.pk == campaign.owner_id or campaign.seat_of(user.pk):
        raise Refusal(f"{user.name} already plays in this campaign.")
    if len(campaign.players) >= MAX_PLAYERS:
        raise Refusal(f"A campaign can have at most {MAX_PLAYERS} players.")
    seat_owner(campaign)
    seat = next((each for each in campaign.seats if each.user_id == user.pk), None)
    seat = seat or Seat(campaign=campaign, user=user, number=free_number(campaign))
    seat.playing, seat.archived, seat.seen_position = True, False, campaign.last_position
    seat.save()
    announce(campaign)
    return seat


def seat_owner(campaign: Campaign) -> None:
    """Before there can be a guest. Call `announce` in the same transaction."""
    if not campaign.seats:
        seen = {"seen_position": campaign.last_position, "played_at": campaign.played_at}
        campaign.seats = [
            Seat.objects.create(campaign=campaign, number=FIRST_SEAT, user=campaign.owner, **seen)
        ]


def free_number(campaign: Campaign) -> int:
    free = set(range(MAX_SEATS)) - {seat.number for seat in campaign.seats}
    if not free:
        raise Refusal(f"This campaign has had {MAX_SEATS} players, which is the most there can be.")
    return min(free)


@transaction.atomic
def remove_player(campaign_id: int, user_id: int) -> None:
    """Their entries stay. The tables and generators that they lent are unlinked."""
    campaign = access.locked_campaign(None, campaign_id)
    if user_id == campaign.owner_id:
        raise Refusal("The owner cannot leave. Hand the campaign over first.")
    if (seat := campaign.seat_of(user_id)) is None:
        return
    if seat.has_played:
        seat.playing = False
        seat.save(update_fields=["playing"])
    else:
        seat.delete()  # as when the wrong name was added, which should leave no bylines behind
    for declared in (each for each in declarations() if each.lends):
        lent = declared.stored(campaign).filter(**{f"{declared.lends}__owner": user_id})
        if declared.model._meta.get_field(declared.lends).null:
            lent.update(**{declared.lends: None})
        else:
            lent.delete()
    announce(campaign)


def leave_all(user: User) -> None:
    """Before their account is deleted. Their seats keep the names that they had."""
    for seat in user.seats.filter(playing=True).exclude(campaign__owner=user):
        remove_player(seat.campaign_id, user.pk)
    user.seats.update(last_username=user.username, last_display_name=user.display_name)


def announce(campaign: Campaign) -> None:
    """Raises the revision, so that open tabs catch up and cached HTML is rendered again."""
    campaign.revision += 1
    campaign.changed_in["seat"] = campaign.revision
    campaign.save(update_fields=["revision", "changed_in"])
