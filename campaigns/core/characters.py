"""Which player plays which character."""

from collections.abc import Iterable

from campaigns.models import Campaign, Element, Seat

NO_OWN_CHARACTER = "You have no character here yet. Add one, or take one over, with /player and a name."


def player_of(campaign: Campaign, character: Element) -> Seat | None:
    """None in a campaign without guests. The owner takes over the characters of whoever has left."""
    if not campaign.has_guests:
        return None
    own = (seat for seat in campaign.players if seat.number == character.played_by)
    return next(own, None) or campaign.seat_of(campaign.owner_id)


def own_characters(campaign: Campaign, party: Iterable[Element]) -> list[Element]:
    """Those of these player characters that the user at the keyboard plays. Without guests, all of them."""
    return [
        each
        for each in party
        if (seat := player_of(campaign, each)) is None or seat.user_id == campaign.player_id
    ]
