from campaigns.core.finder import Dialog, Do, menu_item
from campaigns.war.models import Deal

menu_item(
    "Deal a battle",
    Dialog("deal-battle-dialog"),
    "A mission, the ground and an enemy",
    words="scenario wargame",
    order=61,
    used=Deal,
)
menu_item(
    "Wage a war", Dialog("war-dialog"), "Battles that add up", words="wargame morale", order=62, rare=True
)
menu_item(
    "Hide enemies", Do("hide-enemies"), "Markers on a battle’s table", words="hidden", order=63, rare=True
)
