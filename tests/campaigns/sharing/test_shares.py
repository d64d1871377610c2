from datetime import UTC, datetime

import pytest

from campaigns.models import Level, Share
from tests.campaigns.sharing.reader import open_page, poll_address, soup, words


@pytest.fixture
def address(campaign):
    return f"/campaigns/{campaign.pk}/shares/"


def test_a_bare_post_makes_a_live_link_with_questions_and_answers(as_alice, client, address):
    page = soup(as_alice.post(address, follow=True))

    share = Share.objects.get()
    assert (share.level, share.finished_only, share.expires_at) == (Level.ANSWERS, False, None)
    assert page.select_one(".share input[readonly]")["value"] == f"http://testserver/read/{share.token}/"
    assert page.select_one(".qr svg")
    assert "your notes pages" in words(page.select_one("[name=level][value=everything]").parent)
    assert client.get(f"/read/{share.token}/").status_code == 200


def test_a_link_lasts_to_the_end_of_its_last_day_where_the_player_lives(alice, as_alice, address):
    alice.time_zone = "Asia/Tokyo"
    alice.save()

    as_alice.post(address, {"last_day": "2999-01-10"})

    assert Share.objects.get().expires_at == datetime(2999, 1, 10, 14, 59, 59, 999999, UTC)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"last_day": "2001-01-01"}, "That day has passed"),
        ({"last_day": "9999-12-31"}, "too far off"),
        ({"level": "all"}, "Select a valid choice"),
        ({"username": "nobody"}, "Nobody here signs in as “nobody”"),
        ({"username": "alice"}, "That is you"),
    ],
)
def test_a_share_that_cannot_be_made_says_why(as_alice, address, data, message):
    assert message in words(soup(as_alice.post(address, data)))
    assert not Share.objects.exists()


def test_a_change_keeps_the_address(as_alice, address, share):
    as_alice.post(f"{address}{share.pk}/", {"label": "Gran", "level": "story", "finished_only": "on"})

    changed = Share.objects.get(token=share.token)
    assert (changed.label, changed.level, changed.finished_only) == ("Gran", Level.STORY, True)


def test_a_share_that_has_expired_leaves_the_friends_list_of_campaigns(campaign, bob, as_bob):
    Share.objects.create(campaign=campaign, user=bob, expires_at=datetime(2001, 1, 1, tzinfo=UTC))

    assert campaign.title not in as_bob.get("/").text


def test_only_the_player_revokes(as_alice, as_charlie, client, address, share):
    assert as_charlie.post(f"{address}{share.pk}/revoke/").status_code == 404
    assert client.get(share.get_absolute_url()).status_code == 200

    as_alice.post(f"{address}{share.pk}/revoke/")

    assert client.get(share.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    ("public", "warning"),
    [
        ("http://localhost:8000", "this machine"),
        ("http://192.168.1.9", "this network"),
        ("https://a.org", ""),
    ],
)
def test_the_page_says_when_a_link_works_only_locally(as_alice, address, settings, public, warning):
    settings.PUBLIC_URL = public

    notices = [words(notice.b) for notice in open_page(as_alice, address).select("main > .notice")]

    assert notices == ([f"Links from here work only on {warning}."] if warning else [])


def test_an_address_for_this_machine_alone_has_no_qr_code(as_alice, address, settings, share):
    settings.PUBLIC_URL = "http://127.0.0.1:8000"

    page = open_page(as_alice, address)

    assert not page.select(".qr")
    assert "--host 0.0.0.0" in words(page)


def test_a_reader_counts_as_reading_and_the_player_does_not(as_alice, client, address, share):
    assert "This is what a reader sees" in words(open_page(as_alice, share.get_absolute_url()))
    assert "Not read yet" in words(open_page(as_alice, address))

    client.get(share.get_absolute_url())

    assert "Last read just now" in words(open_page(as_alice, address))


def test_the_page_lists_the_secrets(player, as_alice, address):
    player("/secret [[Corin]] is the spy.")

    listed = [words(each) for each in open_page(as_alice, address).select(".secrets li")]

    assert listed == ["Narration Corin is the spy.", "Character Corin"]


# Friends with accounts


@pytest.fixture
def with_bob(as_alice, address, bob):
    as_alice.post(address, {"username": "Bob"})
    return Share.objects.get(user=bob)


def test_a_friends_share_admits_that_friend_alone(with_bob, as_bob, as_charlie, client):
    address = with_bob.get_absolute_url()

    assert [each.get(address).status_code for each in (as_bob, as_charlie, client)] == [200, 404, 404]


def test_a_new_password_shuts_out_a_friends_old_session(with_bob, bob, as_bob):
    poll = poll_address(open_page(as_bob, with_bob.get_absolute_url()))
    bob.set_password("another one entirely")
    bob.save()

    assert as_bob.get(poll).status_code == 404


def test_a_friend_can_neither_open_the_play_screen_nor_play(with_bob, campaign, as_bob, address):
    assert as_bob.get(campaign.get_absolute_url()).status_code == 404
    assert as_bob.post(f"{campaign.get_absolute_url()}play/", {"line": "Mine."}).status_code == 404
    assert as_bob.post(f"{address}{with_bob.pk}/", {"level": "everything"}).status_code == 404


def test_a_friend_is_shown_how_much_is_unread_and_led_to_it(with_bob, player, as_bob):
    def heading():
        return open_page(as_bob, "/").select_one("section .campaign h2")

    player("One.")
    assert words(heading()) == "The Salt Road 1 unread"
    open_page(as_bob, heading().a["href"])
    player("/secret Hush.")
    assert words(heading()) == "The Salt Road"
    player("Two.")
    two = player.last.position
    player("Three.")

    assert words(heading()) == "The Salt Road 2 unread"
    assert as_bob.get(heading().a["href"]).url.endswith(f"#at-{two}")


def test_the_title_page_marks_as_read_only_what_a_friend_who_is_caught_up_sees_arrive(
    with_bob, player, as_bob
):
    def watch_on_the_title_page(line):
        poll = poll_address(open_page(as_bob, with_bob.get_absolute_url()))
        player(line)
        assert line in as_bob.get(poll).text
        return words(open_page(as_bob, "/").select_one("section .campaign h2"))

    player("One.")
    assert watch_on_the_title_page("Two.") == "The Salt Road 2 unread"

    open_page(as_bob, f"{with_bob.get_absolute_url()}latest/")
    assert watch_on_the_title_page("Three.") == "The Salt Road"


def test_a_poll_tells_a_signed_out_friend_so_and_a_stranger_nothing(with_bob, as_bob, client):
    poll = poll_address(open_page(as_bob, with_bob.get_absolute_url()))

    for address in (poll, poll.replace(with_bob.token, "wrong")):
        answer = client.get(address)
        assert (answer.status_code, answer.headers["X-Signed-Out"]) == (404, "1")


def test_a_friend_is_added_once_and_may_leave(with_bob, as_alice, as_bob, as_charlie, address):
    assert "already share it" in words(soup(as_alice.post(address, {"username": "bob"})))
    assert as_charlie.post(f"{with_bob.get_absolute_url()}leave/").status_code == 404

    page = soup(as_bob.post(f"{with_bob.get_absolute_url()}leave/", follow=True))

    assert "Shared with me" not in words(page)
