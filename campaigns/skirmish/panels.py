"""The battle on the play screen, between the journal and the composer."""

from campaigns.core.http import Context
from campaigns.scenes.screen import Screen, panel
from campaigns.skirmish.battlefield import Battlefield, current_battle
from campaigns.skirmish.ending import awaiting_recovery, dead_cast
from campaigns.skirmish.offers import open_offers


@panel("skirmish/stage.html", "stage", 10, {"battle", "force", "unit", "figure", "element", "scene"})
def battle(screen: Screen) -> Context | None:
    fought = current_battle(screen.campaign)
    if fought is None:
        return None
    if fought.ended:
        waiting = awaiting_recovery(screen.campaign).count()
        return {"battle": fought, "waiting": waiting, "dead": dead_cast(fought)}
    battlefield = Battlefield(fought)
    faces = list(zip(battlefield.sides, fought.activation, strict=False))
    return {
        "battle": fought,
        "battlefield": battlefield,
        "sides": faces or [(side, None) for side in battlefield.sides],
        "idle": {figure.number for figure in battlefield.idle},
        "opening": battlefield.opening_side,
        "offers": [
            (offer, battlefield.sides[offer.side], figures, [figure.number for figure in figures])
            for offer, figures in open_offers(battlefield)
        ],
    }
