import pytest

from campaigns.tracks.models import Track


@pytest.fixture
def track(campaign):
    """`track()` is the campaign's first track as it now stands."""
    return lambda: Track.objects.filter(campaign=campaign).first()
