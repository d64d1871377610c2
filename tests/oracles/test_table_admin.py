import pytest
from django.contrib.auth.models import Group, Permission

from oracles import built_ins
from oracles.apps import load_initial_data
from oracles.engines import ScriptedDice
from oracles.models import Table
from tests.conftest import signed_in
from tests.oracles.tables import filled_in, make_table, page_of, texts, words_of

LIST = "/admin/oracles/table/"


@pytest.fixture
def keeper(bob):
    bob.is_staff = True
    bob.save()
    bob.groups.add(Group.objects.get(name="Table keepers"))
    return signed_in(bob)


@pytest.fixture
def gems(db):
    return make_table(
        "Gems", (1, 3, "Jet", "dull | black"), (4, 6, "Opal", "fiery"), dice="1d6", columns=("Gem", "Look")
    )


def edit(client, table, mode, **changes):
    url = f"{LIST}{table.pk}/change/?edit={mode}"
    changes = {name.replace("__", "-"): value for name, value in changes.items()}
    return client.post(url, filled_in(client.get(url), "#table_form") | changes)


def act(client, action, *tables, **more):
    return client.post(
        LIST, {"action": action, "_selected_action": [t.pk for t in tables], **more}, follow=True
    )


def listed(response):
    return [link.text for link in page_of(response).select("#result_list tbody th a")]


@pytest.mark.parametrize("mode", ["inline", "text"])
@pytest.mark.parametrize("key", ["event-focus-1e", "scene-adjustment-1e", "adventure-hook"])
def test_saving_a_built_in_untouched_leaves_it_unedited(keeper, key, mode):
    assert edit(keeper, Table.objects.get(key=key), mode).status_code == 302
    assert not built_ins.is_edited(Table.objects.get(key=key))


def test_an_inline_edit_shows_in_the_next_roll_and_in_search(keeper, gems):
    edit(keeper, gems, "inline", rows__0__text="Émeraude")

    assert gems.roll(ScriptedDice([2])).rows[0].detail == "Look: dull | black"
    assert gems.roll(ScriptedDice([2])).text == "Émeraude"
    assert listed(keeper.get(LIST, {"q": "EMERAUDE"})) == ["Gems"]


@pytest.mark.parametrize(
    ("mode", "changes", "fault"),
    [
        ("inline", {"rows__0__high": "2"}, "gap"),
        ("inline", {"rows__0__high": "4"}, "overlap"),
        ("inline", {"rows__0__DELETE": "on"}, "gap"),
        ("inline", {"dice": "1d10"}, "gap"),
        ("inline", {"rows__1__high": "5"}, "no row for 6"),
        ("text", {"rows": "1-3 | Jet\n4-5 | Opal"}, "no row for 6"),
        ("text", {"rows": "1-2 | Jet\n4-6 | Opal"}, "gap"),
        ("text", {"rows": "1-4 | Jet\n4-6 | Opal"}, "overlap"),
        ("text", {"rows": "1-6 | Jet [effect: explode]"}, "unknown effect"),
    ],
)
def test_a_faulty_edit_is_refused_by_name(keeper, gems, mode, changes, fault):
    before = gems.as_draft()

    errors = page_of(edit(keeper, gems, mode, **changes)).select_one(".errorlist").text

    assert "Gems" in errors
    assert fault in errors
    assert Table.objects.get(pk=gems.pk).as_draft() == before


@pytest.mark.parametrize("mode", ["inline", "text"])
def test_a_stale_form_is_refused(keeper, gems, mode):
    url = f"{LIST}{gems.pk}/change/?edit={mode}"
    stale = filled_in(keeper.get(url), "#table_form")
    edit(keeper, gems, "text", rows="1-6 | Ruby")

    assert "changed somewhere else" in words_of(keeper.post(url, stale))
    assert texts(gems) == ["Ruby"]


def test_rows_as_text_are_posted_as_multipart_since_a_url_encoded_field_is_limited(keeper):
    assert page_of(keeper.get(f"{LIST}add/")).select_one("#table_form")["enctype"] == "multipart/form-data"


