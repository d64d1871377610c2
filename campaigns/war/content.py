"""Readers follow a war through the journal. Its rows are private, like the rosters."""

from collections.abc import Mapping
from typing import Any

from campaigns.core import schema
from campaigns.core.content import Declaration, Depth, Summary, declare
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.scenes.kinds import KINDS, EntryKind
from campaigns.scenes.reports import for_books
from campaigns.skirmish.war_tables import MAX_MARKERS, OneToSix
from campaigns.war import report
from campaigns.war.enemies import PlannedUnit
from campaigns.war.models import Aftermath, Deal, HiddenEnemy, Service, War
from oracles.engines.war import MAX_MORALE, SECTIONS

KINDS[report.START] = EntryKind("Start of a war", Depth.STORY, "war/card.html", for_books)
KINDS[report.END] = EntryKind("End of a war", Depth.STORY, "war/card.html", for_books)
KINDS[report.AFTERMATH] = EntryKind("Aftermath", Depth.ANSWERS, "war/card.html", for_books)
KINDS[report.DEAL] = EntryKind("Dealt battle", Depth.ANSWERS, "war/deal.html", for_books)


@declare
class Wars(Declaration):
    """Two sides, and the campaign morale of each."""

    model = War
    name = "wars"
    order = 83
    texts = ("ours", "theirs")
    bin_heading = "Wars"
    is_counted = True

    def summary(self, row: War) -> Summary:
        return super().summary(row)._replace(text="")

    def restore(self, game: Game, row: War) -> None:
        if not row.ended and (running := War.running(game.campaign)):
            raise Refusal(f"{running} is being fought now. End that war first.")
        super().restore(game, row)

    def types(self) -> Mapping[str, Any]:
        morale = schema.between(0, MAX_MORALE)
        return {"ours": schema.Name, "theirs": schema.Name, "our_morale": morale, "their_morale": morale}


@declare
class Deals(Declaration):
    """A battle that was dealt."""

    model = Deal
    name = "dealt_battles"
    lends = "reaction_set"

    def types(self) -> Mapping[str, Any]:
        return {"units": list[PlannedUnit]}


@declare
class HiddenEnemies(Declaration):
    """A marker in one of the table's nine sections."""

    model = HiddenEnemy
    name = "hidden_enemies"

    def types(self) -> Mapping[str, Any]:
        return {"number": schema.between(0, MAX_MARKERS - 1), "section": schema.between(1, len(SECTIONS))}


@declare
class Aftermaths(Declaration):
    """A battle of a war, and what came of it."""

    model = Aftermath
    name = "aftermaths"


@declare
class Services(Declaration):
    """One battle in a figure's record."""

    model = Service
    name = "services"

    def types(self) -> Mapping[str, Any]:
        return {"step": schema.between(-1, 1), "new_rep": OneToSix | None}
