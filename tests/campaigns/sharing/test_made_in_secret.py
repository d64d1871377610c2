"""What a secret scene makes starts secret, whatever its kind."""

import pytest
from django.apps import apps

from campaigns.creation.models import SettingTruth
from campaigns.days.models import Journey, Routine
from campaigns.fights.models import Blow
from campaigns.lists.models import NamedList
from campaigns.memory.models import Note
from campaigns.models import Content, Element, SheetField
from campaigns.scenes.models import Entry, Scene
from campaigns.tracks.models import Track
from campaigns.war.models import War

MAKING = {
    Element: "/character Zorn",
    Journey: "/journey 3 days",
    NamedList: "/list characters: The crypt",
    Routine: "/daily weather",
    SheetField: "/stat Hunger 2",
    Track: "/clock 4: Zorn wakes",
    War: "/war Crown against Crypt",
}
# The scene hides its entries and their blows. A note gets a warning, and truths have tests beside their game.
OTHERWISE = {Scene, Entry, Blow, Note, SettingTruth}


def test_every_kind_that_can_be_secret_is_listed():
    can_be = {each for each in apps.get_models() if issubclass(each, Content) and hasattr(each, "secret")}

    assert can_be == MAKING.keys() | OTHERWISE


@pytest.mark.parametrize(
    ("scene", "secret"), [("/secret /scene The cellar", True), ("/scene The quay", False)]
)
def test_it_is_as_secret_as_the_scene_that_made_it(player, scene, secret):
    player(scene)

    for model, line in MAKING.items():
        player(line)
        assert model.of(player.campaign).latest("pk").secret is secret, line
