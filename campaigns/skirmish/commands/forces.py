"""Making, copying, editing and deleting forces."""

from typing import Any

from campaigns.core import access
from campaigns.core.commands import Command, Id, Name, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.skirmish import built_ins, recruiting
from campaigns.skirmish.battlefield import running_battle
from campaigns.skirmish.models import Figure, Force, Unit

COPIED = ("rep", "characteristics", "weapon", "leader", "star")


@command("add-force", "the new force")
class AddForce(Command):
    name: Name

    def apply(self, game: Game) -> None:
        game.add(Force(name=self.name))


@command("add-sample-forces", "the sample forces")
class AddSampleForces(Command):
    def apply(self, game: Game) -> None:
        for sample in built_ins.sample_forces():
            force = game.add(Force(name=unused_force_name(game, sample["name"]), notes=sample["notes"]))
            for unit in sample["units"]:
                self._add_unit(game, force, unit)

    def _add_unit(self, game: Game, force: Force, sample: dict[str, Any]) -> None:
        unit = game.add(Unit(force=force, **{name: sample[name] for name in ("name", "training", "morale")}))
        shared = {name: sample[name] for name in ("weapon", "characteristics") if name in sample}
        figures = [{"name": name, "rep": rep} for name, rep in sample["figures"]]
        figures[0] |= {"leader": True, **sample["leader"]}
        recruiting.add_figures(game, [Figure(unit=unit, **shared | figure) for figure in figures])


@command("copy-force", "the copy")
class CopyForce(Command):
    """From any of the player's campaigns. The copy is at full strength, and tied to no characters."""

    force: Id

    def apply(self, game: Game) -> None:
        campaigns = access.played_campaigns(game.campaign.player)
        original = Force.objects.filter(campaign__in=campaigns, deleted=False, pk=self.force).first()
        if original is None:
            raise Refusal("That force no longer exists.")
        force = game.add(Force(name=unused_force_name(game, original.name), notes=original.notes))
        units = {
            unit.pk: game.add(Unit(force=force, name=unit.name, training=unit.training, morale=unit.morale))
            for unit in original.units.filter(deleted=False)
        }
        figures = Figure.objects.filter(unit__in=units, deleted=False).select_related("character", "unit")
        recruiting.add_figures(game, [_copy_of(figure, units[figure.unit_id]) for figure in figures])
        game.notice = f"Copied as “{force}”."
        if any(map(_is_masked, figures)):
            game.notify("A secret character’s figure has a number in place of the name.")


def _copy_of(figure: Figure, unit: Unit) -> Figure:
    name = recruiting.numbered_name(figure) if _is_masked(figure) else figure.name
    return Figure(unit=unit, name=name, **{field: getattr(figure, field) for field in COPIED})


def _is_masked(figure: Figure) -> bool:
    return bool(figure.character and figure.character.secret)


@command("edit-force", "the edit")
class EditForce(Command):
    force: Id
    seen: str = ""
    name: Name
    notes: Text = ""

    def apply(self, game: Game) -> None:
        game.edit(game.get(Force, self.force), self.seen, name=self.name, notes=self.notes)


@command("delete-force", "the deletion", quota_exempt=True)
class DeleteForce(Command):
    force: Id

    def apply(self, game: Game) -> None:
        force, battle = game.get(Force, self.force), running_battle(game.campaign)
        if battle and force in (battle.first, battle.second):
            raise Refusal(f"{force} is in the middle of a battle. End that first.")
        game.change_all(Figure.of(game.campaign).filter(unit__force=force), deleted=True)
        game.change_all(Unit.of(game.campaign).filter(force=force), deleted=True)
        game.remove(force)
        game.notice = f"{force} is deleted. Undo brings it back."


def unused_force_name(game: Game, name: str) -> str:
    return recruiting.unused_name(name, set(Force.of(game.campaign).values_list("name", flat=True)))
