import pytest
from bs4 import BeautifulSoup

from campaigns.accounts.links import reach
from campaigns.accounts.models import OneTimeLink
from oracles import keepers


def link_in(response):
    return BeautifulSoup(response.text, "html.parser").select_one("#shown-once")["value"]


def test_only_an_admin_finds_the_people_pages_and_not_even_a_keeper(as_charlie, charlie, alice):
    keepers.appoint(charlie)
    OneTimeLink.issue(OneTimeLink.Purpose.INVITATION)
    link = OneTimeLink.objects.get()

    for path in [
        "people/",
        f"people/{alice.pk}/reset/",
        f"people/{alice.pk}/keeper/",
        f"links/{link.pk}/withdraw/",
    ]:
        assert as_charlie.post(f"/accounts/{path}").status_code == 404
    assert OneTimeLink.objects.get() == link


def test_an_invitation_works_until_it_is_withdrawn(admin_client, client):
    link = link_in(admin_client.post("/accounts/people/", {"note": "Dora"}))

    assert client.get(link).status_code == 200
    assert "Invitation for Dora" in admin_client.get("/accounts/people/").text
    admin_client.post(f"/accounts/links/{OneTimeLink.objects.get().pk}/withdraw/")
    assert client.get(link).status_code == 404


def test_a_new_reset_link_replaces_the_last(admin_client, client, alice):
    first, second = (link_in(admin_client.post(f"/accounts/people/{alice.pk}/reset/")) for _ in range(2))

    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)


def test_one_button_makes_a_table_keeper_and_another_ends_it(admin_client, as_alice, alice):
    def statuses():
        return [
            as_alice.get(f"/admin/{path}").status_code for path in ["", "oracles/table/", "accounts/user/"]
        ]

    admin_client.post(f"/accounts/people/{alice.pk}/keeper/", {"keeper": "yes"})
    assert statuses() == [200, 200, 403]
    assert "Remove as keeper: alice" in admin_client.get("/accounts/people/").text

    admin_client.post(f"/accounts/people/{alice.pk}/keeper/", {"keeper": "no"})
    assert statuses() == [302, 302, 302]
    assert not alice.groups.exists()


def test_an_admin_who_stops_being_a_keeper_keeps_the_admin(admin_client, admin_user):
    admin_client.post(f"/accounts/people/{admin_user.pk}/keeper/", {"keeper": "no"})

    assert admin_client.get("/admin/").status_code == 200


def test_the_admin_signs_in_and_out_in_the_sites_words(admin_client, as_alice):
    assert "Sign out" in admin_client.get("/admin/").text
    turned_away = as_alice.get("/admin/", follow=True).text
    assert "for admins and table keepers" in turned_away
    assert "Log in" not in turned_away


def test_links_use_the_public_address_and_warn_where_there_is_none(admin_client, settings):
    assert (
        "only on this machine" in admin_client.post("/accounts/people/", headers={"Host": "localhost"}).text
    )

    settings.PUBLIC_URL = "https://fire.example.org"
    response = admin_client.post("/accounts/people/")
    assert link_in(response).startswith("https://fire.example.org/accounts/welcome/")
    assert "only on this" not in response.text


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("127.0.0.1:8000", "machine"),
        ("[::1]", "machine"),
        ("192.168.1.20:8000", "network"),
        ("attic.local", "network"),
        ("attic", "network"),
        ("fire.example.org", "anywhere"),
    ],
)
def test_an_address_tells_how_far_it_reaches(host, expected):
    assert reach(f"http://{host}/read/") == expected


def test_the_admin_carries_our_name_and_edits_users(admin_client, alice):
    for path in ["", "add/", f"{alice.pk}/change/"]:
        assert "Lonefire admin" in admin_client.get(f"/admin/accounts/user/{path}").text
