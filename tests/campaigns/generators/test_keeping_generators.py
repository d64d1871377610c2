import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.core.refusals import Refusal
from campaigns.generators.models import Generator
from campaigns.library import removing
from campaigns.library.installing import install_file
from oracles.tables.references import save_with_references
from tests.campaigns.exchange.files import exported, imported
from tests.datasworn import SALT
from tests.fixtures import Player
from tests.oracles.tables import words_of


def upload(client, content):
    return client.post("/generators/import/", {"file": SimpleUploadedFile("g.json", content)}, follow=True)


def test_a_player_makes_tries_copies_and_deletes_one_that_nobody_else_can_reach(as_alice, as_charlie):
    refused = as_alice.post("/generators/new/", {"name": "Omen", "parts": "three crows"})
    assert "Line 1 needs a label" in words_of(refused)
    assert "three crows" in refused.text

    made = as_alice.post(
        "/generators/new/", {"name": "Omen", "parts": "Sign: a(n) {{1d1+7}} <i>"}, follow=True
    )
    assert "Sign: An 8 <i>" in words_of(made)
    pk = Generator.objects.get(name="Omen").pk
    for name in ("generator", "export-generator", "edit-generator", "copy-generator", "delete-generator"):
        url = reverse(name, args=[pk])
        assert {as_charlie.get(url).status_code, as_charlie.post(url).status_code} - {405} == {404}
    assert "Omen" not in words_of(as_charlie.get("/generators/"))

    for name in ("copy-generator", "delete-generator"):
        as_alice.post(reverse(name, args=[pk]))
    assert [each.name for each in Generator.objects.filter(key=None)] == ["Omen (copy)"]


def test_a_player_neither_edits_nor_deletes_one_of_the_houses(as_alice):
    house = Generator.objects.create(name="Omen", parts="Sign: crows")

    for name in ("edit-generator", "delete-generator"):
        assert as_alice.post(reverse(name, args=[house.pk])).status_code == 404


def test_a_file_carries_a_generator_once_and_a_faulty_one_is_named(lair, as_alice, as_bob, bob):
    content = as_alice.get(reverse("export-generator", args=[lair.pk])).content
    assert "There is no table named “Beasts”" in words_of(upload(as_bob, content))
    assert "Already here: 1" in words_of(upload(as_bob, content))
    assert Generator.objects.get(owner=bob).as_draft() == lair.as_draft()

    document = json.loads(content)
    for change, message in [({"parts": "x"}, "Line 1"), ({"genre": "noir"}, "genre"), ({"name": 3}, "name")]:
        faulty = json.dumps(document | {"generators": [document["generators"][0] | change]}).encode()
        words = words_of(upload(as_bob, faulty))
        assert message in words.partition("Generator 1 cannot be imported.")[2]


def test_a_campaigns_file_carries_its_pinned_generators_with_their_tables(player, do, lair, bob, as_bob):
    for generator in (lair, Generator.objects.get(key="npc")):
        do("pin-generator", generator=generator)

    copy = imported(bob, exported(player.campaign))

    assert [each.name for each in Generator.objects.filter(owner=bob)] == ["Lair"]
    assert "Lair" in words_of(as_bob.get(copy.get_absolute_url()))
    Player(copy)("/generate Lair [2 4]")
    assert Player(copy).last.parts[0].text == "Owl"


def test_a_generator_follows_the_rename_of_its_table(lair, beasts):
    save_with_references(beasts, replace(beasts.as_draft(), name="Vermin"))

    lair.refresh_from_db()
    assert lair.parts.startswith("Name: {{Vermin|Name}}\nAge: {{1d6}} years\nLook: {{Vermin|Look}}")


def test_a_generator_says_which_item_of_the_library_it_lacks(player, as_alice):
    package = install_file("salt.json", SALT).package
    tide = package.tables.get(source_id__endswith="tide")
    as_alice.post("/generators/new/", {"name": "Shore", "parts": f"Sea: {{{{{tide.name}}}}}"})
    player("/generate Shore [2]")
    assert player.last.parts[0].text == "Flood"
    assert "Ann Author" in player.last.parts[0].credit

    removing.remove(package)

    with pytest.raises(Refusal, match=f"comes with “{package.title}”, which is not in the library"):
        player("/generate Shore")


def test_the_admin_keeps_the_houses_generators_and_no_players(admin_client, lair, do):
    changelist = "/admin/generators/generator/"
    admin_client.post(f"{changelist}add/", {"name": "Omen", "parts": "Sign: {{1d1}} crow"})
    omen = Generator.objects.get(name="Omen", owner=None)
    do("pin-generator", generator=omen)

    assert "Lair" not in words_of(admin_client.get(changelist))
    assert "Sign: 1 crow" in words_of(admin_client.get(f"{changelist}{omen.pk}/change/"))
    assert "1 campaign will lose its pin" in words_of(admin_client.get(f"{changelist}{omen.pk}/delete/"))
