import hashlib
import re
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from campaigns.accounts.models import ApiToken, User
from oracles.models import Table
from tests.conftest import PASSWORD, signed_in
from tests.pages import soup

PROFILE = {"display_name": "Alice <of the Vale>", "time_zone": "Asia/Tokyo", "theme": "dark"}


def test_the_profile_sets_name_and_theme(as_alice):
    page = as_alice.post("/accounts/profile/", PROFILE, follow=True).text

    assert 'data-theme="dark"' in page
    assert "Alice &lt;of the Vale&gt;" in page


def test_dates_are_shown_in_the_players_own_zone_and_in_nobody_elses(as_alice, alice):
    as_alice.post("/accounts/profile/", PROFILE)
    ApiToken.issue(alice, "Bot")
    ApiToken.objects.update(created_at=datetime(2026, 3, 1, 20, tzinfo=UTC))  # 05:00 next day in Tokyo

    assert "2 Mar 2026" in as_alice.get("/accounts/tokens/").text
    assert timezone.get_current_timezone_name() == "UTC"


@pytest.mark.parametrize("mistake", [{"time_zone": "Mars/Olympus"}, {"theme": "x"}, {"display_name": "a\0"}])
def test_a_bad_profile_is_refused(as_alice, mistake):
    assert "errorlist" in as_alice.post("/accounts/profile/", PROFILE | mistake).text
    assert User.objects.get().display_name == ""


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(as_alice, alice):
    other_device = signed_in(alice)
    new = {"new_password1": "kindling at dusk", "new_password2": "kindling at dusk"}

    assert as_alice.post("/accounts/password/", new | {"old_password": "a guess"}).status_code == 200
    assert as_alice.post("/accounts/password/", new | {"old_password": PASSWORD}).status_code == 302

    assert User.objects.get().check_password("kindling at dusk")
    assert as_alice.get("/accounts/profile/").status_code == 200
    assert other_device.get("/accounts/profile/").status_code == 302


def test_a_token_is_shown_once_and_only_its_hash_is_kept(as_alice, alice):
    page = as_alice.post("/accounts/tokens/", {"label": "Bot", "read_only": "on"}).text
    token = re.search(r"lf_[\w-]+", page)[0]

    record = ApiToken.authenticate(token)
    assert (record.owner, record.read_only) == (alice, True)
    assert record.digest == hashlib.sha256(token.encode()).hexdigest()
    assert token not in str(ApiToken.objects.values().get())
    assert token not in as_alice.get("/accounts/tokens/").text


def test_only_its_owner_revokes_a_token(as_alice, as_charlie, alice):
    token = ApiToken.issue(alice, "Bot")
    revoke = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/"

    assert as_charlie.post(revoke).status_code == 404
    assert ApiToken.authenticate(token)
    as_alice.post(revoke)
    assert ApiToken.authenticate(token) is None


def test_a_wrong_token_or_one_of_a_switched_off_account_is_nobody(alice):
    token = ApiToken.issue(alice, "Bot")
    assert [ApiToken.authenticate(wrong) for wrong in ["", token[:-1], "\0\ud800"]] == [None] * 3

    User.objects.update(is_active=False)
    assert ApiToken.authenticate(token) is None


def test_a_token_in_steady_use_costs_one_query(alice, django_assert_num_queries):
    token = ApiToken.issue(alice, "Bot")
    ApiToken.authenticate(token)

    with django_assert_num_queries(1):
        record = ApiToken.authenticate(token)
        assert record.owner == alice
    assert record.last_used_at


def test_the_command_prints_a_token_and_refuses_an_unknown_name(alice):
    output = StringIO()
    call_command("api_token", "alice", stdout=output)

    assert ApiToken.authenticate(output.getvalue().strip()).owner == alice
    with pytest.raises(CommandError, match="no user named “zed”"):
        call_command("api_token", "zed")


def test_deleting_an_account_takes_the_password_and_removes_only_what_was_its_own(as_alice, alice, bob):
    for user in alice, bob:
        ApiToken.issue(user, "Bot")
        Table.objects.create(owner=user, name="Our omens", dice="d6")

    assert "not your password" in as_alice.post("/accounts/delete/", {"password": "a guess"}).text
    assert as_alice.post("/accounts/delete/", {"password": PASSWORD}).url == "/accounts/login/"

    assert (
        User.objects.get() == ApiToken.objects.get().owner == Table.objects.get(name="Our omens").owner == bob
    )


def test_the_only_admin_cannot_leave_others_without_one(as_alice, alice, bob):
    User.objects.filter(pk=alice.pk).update(is_superuser=True)
    assert "only admin" in as_alice.post("/accounts/delete/", {"password": PASSWORD}).text

    User.objects.update(is_superuser=True)
    assert as_alice.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302


def test_a_new_token_stays_out_of_the_title_which_browsers_keep_in_their_history(as_alice):
    page = soup(as_alice.post("/accounts/tokens/", {"label": "A bot"}))

    assert page.title.text == "API tokens · Lonefire"
