"""Against a real provider. Its Alice, Dora and Erin have the subjects 1, 2 and 3."""

import socket
import ssl
import subprocess
import sys
import time
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from authlib.integrations.django_client import DjangoOAuth2App
from django.conf import settings as django_settings
from django.contrib.auth import get_user
from django.test import Client, RequestFactory
from django.utils import timezone
from joserfc.jwk import RSAKey

from campaigns.accounts import provider, reauthentication
from campaigns.accounts.models import Identity, OneTimeLink, User
from campaigns.players import invitations
from tests.conftest import PASSWORD, signed_in
from tests.pages import soup, words
from tests.provider import PUBLIC_CLIENT_ID
from tests.servers import ROOT, free_port

pytestmark = pytest.mark.django_db
START, NEWCOMER, ACCOUNT = "/accounts/sso/start/", "/accounts/sso/new/", "/accounts/sso/"
NEW_PASSWORD = {"new_password1": "kindling at dusk", "new_password2": "kindling at dusk"}
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # which saves loading the certificates for each client


def address_in(leaving):
    return leaving["Refresh"].removeprefix("0; url=")


def at_provider(leaving, name, allow=True, **altered):
    """Fills in the provider's forms, and returns the address that it sends the browser back to."""
    with httpx.Client(trust_env=False, verify=NO_TLS) as visitor:
        page = visitor.get(httpx.URL(address_in(leaving)).copy_merge_params(altered), follow_redirects=True)
        for typed in ({"username": name, "password": PASSWORD}, {"allow": "yes"} if allow else {}):
            hidden = {each["name"]: each.get("value", "") for each in soup(page).select("[type=hidden]")}
            page = visitor.post(page.url, data=hidden | typed, follow_redirects="username" in typed)
        return page.headers["Location"]


def through(client, name, path=START, **data):
    """The page that the client ends on, after a whole round as the provider's user `name`."""
    return client.get(at_provider(client.post(path, data), name), follow=True)


def notice(response):
    return " ".join(map(words, soup(response).select(".notice, .errorlist")))


def who(client):
    request = RequestFactory().get("/")
    request.session = client.session
    return get_user(request).username


def link(user, subject):
    return Identity.objects.create(user=user, issuer=django_settings.OIDC.issuer, subject=subject)


@pytest.fixture
def dora(sso, alice):
    """She has no password."""
    return link(User.objects.create_user("dora"), "2").user


# Switched off


@pytest.mark.parametrize("path", ["", "start/", "confirm/", "callback/", "new/"])
def test_it_is_off_by_default(as_alice, path):
    assert [send(ACCOUNT + path).status_code for send in (as_alice.get, as_alice.post)] == [404, 404]
    assert "/sso/" not in as_alice.get("/accounts/profile/").text + Client().get("/accounts/login/").text


def test_a_server_that_has_it_off_loads_none_of_its_libraries():
    code = (
        "import sys, config.wsgi, django.urls; django.urls.get_resolver().check();"
        "print(*{'authlib', 'joserfc', 'cryptography', 'requests', 'config.urls'} & sys.modules.keys())"
    )
    environment = {"LONEFIRE_DATA_DIR": str(django_settings.DATA_DIR)}

    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment, text=True)

    assert loaded.split() == ["config.urls"]


# Signing in


def test_each_attempt_has_its_own_state_nonce_and_challenge(sso, client):
    first, second = (parse_qs(urlsplit(address_in(client.post(START))).query) for _ in range(2))

    assert (first["code_challenge_method"], first["scope"]) == (["S256"], ["openid profile"])
    assert all(first[name] != second[name] for name in ("state", "nonce", "code_challenge"))


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/accounts/tokens/", "/accounts/tokens/"), ("//elsewhere.example/", "/")]
)
def test_a_linked_identity_signs_in_and_goes_on_within_the_site(sso, client, bob, wanted, reached):
    link(bob, "2")

    back = client.get(at_provider(client.post(START, {"next": wanted}), "dora"))

    assert (back.url, who(client)) == (reached, "bob")


