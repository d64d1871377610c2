from campaigns.core.finder import Dialog, menu_item

menu_item(
    "Assets",
    Dialog("assets-dialog"),
    "Take, buy or upgrade a game’s cards",
    words="advance",
    order=70,
    rare=True,
)
