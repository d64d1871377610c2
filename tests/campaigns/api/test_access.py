"""Walks the API's own list of routes, so that a new one is covered the day it is added."""

import pytest
from django.test import Client

from campaigns.accounts.models import ApiToken
from campaigns.generators.models import Generator
from campaigns.models import Campaign
from oracles.models import Table
from tests.campaigns.api.operations import OPERATIONS
from tests.oracles.tables import make_table


@pytest.fixture
def call(campaign, alice):
    """Each operation's response to a client, about Alice's things."""
    ids = {"campaign_id": campaign.pk, "table_id": make_table("Her secrets", "hidden", owner=alice).pk}
    ids["generator_id"] = Generator.objects.create(owner=alice, name="Omen", parts="Sign: crows").pk
    return lambda client: {
        (method, path): client.generic(method, path.format(**ids), '{"line": "x"}', "application/json")
        for path, method in OPERATIONS
    }


def test_the_owner_can_use_every_route(call, bot):
    assert {response.status_code for response in call(bot.client).values()} == {200}


def test_a_stranger_gets_404_for_anything_with_an_id_and_sees_nothing_in_a_list(call, caller, charlie):
    charlie.is_staff = charlie.is_superuser = True
    charlie.save()
    stranger = caller(charlie)

    # Hers come after the built-ins, which can fill the first page.
    for name, model in (("tables", Table), ("generators", Generator)):
        hers = model.objects.get(owner__isnull=False)
        assert stranger.get(f"/{name}", after=hers.pk - 1).json()[name] == []
    for (_, path), response in call(stranger.client).items():
        assert response.status_code == (404 if "{" in path else 200), path
        if "generator_id" in path:
            assert "generator" in response.json()["detail"]
        assert "Salt Road" not in response.text
    assert Campaign.objects.get().revision == 0


def test_a_table_that_is_rolled_reaches_no_table_of_anothers(bot, alice, charlie):
    make_table("Plans", "hidden", owner=charlie)
    bait = make_table("Bait", "{{Plans}}", owner=alice)

    assert bot.post(f"/tables/{bait.pk}/roll").json()["text"] == "[no table named “Plans”]"


@pytest.mark.parametrize("state", [{"deleted": True}, {"ready": False}])
def test_a_deleted_or_unfinished_campaign_is_missing(call, bot, state):
    Campaign.objects.update(**state)

    assert {r.status_code for (_, path), r in call(bot.client).items() if "campaign_id" in path} == {404}


def test_only_a_token_in_force_opens_any_route(call, as_alice, caller, alice, bob):
    revoked, switched_off = caller(alice), caller(bob)
    ApiToken.objects.filter(owner=alice).delete()
    bob.is_active = False
    bob.save()
    made_up = Client(headers={"Authorization": "Bearer lf_é"})

    for client in (Client(), as_alice, made_up, revoked.client, switched_off.client):
        for response in call(client).values():
            assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
            assert "token" in response.json()["detail"]


def test_a_read_only_token_can_do_all_but_play(call, caller, alice):
    refused = {path: r.status_code for (_, path), r in call(caller(alice, read_only=True).client).items()}

    assert {path: status for path, status in refused.items() if status != 200} == {
        "/api/v1/campaigns/{campaign_id}/play": 403
    }
    assert Campaign.objects.get().revision == 0


def test_a_token_opens_no_page(bot, campaign):
    assert bot.client.get(campaign.get_absolute_url()).status_code == 302


def test_a_plug_in_in_another_page_may_call_with_a_token_but_never_with_cookies(client):
    asked = client.options("/api/v1/campaigns/1/play", headers={"Access-Control-Request-Method": "POST"})

    assert (asked.status_code, asked["Access-Control-Allow-Origin"]) == (204, "*")
    assert "Authorization" in asked["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in asked
