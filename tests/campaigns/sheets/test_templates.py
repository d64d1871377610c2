"""Sheet templates: those that ship, a player's own, and their files."""

import json
import re
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.core import record_files
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.core.services import create_campaign
from campaigns.exchange.exporting import export_everything
from campaigns.sheets import files, notation
from campaigns.sheets.built_ins import shipped_templates
from campaigns.sheets.commands.playing import RollField, RollNumbers
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.models import SheetTemplate
from campaigns.sheets.sheet import Kind, sheet_of
from oracles import built_ins
from oracles.rulesets import RULESETS
from tests.campaigns.exchange.files import exported, import_all, imported
from tests.fixtures import Player

RAT = {"name": "Rat", "use": "foe", "fields": [{"name": "HP", "kind": "meter", "dice": "2d4"}]}


def template_file(*templates, **more):
    return json.dumps({"format": files.FORMAT, "version": 1, "templates": templates} | more).encode()


def upload(client, content, **more):
    file = SimpleUploadedFile("sheets.json", content)
    return client.post(reverse("import-sheet-templates"), {"file": file, **more})


@pytest.fixture
def starting(player):
    def starting(key):
        player.uses(sheet=key)
        player("/player Teo")
        return player.element("Teo")

    return starting


@pytest.mark.parametrize("key", shipped_templates())
def test_each_built_in_rolls_up_and_rolls_all_its_rolls(player, do, starting, get_page, key):
    template, teo = SheetTemplate.objects.get(key=key), starting(key)
    assert notation.read(notation.write(template.drafts)) == template.drafts
    assert files.read(record_files.load(files.write([template]))) == [template.as_draft()]

    if sheet_of(teo).unrolled:
        do("roll-numbers", element=teo)
    for field in sheet_of(teo).fields:
        get_page("field-dialog", field.pk)
        if field.kind == Kind.ROLL:
            do("roll-field", field=field, target=12 if field.against else None)

    assert not sheet_of(teo).unrolled
    assert not sheet_of(teo).tired
    get_page("sheet", teo.pk)


def test_a_ruleset_suggests_a_template_that_exists(alice):
    assert {each.sheet for each in RULESETS.values()} - {""} <= shipped_templates().keys()

    player = Player(create_campaign(alice, "The arena", players=["Hild"], ruleset="three-d6"))
    player("/stat ST 14")

    assert player.sheet("Hild").items() >= {"Hits": "14/14", "DX": "12", "adjDX": "10"}.items()


def test_a_fantasy_trip_figure_always_has_32_points(player, do, starting):
    teo = starting("fantasy-trip")

    # ST is never below the 11 that its shortsword needs.
    for first, second in product((1, 2), (1, 3)):
        player(RollNumbers(element=teo.pk), first, second)
        sheet = sheet_of(teo)
        assert [sheet.number(name) for name in ("ST", "DX", "IQ")] == [
            10 + first,
            9 + second,
            13 - first - second,
        ]
        assert sheet.life.shown == f"{10 + first}/{10 + first}"


def test_old_school_hit_points_are_rolled_after_the_score_that_they_depend_on(player, starting):
    teo = starting("old-school")

    player(RollNumbers(element=teo.pk), *[1, 1, 1] * 4, *[6, 5, 5], *[1, 1, 1] * 2, 4)

    wanted = {"CON": "16", "CON bonus": "2", "HP": "6/6", "STR bonus": "-3", "AC": "9", "Gold": "30"}
    assert player.sheet("Teo").items() >= wanted.items()


def test_the_first_template_that_a_player_takes_is_the_campaigns_and_keeps_what_was_there(player, do):
    player("/stat HP 3/20")

    do("apply-template", element=player.element("Mara"), template=SheetTemplate.objects.get(key="d20"))
    player("/player Teo")

    assert (player.sheet()["HP"], player.sheet("Teo")["HP"], player.sheet()["AC"]) == ("3/20", "10/10", "12")


def test_a_saved_sheet_starts_afresh_and_is_private(player, do, as_alice, as_bob, bob):
    for line in ("/stat HP 3/9, Stress 0/5", "/stat Stress +2", "/condition Lame", "/item Rope 2"):
        player(line)
    url = reverse("save-sheet", args=[player.campaign.pk, player.element("Mara").pk])

    as_alice.post(url, {"name": "Scout", "use": "character"})
    assert "You have one of that name" in as_alice.post(url, {"name": "Scout", "use": "character"}).text

    scout = SheetTemplate.objects.get(name="Scout")
    player.uses(sheet=scout.reference)
    player("/player Teo")
    assert player.sheet("Teo") == {"HP": "9/9", "Stress": "2/5", "Lame": "no", "Rope": "2"}
    for name in ("sheet-template", "export-sheet-template", "edit-sheet-template", "delete-sheet-template"):
        assert as_bob.get(reverse(name, args=[scout.pk])).status_code == 404
    his = Player(create_campaign(bob, "His", players=["Mara"], overrides={"sheet": scout.reference}))
    assert his.sheet() == {}


