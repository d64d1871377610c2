"""A force's side and place, and moving units between forces."""

from campaigns.core.commands import Command, Id, ShortText, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.maps import party, pins
from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from campaigns.skirmish import recruiting
from campaigns.skirmish.battlefield import running_battle
from campaigns.skirmish.models import Figure, Force, Unit


@command("march", "the march")
class March(Command):
    force: Id
    to: ShortText = ""  # a place, which is made if it is new. Without one, the force leaves the map.

    def apply(self, game: Game) -> None:
        force = game.get(Force, self.force)
        place = party.find_or_add(game, self.to) if self.to else None
        if place == force.place:
            raise Refusal(f"{force} is at “{place}” already." if place else f"Say where {force} marches to.")
        origin = pins.pin_of(game.campaign, force.place)
        game.change(force, place=place)
        if place:
            pin = pins.ensure(game, place, origin)
            if origin and origin.map_id == pin.map_id:
                pins.join(game, origin.place, place)
            write(
                game,
                kinds.RECORD,
                [Part(Role.RECORD, "Marched", force.name), Part(Role.RECORD, "to", element=place)],
            )
        else:
            game.notice = f"{force} is off the map."


@command("take-side", "the change of sides")
class TakeSide(Command):
    force: Id
    enemy: bool = False

    def apply(self, game: Game) -> None:
        force = game.get(Force, self.force)
        game.change(force, enemy=self.enemy)
        game.notice = f"{force} fights for {'the enemy' if self.enemy else 'your side'}."


@command("transfer-unit", "the transfer")
class TransferUnit(Command):
    """Its figures keep their Reps, states and records."""

    unit: Id
    force: Id

    def apply(self, game: Game) -> None:
        unit, force, battle = (
            game.get(Unit, self.unit),
            game.get(Force, self.force),
            running_battle(game.campaign),
        )
        if unit.force == force:
            raise Refusal(f"{unit} is in {force} already.")
        figures = Figure.of(game.campaign)
        if battle and figures.filter(unit=unit, fielded=True).exists():
            raise Refusal(f"{unit} is in the middle of a battle. End that first.")
        if (
            figures.filter(unit=unit).count() + figures.filter(unit__force=force).count()
            > recruiting.MAX_FORCE
        ):
            raise Refusal(f"A force can have {recruiting.MAX_FORCE} figures at most.")
        game.change(unit, force=force)
        write(
            game,
            kinds.RECORD,
            [Part(Role.RECORD, "Transferred", unit.name), Part(Role.RECORD, "to", force.name)],
        )