def test_a_public_client_needs_no_secret(sso, dora, client):
    sso(client_id=PUBLIC_CLIENT_ID, client_secret="")

    through(client, "dora")

    assert who(client) == "dora"


def test_the_same_name_opens_no_account_and_takes_none(sso, client, alice):
    assert "No account here is linked" in notice(through(client, "alice"))

    sso(sign_up=True)
    assert soup(through(client, "alice")).select_one("[name=username]")["value"] == "alice"
    assert "already exists" in notice(client.post(NEWCOMER, {"username": "Alice"}))
    assert (who(client), Identity.objects.exists()) == ("", False)


def test_the_same_subject_from_another_issuer_is_someone_else(dora, client):
    Identity.objects.update(issuer="https://old.example.org")

    through(client, "dora")

    assert who(client) == ""


def test_an_account_that_is_switched_off_stays_shut_and_gets_no_second(sso, dora, client):
    sso(sign_up=True)
    User.objects.update(is_active=False)

    assert "switched off" in notice(through(client, "dora"))
    assert "_auth_user_id" not in client.session
    assert client.get(NEWCOMER).url == "/accounts/login/"


def test_an_answer_works_once_and_only_in_the_browser_that_asked(dora, client):
    answer, other = at_provider(client.post(START), "dora"), Client()
    other.post(START)

    assert "another browser" in notice(other.get(answer, follow=True))
    client.get(answer)
    assert (who(other), who(client)) == ("", "dora")
    assert "is over" in notice(client.get(answer, follow=True))


def test_of_two_tabs_the_earlier_can_finish(dora, client):
    earlier, _ = client.post(START), client.post(START)

    client.get(at_provider(earlier, "dora"))

    assert who(client) == "dora"


@pytest.mark.parametrize(
    ("altered", "cause"),
    [
        ({"nonce": "another"}, "could not be verified"),
        ({"code_challenge": "A" * 43}, "another attempt"),
        ({"state": "another"}, "is over"),
        ({"scope": "profile"}, "could not be verified"),
        ({"allow": False}, "you cancelled"),
    ],
)
def test_an_answer_to_another_request_signs_nobody_in(dora, client, altered, cause):
    page = client.get(at_provider(client.post(START), "dora", **altered), follow=True)

    assert cause in notice(page)
    assert who(client) == ""


def test_a_token_that_another_key_signed_is_refused(dora, client, monkeypatch):
    (key,) = provider._client().fetch_jwk_set()["keys"]
    forged = {"keys": [key | RSAKey.generate_key(2048).as_dict(private=False)]}
    monkeypatch.setattr(DjangoOAuth2App, "fetch_jwk_set", lambda *args, **kwargs: forged)

    assert "could not be verified" in notice(through(client, "dora"))
    assert who(client) == ""


def test_words_in_the_address_are_not_shown_as_ours(dora, client):
    state = parse_qs(urlsplit(address_in(client.post(START))).query)["state"]
    query = {"state": state, "error": "Call us", "error_description": "Call us"}

    page = client.get("/accounts/sso/callback/", query, follow=True)

    assert "Gatehouse refused the request" in notice(page)
    assert "Call us" not in page.text


# A provider that is down, or set up wrongly


def test_a_wrong_secret_is_named_and_not_logged(sso, dora, client, caplog):
    sso(client_secret="hunter2")

    assert "client id and secret" in notice(through(client, "dora"))
    assert ("invalid_client" in caplog.text, "hunter2" in caplog.text) == (True, False)


def test_a_wrong_issuer_is_explained(sso, real_provider, client, alice):
    sso(issuer=f"{real_provider.issuer}/nowhere")

    assert "does not answer like" in notice(client.post(START, follow=True))