def test_own_templates_travel_with_a_campaign_and_in_the_download_of_everything(player, alice, bob, charlie):
    rat, scout = SheetTemplate.objects.add_missing(
        files.read(record_files.load(template_file(RAT, RAT | {"name": "Scout"}))), alice
    )
    player.uses(sheet=scout.reference)

    copy = imported(bob, exported(player.campaign))
    import_all(charlie, b"".join(export_everything(alice).chunks), "all.zip")

    chosen = SheetTemplate.objects.of_campaign(Rules(copy))
    assert (chosen.owner, chosen.as_draft()) == (bob, scout.as_draft())
    assert [each.as_draft() for each in SheetTemplate.objects.filter(owner=charlie)] == [
        rat.as_draft(),
        scout.as_draft(),
    ]


def test_a_file_is_imported_once_and_only_a_keeper_adds_it_for_everyone(as_alice, alice):
    for _ in range(2):
        upload(as_alice, template_file(RAT), for_everyone="on")

    assert SheetTemplate.objects.get(name="Rat", key=None).owner == alice


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[1]", "no file of sheet templates"),
        (template_file(RAT, version=2), "newer Lonefire"),
        (
            template_file(RAT, {"name": "B", "fields": [{"name": "A", "kind": "x"}]}),
            "Template 2 .* “fields” 1 “kind”",
        ),
        (template_file(RAT | {"fields": [{"name": 5, "kind": "item"}]}), "“fields” 1 “name”"),
        (template_file(RAT | {"fields": [{"name": "A", "kind": "formula", "formula": "A"}]}), "from itself"),
        (template_file(RAT | {"fields": [{"name": "A", "kind": "roll", "formula": "d6+B"}]}), "cannot roll"),
        (template_file(RAT | {"fields": RAT["fields"] * 2}), "here twice"),
        (template_file(RAT | {"fields": RAT["fields"] * 201}), "at most 200"),
        (b" " * record_files.MAX_BYTES + b"{}", "too large"),
    ],
    ids=range(9),
)
def test_a_faulty_file_is_refused_whole(as_alice, content, message):
    assert re.search(message, upload(as_alice, content).text)
    assert not SheetTemplate.objects.filter(key=None)


def test_saving_a_built_in_unchanged_in_the_admin_is_no_edit(admin_client):
    template = SheetTemplate.objects.get(key="vampire")
    url = reverse("admin:sheets_sheettemplate_change", args=[template.pk])
    form = template.as_draft() | {"fields": "", "lines": notation.write(template.drafts)}

    assert admin_client.post(url, form).status_code == 302
    assert not built_ins.is_edited(SheetTemplate.objects.get(key="vampire"))
    assert "Line 1: “metre” is neither" in admin_client.post(url, form | {"lines": "HP | metre"}).text


WORDS = st.lists(
    st.sampled_from([*"aZ 1:=|\\#\n-/", "[[", "]]", "d6", " vs ", "not ", "\\n"]), max_size=6
).map("".join)
NUMBERS = st.none() | st.integers(-3, 20)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.builds(
        DraftField,
        name=WORDS.filter(str.strip),
        **dict.fromkeys(("group", "text", "formula", "against", "dice"), WORDS),
        **dict.fromkeys(("value", "maximum", "floor"), NUMBERS),
        **dict.fromkeys(("rolls", "rests", "secret"), st.booleans()),
    )
)
def test_any_field_is_written_as_a_line_that_reads_back(draft):
    assert notation.read(notation.write([draft])) == [draft]


def test_a_faulty_line_is_named():
    with pytest.raises(Refusal, match="Line 3: its value is not valid"):
        notation.read("HP 3\n\nGold | item | value lots")


def test_a_score_is_rolled_as_its_own_sheets_game_has_it(player, starting):
    starting("fantasy-trip")

    player(RollField(field=player.field("IQ", of="Teo").pk), 2, 3, 3)

    assert (player.last.parts[0].source, player.last.parts[0].outcome) == ("Attribute roll", "success")


def test_no_shipped_template_has_dice_that_it_reads_as_text(db):
    fields = (field for template in SheetTemplate.objects.all() for field in template.drafts)

    assert [f.name for f in fields if f.kind == Kind.TEXT and re.search(r"d[0-9]", f.text)] == []


def test_another_players_template_cannot_be_applied(player, do, bob):
    theirs = SheetTemplate.objects.create(owner=bob, **RAT)

    with pytest.raises(Refusal, match="no longer exists"):
        do("apply-template", element=player.element("Mara"), template=theirs)