def test_a_thousand_rows_save_inline(keeper, db):
    table = make_table("Long", *(f"Row {n}" for n in range(1, 1001)))
    data = {"name": "Long", "dice": "1d1000", "rows-TOTAL_FORMS": 1000, "rows-INITIAL_FORMS": 1000}
    for n, row in enumerate(table.rows.all()):
        fields = {"id": row.pk, "table": table.pk, "low": row.low, "high": row.high, "text": row.text}
        data |= {
            f"rows-{n}-{name}": value
            for name, value in (fields | {"further_columns": "", "effect": ""}).items()
        }

    keeper.post(f"{LIST}{table.pk}/change/", data | {"rows-999-text": "The last"})

    assert texts(table)[-2:] == ["Row 999", "The last"]


def test_a_new_table_is_a_name_and_a_list(keeper):
    keeper.post(f"{LIST}add/", {"name": "Long", "rows": "\r\n".join(f"Row {n}" for n in range(1, 1001))})

    table = Table.objects.get(name="Long")
    assert (table.dice, table.owner, table.rows.count()) == ("1d1000", None, 1000)


def test_the_coverage_check_names_gaps_and_loose_references(keeper):
    broken = make_table("Broken", (1, 2, "{{Nowhere}}"), (5, 6, "{{Weather}} {{2d6}}"), dice="1d6")

    report = [item.text for item in page_of(act(keeper, "check_coverage", broken)).select(".messagelist li")]

    assert len(report) == 2
    assert "gap" in report[0]
    assert "“Nowhere”" in report[1]


def test_a_test_roll_shows_a_result_and_each_rows_chance(keeper, gems):
    page = page_of(keeper.get(f"{LIST}{gems.pk}/roll/", {"modifier": 10}))

    assert page.select_one(".rolled strong").text == "Opal"
    assert [cell.text.strip() for cell in page.select("td.number")] == ["50%", "50%"]


def test_a_duplicate_of_a_built_in_is_a_house_table(keeper):
    weather = Table.objects.get(key="weather")

    act(keeper, "duplicate", weather)

    copy = Table.objects.get(name="Weather (2)")
    assert (copy.key, copy.as_draft().rows) == (None, weather.as_draft().rows)


def test_an_edited_built_in_is_marked_and_resets_once_confirmed(keeper):
    weather = Table.objects.get(key="weather")
    edit(keeper, weather, "text", rows="2-12 | Frogs")
    assert listed(keeper.get(LIST, {"origin": "edited"})) == ["Weather"]

    act(keeper, "reset_built_ins", weather)
    assert texts(weather) == ["Frogs"]

    act(keeper, "reset_built_ins", weather, confirmed="")
    assert texts(weather)[0] == "Violent storm"


def test_only_house_tables_can_be_deleted(keeper, gems):
    weather = Table.objects.get(key="weather")

    assert keeper.post(f"{LIST}{weather.pk}/delete/", {"post": "yes"}).status_code == 403
    act(keeper, "delete_selected", weather, gems, post="yes")
    assert Table.objects.filter(pk__in=[weather.pk, gems.pk]).count() == 2

    act(keeper, "delete_selected", gems, post="yes")
    assert not Table.objects.filter(pk=gems.pk)


def test_an_export_imports_again_as_a_house_table(keeper, gems):
    before = gems.as_draft()
    exported = act(keeper, "export_json", gems).content.decode()
    gems.delete()

    preview = keeper.post(f"{LIST}import/", {"text": exported}, follow=True)
    keeper.post(preview.redirect_chain[0][0], filled_in(preview, "#preview") | {"import": ""})

    assert Table.objects.house().get(name="Gems").as_draft() == before


