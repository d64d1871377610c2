"""A campaign's forces with their units and figures, read in three queries."""

from dataclasses import dataclass, field
from functools import cached_property

from campaigns.models import Campaign
from campaigns.skirmish.field import leader_of
from campaigns.skirmish.models import Figure, Force, Unit


@dataclass
class UnitRoster:
    unit: Unit
    figures: list[Figure] = field(default_factory=list)

    @property
    def fit(self) -> int:
        return sum(figure.is_on_table for figure in self.figures)

    @cached_property
    def leader(self) -> Figure | None:
        """Who leads it in the battle that is being fought, or would in the next."""
        fielded = [figure for figure in self.figures if figure.fielded]
        return leader_of(fielded or [figure for figure in self.figures if figure.is_on_table])


@dataclass
class ForceRoster:
    force: Force
    units: list[UnitRoster] = field(default_factory=list)

    @property
    def fit(self) -> int:
        return sum(unit.fit for unit in self.units)


def forces_of(campaign: Campaign, **filters: int) -> list[ForceRoster]:
    forces = {force.pk: ForceRoster(force) for force in Force.of(campaign).filter(**filters)}
    units = {unit.pk: UnitRoster(unit) for unit in Unit.of(campaign).filter(force__in=forces)}
    for each in units.values():
        forces[each.unit.force_id].units.append(each)
    for figure in Figure.of(campaign).filter(unit__in=units).select_related("character"):
        units[figure.unit_id].figures.append(figure)
    return list(forces.values())
