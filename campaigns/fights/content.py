"""Readers follow a fight through its rounds in the journal. Its bookkeeping is private."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from campaigns.core import schema
from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Record, declare
from campaigns.core.game import Game
from campaigns.core.transfers import Exporting
from campaigns.fights import report
from campaigns.fights.models import IN_FIGHT, Blow, Fight, Fighter
from campaigns.models import Element
from campaigns.scenes.kinds import KINDS, EntryKind
from campaigns.scenes.reports import for_books
from campaigns.sheets.drafts import Value

for kind, label, depth, template in (
    (report.START, "Start of a fight", Depth.STORY, "scenes/reports/card.html"),
    (report.ROUND, "Round", Depth.ANSWERS, "scenes/reports/turn.html"),
    (report.END, "End of a fight", Depth.STORY, "scenes/reports/card.html"),
):
    KINDS[kind] = EntryKind(label, depth, template, for_books)


@declare
class Fights(Declaration):
    """A fight, or the foes at hand before it begins."""

    model = Fight
    name = "fights"

    def visible(self, audience: Audience) -> QuerySet[Fight]:
        """Only a file of the whole campaign has the foes, and so their fights."""
        return Fight.objects.none()

    def types(self) -> Mapping[str, Any]:
        return {"round": schema.Count, "shaken": schema.between(0, 2)}

    def export_campaign(self, exporting: Exporting, record: Record) -> None:
        if record["state"].get(IN_FIGHT) and not exporting.is_whole:
            record["state"] = {**record["state"], IN_FIGHT: 0}


@declare
class Fighters(Declaration):
    """An element’s part in a fight."""

    model = Fighter
    name = "fighters"

    def types(self) -> Mapping[str, Any]:
        return {"acted": schema.Count, "initiative": Value, "timers": dict[str, schema.Count]}

    def merge(self, game: Game, kept: Element, other: Element) -> None:
        """Where both were in one fight, one of them is left."""
        fighters = Fighter.of(game.campaign)
        twice = fighters.filter(element=other, fight__in=fighters.filter(element=kept).values("fight"))
        game.change_all(twice, deleted=True)
        super().merge(game, kept, other)


@declare
class Blows(Declaration):
    """Damage that was rolled. Unless it is deleted, it is still on offer."""

    model = Blow
    name = "blows"

    def types(self) -> Mapping[str, Any]:
        return {"rolled": Value, "stopped": Value}
