import pytest

from campaigns.models import Share


@pytest.fixture
def share(campaign):
    return Share.objects.create(campaign=campaign)
