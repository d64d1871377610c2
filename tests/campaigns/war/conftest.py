import pytest

from campaigns.scenes.commands.offers import TakeOffer, offers_of
from tests.campaigns.skirmish.conftest import armies, general, war

__all__ = ["armies", "general", "war"]


@pytest.fixture
def take(player):
    """`take("Change the Reps")` takes the newest offer with that label."""

    def take(label, *faces):
        for entry in reversed(player.entries):
            for index, part in enumerate(entry.parts):
                if label in [offer.label for offer in offers_of(part)]:
                    return player(TakeOffer(entry=entry.pk, part=index), *faces)
        raise AssertionError(f"Nothing offers “{label}”")

    return take