def test_the_admin_reaches_no_private_table(keeper, alice):
    diary = make_table("Diary", "a secret", "a secret", owner=alice, collection="Hidden things")
    pry = make_table("Pry", "{{Diary}}", "{{Hidden things/Diary}}")

    answers = [
        keeper.get(LIST),
        keeper.get(LIST, {"q": "a secret"}),
        keeper.get(LIST, {"owner__id__exact": alice.pk}),
        keeper.get(
            "/admin/autocomplete/",
            {"app_label": "oracles", "model_name": "row", "field_name": "table", "term": "Dia"},
        ),
        *(
            keeper.get(f"{LIST}{diary.pk}/{page}/", follow=True)
            for page in ("change", "history", "delete", "roll")
        ),
        *(act(keeper, action, diary) for action in ("export_json", "duplicate", "delete_selected")),
    ]

    for answer in answers:
        assert b"Diary" not in answer.content
        assert b"Hidden things" not in answer.content
    assert "no table named" in words_of(keeper.get(f"{LIST}{pry.pk}/roll/"))
    assert Table.objects.filter(name__startswith="Diary").count() == 1


def test_keepers_have_no_say_over_campaigns_or_people(keeper):
    links = {link["href"] for link in page_of(keeper.get("/admin/")).select("#content-main th a")}

    assert LIST in links
    assert not [
        link for link in links if link.startswith(("/admin/campaigns", "/admin/accounts", "/admin/auth"))
    ]


def test_the_admins_home_groups_its_pages_by_subject_with_the_library_first(admin_client):
    sections = page_of(admin_client.get("/admin/")).select("#content-main table")

    assert [[link.text for link in section.select("th a")] for section in sections] == [
        ["Library", "Oracles", "Tables", "Generators", "Sheet templates", "Reaction sets"],
        ["Articles", "Assets", "Moves", "Rulebooks", "Truths"],
        ["People", "Groups"],
    ]


def test_a_migration_keeps_what_the_keepers_have_been_given(db):
    group, extra = Group.objects.get(name="Table keepers"), Permission.objects.get(codename="view_group")
    group.permissions.add(extra)

    load_initial_data()

    assert extra in group.permissions.all()


def test_staff_who_may_only_view_cannot_import_or_duplicate(charlie, gems):
    charlie.is_staff = True
    charlie.save()
    charlie.user_permissions.set(Permission.objects.filter(codename__in=["view_table", "view_row"]))
    viewer = signed_in(charlie)

    assert "Opal" in words_of(viewer.get(f"{LIST}{gems.pk}/change/"))
    assert viewer.get(f"{LIST}import/").status_code == 403
    act(viewer, "duplicate", gems)
    assert not Table.objects.filter(name="Gems (2)")


def test_the_admins_home_tells_an_admin_how_to_back_up_and_not_a_keeper(admin_client, keeper):
    assert "lonefire backup" in words_of(admin_client.get("/admin/"))
    assert "backup" not in words_of(admin_client.get("/admin/oracles/"))
    assert "backup" not in words_of(keeper.get("/admin/"))


def test_an_effect_is_named_only_where_the_row_does_not_say_it(keeper):
    table = make_table("Luck", "Roll twice", "Double trouble")
    table.rows.update(effect="roll-twice")

    cells = page_of(keeper.get(f"{LIST}{table.pk}/roll/")).select(".table-listing td:not(.number)")

    assert [list(cell.stripped_strings) for cell in cells] == [
        ["Roll twice"],
        ["Double trouble", "Roll twice"],
    ]


@pytest.mark.parametrize(
    ("mode", "typed"),
    [("inline", {"rows-0-text": "Jade", "rows-1-text": "Jade"}), ("text", {"rows": "1-6 | Jade"})],
)
def test_a_test_roll_is_made_on_the_form_and_saves_nothing(keeper, gems, mode, typed):
    form = filled_in(keeper.get(f"{LIST}{gems.pk}/change/?edit={mode}"), "#table_form") | typed
    url = f"{LIST}{gems.pk}/roll/"

    assert page_of(keeper.post(url, form)).select_one(".rolled strong").text == "Jade"
    assert "gap" in words_of(keeper.post(url, form | {"dice": "1d20"}))
    assert texts(gems) == ["Jet", "Opal"]
