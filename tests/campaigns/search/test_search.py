import pytest

from campaigns.scenes.excerpts import excerpt
from campaigns.search.similar_questions import earlier_answer
from tests.pages import soup


def texts(page):
    return [each.text for each in page.select(".hits .text")]


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("The Café by the bridge", "BRIDGE cafe", ["Café", "bridge"]),
        ("Cafe\u0301 noir", "café", ["Cafe\u0301"]),
        ("Die Straße", "STRASSE", ["Straße"]),
        ("Старый ЁЖ", "еж", ["ЁЖ"]),
        ("Ο Οδυσσεύς", "ΟΔΥΣΣΕΥΣ", ["Οδυσσεύς"]),
        ("古い橋を渡る", "橋", ["橋"]),
        ("A 100% sure_thing", "% _", ["%", "_"]),
        ("He wrote <script> and C:\\x", "<script> \\", ["<script>", "\\"]),
        ('She said "no" OR (not)', '"no" or (', ['"no"', "OR", "("]),
        ("Salt", "sa\x00lt", ["Salt"]),
    ],
)
def test_all_words_match_as_plain_text_whatever_their_case_and_accents(player, get_page, text, query, marked):
    player(text)
    player("A bridge, and nothing else")

    page = get_page("search", q=query)

    assert texts(page) == [text]
    assert [each.text for each in page.select("mark")] == marked


def test_an_excerpt_is_cut_around_a_match_far_into_the_text():
    shown = excerpt("ßé " * 5000 + "needle " + "hay " * 500, ["needle"])
    assert "<mark>needle</mark>" in shown
    assert shown.startswith("…ßé")
    assert len(shown) < 260


def test_each_kind_has_its_filter_and_deleted_things_are_left_out(player, do, get_page):
    for line in ("/scene Salt flats", "/fact Salt burns", "? Is it salt? [50]", "[[Saltman]]", "Salt gone"):
        player(line)
    do("delete-entry", entry=player.last)
    do("add-note", title="Trade", text="Salt is money")

    def found(kind):
        return [
            " ".join(each.text.split()) for each in get_page("search", q="salt", kind=kind).select(".hits a")
        ]

    assert found("scenes") == ["Salt flats Scene 1"]
    assert found("names") == ["Saltman Character"]
    assert found("notes") == ["Trade Note Salt is money"]
    assert found("facts") == ["Fact · Scene 1: Salt flats Salt burns"]
    kinds = ("questions", "narration", "rolls", "entries", "")
    assert [len(found(kind)) for kind in kinds] == [
        1,
        2,
        0,
        3,
        6,
    ]


def test_a_renamed_name_is_found_as_it_is_now(player, do, get_page):
    for line in ("/scene One", "[[Corin]] rows.", "/end 0 [[Corin]] rows away."):
        player(line)
    do("edit-element", element=player.element("Corin"), name="Aldous")

    assert texts(get_page("search", q="rows aldous")) == ["Aldous rows away.", "Aldous rows."]


def test_results_page_on_and_lead_to_the_entry(player, get_page, as_alice, monkeypatch):
    monkeypatch.setattr("campaigns.search.query.PAGE", 2)
    for number in range(3):
        player(f"Salt {number}")

    first = get_page("search", q="salt")
    rest = get_page(
        "search", q="salt", kind="entries", after=first.select_one(".further")["href"].split("=")[-1]
    )

    assert texts(first) + texts(rest) == ["Salt 2", "Salt 1", "Salt 0"]
    assert rest.select_one(".hits a")["href"] == player.entries[0].get_absolute_url()


def test_too_long_a_query_is_refused_and_kept(get_page):
    page = get_page("search", q="x" * 201)
    assert "too long" in page.select_one(".error").text
    assert page.select_one("[name=q]")["value"] == "x" * 201


@pytest.mark.parametrize(
    ("earlier", "typed", "is_shown"),
    [
        ("? Is the door locked?", "? likely: is the cellar door still locked [44]", True),
        ("? Is the door locked?", "Is the door trapped?", False),
        ("? Is [[Corin]] in the baron's pay?", "Does the baron pay Corin?", True),
        ("? Is Corin in the baron's pay?", "Is Mara in the baron's pay?", False),
        ("/fact The old mill is haunted by a miller.", "Is the mill haunted?", True),
        ("The mill is haunted.", "Is the mill haunted?", False),
        ("? Дверь заперта?", "? дверь ЗАПЕРТА", True),
        ("? 扉は施錠されているか", "? 扉は施錠されている？", True),
        ("? Is it?", "? Is it?", False),
    ],
)
def test_nearly_the_same_question_finds_the_earlier_answer(player, earlier, typed, is_shown):
    player(earlier)
    found = earlier_answer(player.campaign, typed, player.campaign.last_position)
    assert found == (player.last if is_shown else None)


def test_a_question_just_asked_does_not_find_itself(player, get_page):
    player("? Is the door locked? [30]")
    first = player.last
    player("? Is the door locked? [70]")

    similar = get_page("asked-before", typed="Is the door locked?", until=first.position)

    assert (similar.b.text, similar.a["href"]) == ("Yes", first.get_absolute_url())


def test_only_the_kinds_that_have_hits_are_offered_as_filters(as_alice, player, do):
    do("add-note", title="Tolls", text="A penny.")

    def offered(query):
        page = soup(as_alice.get(f"{player.campaign.get_absolute_url()}search/?{query}"))
        return [link.text for link in page.select(".filters a")]

    assert offered("q=penny") == ["All", "Notes"]
    assert offered("q=pound") == []
    assert offered("q=pound&kind=facts") == ["All", "Journal", "Narration", "Questions", "Rolls", "Facts"]
