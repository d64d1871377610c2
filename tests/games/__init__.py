"""Wickfall, a small game of our own in Datasworn's format 0.1.0, and its expansion Undercroft."""

# ruff: noqa: F401
import json

from tests.games.builders import collection, move
from tests.games.full import DANGER, GEAR, wickfall_in_full
from tests.games.small import HOUND, SUFFER, TOLL, VENTURE, undercroft, wickfall


def install(document, owner=None):
    from campaigns.library.installing import install_file

    return install_file("game.json", json.dumps(document).encode(), owner).package
