import json

import pytest
from django.test import Client

from campaigns.accounts.models import ApiToken


class Caller:
    """A program with a token. Paths are below /api/v1."""

    def __init__(self, user, **options):
        self.token = ApiToken.issue(user, "A bot", **options)
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1{path}", json.dumps(body), "application/json")

    def play(self, campaign, line, **more):
        return self.post(f"/campaigns/{campaign.pk}/play", line=line, **more)


@pytest.fixture
def caller():
    return Caller


@pytest.fixture
def bot(alice):
    return Caller(alice)
