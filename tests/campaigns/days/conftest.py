import pytest

from campaigns.days import routines
from campaigns.days.commands.routines import TakeRoutine
from campaigns.days.models import Day


@pytest.fixture
def today(campaign):
    return lambda: Day.today(campaign)


@pytest.fixture
def offers(player):
    """The open offers in the journal's order, each as its label and the command that takes it."""
    return lambda: [
        (offer.label, TakeRoutine(entry=entry.pk, part=offer.indexes[0]))
        for entry in player.entries
        for offer in routines.offers(entry.parts)
    ]