def test_passwords_work_while_the_provider_is_down(sso, dora, client):
    answer = at_provider(client.post(START), "dora")
    sso(issuer=f"http://127.0.0.1:{free_port()}")

    assert "cannot be reached" in notice(client.get(answer, follow=True))
    assert "cannot be reached" in notice(client.post(START, follow=True))
    client.post("/accounts/login/", {"username": "alice", "password": PASSWORD})
    assert who(client) == "alice"


def test_a_provider_that_hangs_is_given_up(sso, client, monkeypatch):
    monkeypatch.setattr(provider, "TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        sso(issuer=f"http://127.0.0.1:{silent.getsockname()[1]}")

        assert "cannot be reached" in notice(client.post(START, follow=True))


# Newcomers


def invitation():
    return OneTimeLink.issue(OneTimeLink.Purpose.INVITATION).split("/")[-2]


def test_an_invitation_makes_one_account_without_a_password(sso, client, alice):
    token, rival = invitation(), Client()
    through(client, "dora", invitation=token)
    through(rival, "erin", invitation=token)
    assert User.objects.count() == 1

    client.post(NEWCOMER, {"username": "dee", "time_zone": "Asia/Tokyo", "is_superuser": "on"})

    dee = Identity.objects.get(subject="2", name="dora").user
    assert (who(client), dee.time_zone) == ("dee", "Asia/Tokyo")
    assert (dee.has_usable_password(), dee.is_superuser) == (False, False)
    assert "no longer works" in notice(rival.post(NEWCOMER, {"username": "erin"}, follow=True))
    assert rival.post(START, {"invitation": token}).status_code == 404


def test_a_link_to_reset_a_password_is_no_invitation(sso, client, alice):
    token = OneTimeLink.issue(OneTimeLink.Purpose.RESET, user=alice).split("/")[-2]

    assert client.post(START, {"invitation": token}).status_code == 404


def test_an_invitation_that_expires_on_the_way_makes_no_account(sso, client, alice):
    through(client, "dora", invitation=invitation())
    OneTimeLink.objects.update(expires_at=timezone.now())

    assert "no longer works" in notice(client.get(NEWCOMER, follow=True))


@pytest.mark.parametrize("open_to_all", [False, True])
def test_either_kind_of_open_sign_up_needs_no_invitation(sso, client, alice, settings, open_to_all):
    sso(sign_up=not open_to_all)
    settings.OPEN_SIGN_UP = open_to_all

    through(client, "dora")
    client.post(NEWCOMER, {"username": "dora"})

    assert who(client) == "dora"
    assert Client().get("/accounts/sign-up/").status_code == (200 if open_to_all else 404)


def test_the_first_account_is_never_made_by_single_sign_on(sso, client):
    sso(sign_up=True)
    path = OneTimeLink.issue(OneTimeLink.Purpose.FIRST_ADMIN)

    assert "Gatehouse" not in client.get(path).text
    assert client.post(START, {"invitation": path.split("/")[-2]}).status_code == 404
    assert "first account" in notice(through(client, "dora"))


def test_a_newcomer_who_waits_too_long_begins_again(sso, client, alice, monkeypatch):
    through(client, "dora", invitation=invitation())
    later = time.time() + 31 * 60
    monkeypatch.setattr(time, "time", lambda: later)

    assert "is over" in notice(client.post(NEWCOMER, {"username": "dora"}, follow=True))
    assert OneTimeLink.objects.exists()


# The account page


def test_linking_and_unlinking_take_the_password(sso, as_alice, alice):
    assert "not your password" in notice(as_alice.post(ACCOUNT, {"password": "a guess"}))
    assert "as erin" in words(soup(through(as_alice, "erin", ACCOUNT, password=PASSWORD)))
    assert alice.identity.subject == "3"

    as_alice.post(ACCOUNT, {"password": "a guess", "unlink": "yes"})
    assert alice.identity
    as_alice.post(ACCOUNT, {"password": PASSWORD, "unlink": "yes"})
    assert not alice.identity


def test_a_link_replaces_no_other(dora, as_alice, alice):
    assert "another account here" in notice(through(as_alice, "dora", ACCOUNT, password=PASSWORD))

    link(alice, "1")
    assert "Unlink it first" in notice(through(as_alice, "erin", ACCOUNT, password=PASSWORD))
    assert (alice.identity.subject, dora.identity.subject) == ("1", "2")


def test_a_link_that_one_user_began_is_not_finished_for_the_next(sso, as_alice, bob):
    answer = at_provider(as_alice.post(ACCOUNT, {"password": PASSWORD}), "erin")
    as_alice.force_login(bob)

    as_alice.get(answer)

    assert not Identity.objects.exists()


def test_the_last_way_in_cannot_be_unlinked(dora):
    assert "Unlink Gatehouse" not in signed_in(dora).get(ACCOUNT).text
    signed_in(dora).post(ACCOUNT, {"unlink": "yes", "password": dora.password})

    assert dora.identity


def test_without_a_password_setting_one_needs_a_fresh_word_from_the_provider(dora, bob):
    link(bob, "3")  # Erin's identity opens an account here, but not this one
    client, confirm = signed_in(dora), {"path": "/accounts/sso/confirm/", "next": "/accounts/password/"}

    assert "Confirm with Gatehouse" in client.post("/accounts/password/", NEW_PASSWORD).text
    assert "prompt=login" in address_in(client.post(confirm["path"]))
    assert "not the one" in notice(through(client, "erin", **confirm))
    client.post("/accounts/password/", NEW_PASSWORD)
    assert not User.objects.get(pk=dora.pk).has_usable_password()

    assert "Set my password" in through(client, "dora", **confirm).text
    client.post("/accounts/password/", NEW_PASSWORD)
    assert User.objects.get(pk=dora.pk).check_password("kindling at dusk")


def test_without_a_password_deleting_takes_a_fresh_sign_in_and_the_username(dora, client, monkeypatch):
    through(client, "dora")
    with monkeypatch.context() as later:
        later.setattr(reauthentication, "FRESH_SECONDS", 0)
        assert "Confirm with Gatehouse" in client.post("/accounts/delete/", {"username": "dora"}).text

    assert "not your username" in notice(client.post("/accounts/delete/", {"username": "alice"}))
    client.post("/accounts/delete/", {"username": "dora"})
    assert (User.objects.get().username, Identity.objects.exists()) == ("alice", False)


def test_with_the_provider_gone_a_reset_link_gives_a_password(sso, dora, client):
    sso(issuer="")

    assert "ask this server's admin" in signed_in(dora).get("/accounts/password/").text
    client.post(OneTimeLink.issue(OneTimeLink.Purpose.RESET, user=dora), NEW_PASSWORD)
    assert who(client) == "dora"


def test_an_admin_can_take_a_link_away_but_not_move_it(dora, admin_client):
    path = f"/admin/accounts/user/{dora.pk}/change/"
    hidden = soup(admin_client.get(path)).select("#user_form [type=hidden]")
    form = {each["name"]: each.get("value", "") for each in hidden} | {"username": "dora", "is_active": "on"}

    assert admin_client.post(path, form | {"identities-0-subject": "3"}).status_code == 302
    assert dora.identity.subject == "2"
    admin_client.post(path, form | {"identities-0-DELETE": "on"})
    assert not dora.identity


def test_a_newcomer_comes_back_from_the_provider_to_a_campaigns_invitation(sso, client, campaign):
    sso(sign_up=True)
    invitations.issue(campaign.pk, "a-token")
    assert "signing in with Gatehouse makes one" in client.get("/join/a-token/").text

    through(client, "erin", next="/join/a-token/")

    assert client.post(NEWCOMER, {"username": "erin"}).url == "/join/a-token/"
