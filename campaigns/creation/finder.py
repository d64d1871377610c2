from campaigns.core.finder import Dialog, menu_item
from campaigns.creation.models import SettingTruth

menu_item(
    "Truths", Dialog("creation-dialog", step="truths"), "Of a game’s setting", order=70, used=SettingTruth
)
menu_item(
    "Make a character",
    Dialog("creation-dialog", step="stats"),
    "Stats, assets and a vow",
    order=70,
    rare=True,
)
