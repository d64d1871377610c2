"""Readers follow a battle through its report in the journal. The rosters are private."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any, Literal, NotRequired

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from pydantic import AfterValidator, JsonValue, with_config
from typing_extensions import TypedDict

from campaigns.core import schema
from campaigns.core.content import Declaration, Depth, Record, declare, references_to
from campaigns.core.game import Game
from campaigns.core.schema import CLOSED, Count
from campaigns.core.transfers import Exporting, Importing
from campaigns.models import Campaign, Element
from campaigns.scenes.kinds import KINDS, EntryKind
from campaigns.scenes.reports import for_books
from campaigns.skirmish import recruiting, report
from campaigns.skirmish.battlefield import FIGHTING
from campaigns.skirmish.models import Battle, Figure, Force, ReactionSet, Unit, validate_reactions
from campaigns.skirmish.offers import TEST
from campaigns.skirmish.reactions import Action
from campaigns.skirmish.war_tables import OneToSix

for kind, label, depth, template in (
    (report.START, "Start of a battle", Depth.STORY, "scenes/reports/card.html"),
    (report.TURN, "Battle turn", Depth.ANSWERS, "scenes/reports/turn.html"),
    (report.END, "End of a battle", Depth.STORY, "scenes/reports/card.html"),
    (report.RECOVERY, "Recovery", Depth.ANSWERS, "scenes/reports/acts.html"),
):
    KINDS[kind] = EntryKind(label, depth, template, partial(for_books, rules_only=report.ACTIVATION))


@with_config(CLOSED)
class StoredOffer(TypedDict):
    """What a battle's last results call for. Figures go by their number."""

    action: Annotated[str, AfterValidator(lambda action: action if action == TEST else Action(action).value)]
    side: Literal[0, 1]
    figures: list[Count]
    foes: list[Count]
    test: NotRequired[str]


def _has_running_battle(exporting: Exporting) -> bool:
    """Whether the file holds the running battle."""
    fought = Battle.of(exporting.audience.campaign).filter(ended=False).values_list("pk", flat=True)
    return exporting.is_whole or any(pk in exporting.ids[Battle] for pk in fought)


@declare
class ReactionSets(Declaration):
    """The reactions that a battle is fought with."""

    model = ReactionSet
    name = "reaction_sets"
    not_exported = ("key",)
    batch_size = 1

    def stored(self, campaign: Campaign) -> QuerySet[ReactionSet]:
        used = (
            key.model.objects.filter(campaign=campaign).values(key.name) for key in references_to(ReactionSet)
        )
        return ReactionSet.objects.filter(Q(*(("pk__in", ids) for ids in used), _connector=Q.OR)).order_by(
            "pk"
        )

    def types(self) -> Mapping[str, Any]:
        return {"name": schema.Name, "content": dict[str, JsonValue]}

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        for record in records:
            try:
                validate_reactions(record.get("content", {}))
            except ValidationError as fault:
                raise ValueError(fault.messages[0]) from None
            yield record

    @transaction.atomic
    def save(self, importing: Importing, batch: dict[int, Record]) -> list[int]:
        """A set belongs to no campaign, so an import uses an equal one where the owner has it."""
        (record,) = batch.values()
        named = ReactionSet.objects.visible_to(importing.owner).filter(name=record["name"])
        found = next((each for each in named if each.content == record.get("content", {})), None)
        if found is None:
            found = ReactionSet.objects.create(owner=importing.owner, **record)
            importing.remember(found)
        return [found.pk]


@declare
class Forces(Declaration):
    """One side in a skirmish."""

    model = Force
    name = "forces"
    order = 80
    texts = ("name", "notes")
    bin_heading = "Forces"
    is_counted = True

    def restore(self, game: Game, row: Force) -> None:
        for unit in row.units.filter(deleted=True, revision=row.revision):
            Units().restore(game, unit)
        super().restore(game, row)

    def types(self) -> Mapping[str, Any]:
        return {"name": schema.Name}


@declare
class Units(Declaration):
    """Part of a force."""

    model = Unit
    name = "units"
    order = 81
    labels = ("name",)
    bin_heading = "Units"

    def restore(self, game: Game, row: Unit) -> None:
        game.change_all(row.figures.filter(deleted=True, revision=row.revision), deleted=False, fielded=False)
        super().restore(game, row)

    def types(self) -> Mapping[str, Any]:
        return {"training": OneToSix, "morale": OneToSix}


@declare
class Figures(Declaration):
    """One of a unit."""

    model = Figure
    name = "figures"
    order = 82
    labels = ("name", "weapon")
    bin_heading = "Figures"

    def restore(self, game: Game, row: Figure) -> None:
        is_led = row.unit.figures.filter(deleted=False, leader=True).exists()
        game.change(row, deleted=False, fielded=False, leader=row.leader and not is_led)

    @contextmanager
    def erasing(self, campaign: Campaign) -> Iterator[None]:
        """A figure that loses its character goes by its own name again, which may be the secret one."""
        unmasked = self.stored(campaign).filter(character__deleted=True, character__secret=True)
        for figure in unmasked.select_related("unit"):
            figure.name = recruiting.numbered_name(figure)
            figure.save(update_fields=["name"])
        yield

    def types(self) -> Mapping[str, Any]:
        return {"rep": OneToSix, "characteristics": list[tuple[str, OneToSix]]}

    def export(self, exporting: Exporting, record: Record) -> Record:
        if record["character"] and record["character"] not in exporting.ids[Element]:
            record["name"] = exporting.audience.redactor.name(record["character"])
        return record | {"fielded": record["fielded"] and _has_running_battle(exporting)}


@declare
class Battles(Declaration):
    """A battle between two forces."""

    model = Battle
    name = "battles"
    lends = "reaction_set"
    not_exported = ("suspended",)

    def types(self) -> Mapping[str, Any]:
        return {
            "turn": Count,
            "activation": list[OneToSix],
            "offers": list[StoredOffer],
            "casualties": list[Count],
        }

    def export_campaign(self, exporting: Exporting, record: Record) -> None:
        if record["state"].get(FIGHTING) and not _has_running_battle(exporting):
            record["state"] = {**record["state"], FIGHTING: 0}

    def checked(self, records: Iterable[Record], ids: Mapping[Any, set[int]]) -> Iterator[Record]:
        for battle in records:
            if battle["first"] == battle["second"]:
                raise ValueError("a force cannot fight itself")
            if len(battle.get("activation", ())) not in (0, 2):
                raise ValueError("“activation” must have a die for each side, or none")
            yield battle
