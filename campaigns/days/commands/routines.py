"""Tying lines to a day, and taking what a day offers."""

from typing import Any, Literal

from campaigns.core import secret_text
from campaigns.core.commands import Command, Id, Name, ShortText, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.days import counting, routines
from campaigns.days.models import MAX_INTERVAL, MAX_ONE_IN, MAX_ROUTINES, Routine
from campaigns.scenes.commands.rerolls import PartCommand
from campaigns.scenes.commands.secrecy import add_hidden_if_in_secret
from campaigns.scenes.writing import rewrite_parts
from campaigns.text import MAX_NAME
from oracles.folding import fold


@command("add-routine", "tying it to the day")
class AddRoutine(Command):
    """It replaces one of the same name."""

    line: Name  # a typed line, or a table's name
    name: ShortText = ""
    every: int = 1
    one_in: int = 1
    journeys_only: bool = False
    secret: bool = False

    def apply(self, game: Game) -> None:
        _add(game, Routine(**self.values(game)))

    def values(self, game: Game) -> dict[str, Any]:
        line, is_marked = secret_text.unmarked(self.line)
        if not line:
            raise Refusal("The line is missing.")
        if not 1 <= self.every <= MAX_INTERVAL:
            raise Refusal(f"It can come every 1 to {MAX_INTERVAL:,} days.")
        if not 1 <= self.one_in <= MAX_ONE_IN:
            raise Refusal(f"Its chance can be from 1 in 1 to 1 in {MAX_ONE_IN}.")
        name = self.name or line.removeprefix("/table ")
        if not line.startswith(("/", "?")) and (table := game.rules.find_table(line)):
            line = f"/table {table.name}"
        schedule = self.model_dump(include={"every", "one_in", "journeys_only"})
        return {"name": name, "line": line, "secret": self.secret or is_marked, **schedule}


@command("edit-routine", "the edit")
class EditRoutine(AddRoutine):
    """It keeps its turn in the day, and replaces any other of its new name."""

    routine: Id
    seen: str = ""

    def apply(self, game: Game) -> None:
        routine, values = game.get(Routine, self.routine), self.values(game)
        _check_length(values["name"], values["line"])
        game.edit(routine, self.seen, **values)
        _settle(game, routine)


@command("add-preset-routine", "tying it to the day")
class AddPreset(Command):
    preset: Literal["weather", "encounter", "ration"]

    def apply(self, game: Game) -> None:
        tied = routines.preset(game.rules, self.preset)
        for routine in tied:
            _add(game, routine)
        if len(tied) > 1:
            game.notice = f"“{routines.RATION}” is offered every day, for the {len(tied)} who carry food."


def _add(game: Game, routine: Routine) -> None:
    _check_length(routine.name, routine.line)
    _settle(game, add_hidden_if_in_secret(game, routine))
    counting.begin(game)


def _check_length(name: str, line: str) -> None:
    if max(len(name), len(line)) > MAX_NAME:
        raise Refusal(f"A line that is tied to a day can have {MAX_NAME} characters at most.")


def _settle(game: Game, routine: Routine) -> None:
    """Checks its line, replaces its namesakes and says what it will do."""
    is_rolled = isinstance(routines.read(game.rules, routine.line), routines.ONLY_ROLLS)
    others = list(Routine.of(game.campaign).exclude(pk=routine.pk))
    namesakes = [other for other in others if fold(str(other)) == fold(str(routine))]
    game.change_all(namesakes, deleted=True)
    check_room(len(others) - len(namesakes))
    routines.tell(game, f"“{routine}” is {'rolled' if is_rolled else 'offered'} {routine.schedule}.")


def check_room(taken: int) -> None:
    if taken >= MAX_ROUTINES:
        raise Refusal(f"You can tie {MAX_ROUTINES} things to a day at most. Remove one first.")


@command("delete-routine", "the removal", quota_exempt=True)
class DeleteRoutine(Command):
    routine: Id

    def apply(self, game: Game) -> None:
        routine = game.get(Routine, self.routine)
        game.remove(routine)
        game.notice = f"“{routine}” is no longer tied to a day."


@command("take-routine", "the offer")
class TakeRoutine(PartCommand):
    """Of several lines, one that is refused stays on offer: the others eat even if one has no food."""

    def apply(self, game: Game) -> None:
        entry, parts = self.find(game)
        offer = next((each for each in routines.offers(parts) if self.part in each.indexes), None)
        if offer is None:
            raise Refusal("That offer has already been taken.")
        refusals = []
        for part in (parts[index] for index in offer.indexes):
            changes, secret = len(game.changes), entry.is_secret or bool(part.given.get("secret"))
            try:
                routines.play(game, routines.read(game.rules, routines.offered_line(part)), secret=secret)
                part.taken = True
            except Refusal as refusal:
                # Not one that asks for something, such as dice, or that leaves a line half played.
                if type(refusal) is not Refusal or len(game.changes) > changes:
                    raise
                refusals.append(str(refusal))
        if len(refusals) == len(offer.indexes):
            raise Refusal(" ".join(refusals))
        for sentence in refusals:
            routines.tell(game, sentence)
        rewrite_parts(game, entry, parts)
