"""Run by scripts/screenshots. Its name keeps it out of the suite, whose fixtures it borrows."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from campaigns.core.services import UNTITLED, create_campaign
from campaigns.demo.services import create_demo
from campaigns.models import Share
from tests.browser.play import button
from tests.fixtures import Player

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
GAP = 48


def picture(page):
    return Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGBA")


def save(image, name):
    FOLDER.mkdir(exist_ok=True)
    image.quantize(256, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def at_the_event(page, campaign):
    page.goto(campaign.get_absolute_url())
    event = page.locator(".entry.question:has(.is-event-focus)").last
    expect(event).to_be_attached()
    event.evaluate("entry => entry.scrollIntoView({block: 'start'})")
    return picture(page)


def dealt(page, alice):
    player = Player(create_campaign(alice, UNTITLED))
    player("/deal mystery")
    page.goto(player.campaign.get_absolute_url())
    return picture(page)


def on_the_downs(alice):
    player = Player(create_campaign(alice, "Under Wether Hill"))
    for line in (
        "/player Mara",
        "/stat HP 14/14",
        "/stat AC 13",
        "/stat Spear d20+3 vs AC then d8",
        "/item Torch 5",
        "/scene The downs [9]",
        "/go The last inn",
        *["/explore"] * 5,
        "The mowers will not speak. Something has been dragged through the wet grass, and not long ago.",
        "? likely: Is it still nearby? [32]",
        "=> The reeds part behind me.",
    ):
        player(line)
    return player


def exploring(page, player):
    page.goto(player.campaign.get_absolute_url())
    page.locator("#side .tab", has_text="Map").click()
    page.wait_for_load_state("networkidle")
    return picture(page)


def fighting(page, player):
    for line in (
        "/foe 2 Ghoul: HP 2d6, AC 11, Claws d20+2 vs AC then d6",
        "/fight none",
        "/attack Ghoul 1 [15 6]",
    ):
        player(line)
    page.goto(player.campaign.get_absolute_url())
    return picture(page)


def test_take_the_pictures(open_page, alice):
    sample = create_demo(alice)
    save(at_the_event(open_page(alice, device_scale_factor=1.5), sample), "play.png")
    downs = on_the_downs(alice)
    save(exploring(open_page(alice, color_scheme="dark", device_scale_factor=1.5), downs), "exploring.png")

    sharp = {"phone": True, "device_scale_factor": 1.5}
    reader = open_page(**sharp)
    reader.goto(Share.objects.create(campaign=sample).get_absolute_url())
    with reader.expect_navigation():
        button(reader, "Begin reading").tap()
    phones = [
        dealt(open_page(alice, **sharp), alice),
        fighting(open_page(alice, color_scheme="dark", **sharp), downs),
        picture(reader),
    ]
    width, height = phones[0].size
    row = Image.new("RGBA", (3 * width + 2 * GAP, height))
    for number, phone in enumerate(phones):
        row.paste(phone, (number * (width + GAP), 0))
    save(row, "phones.png")
