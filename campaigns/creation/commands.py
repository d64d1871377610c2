"""What begins a game: its truths, and a character's stats."""

from typing import Annotated

from pydantic import Field

from campaigns.core.commands import Command, Id, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.creation import truths
from campaigns.creation.models import SettingTruth
from campaigns.models import Element
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import Character, drafts
from campaigns.moves.commands import SourceId
from campaigns.moves.models import Truth
from campaigns.scenes.commands.lists import add_element
from campaigns.scenes.commands.secrecy import add_hidden_if_in_secret
from campaigns.sheets import changes
from campaigns.sheets.sheet import sheet_of
from oracles.engines import Dice, Result
from oracles.engines.dice import draw

ARRAYS = {"Standard": (3, 2, 2, 1, 1), "Heroic": (4, 3, 3, 2, 2), "Grim": (3, 2, 1, 1, 0)}


def arrays_for(catalogue: Catalogue) -> dict[str, tuple[int, ...]]:
    return {name: values for name, values in ARRAYS.items() if len(values) == len(catalogue.rulebook.stats)}


def _question(game: Game, source_id: str) -> Truth:
    found = Catalogue(game.rules).find(source_id)
    if not isinstance(found, Truth):
        raise Refusal("That truth is no longer in the library.")
    return found


@command("choose-truth", "the truth")
class ChooseTruth(Command):
    truth: SourceId
    option: Annotated[int, Field(ge=0)] | None = None  # rolled, if it is not given
    detail: Text = ""  # in place of a roll on the option's own table

    def apply(self, game: Game) -> None:
        truth = _question(game, self.truth)
        truths.record_truths(game, [truth], truths.settle(game, truth, self.option, self.detail))


@command("roll-truths", "the truths")
class RollTruths(Command):
    """Those that are not settled yet."""

    def apply(self, game: Game) -> None:
        settled = truths.answers(game.campaign)
        left = [each for each in truths.questions(Catalogue(game.rules)) if each.source_id not in settled]
        if not left:
            raise Refusal("There are no truths left to roll. To roll one again, name it.")
        truths.record_truths(game, left, [die for truth in left for die in truths.settle(game, truth)])


@command("write-truth", "the truth")
class WriteTruth(Command):
    """In the player's own words. Without any, the question is open again."""

    truth: SourceId
    text: Text = ""
    secret: bool = False
    seen: str = ""

    def apply(self, game: Game) -> None:
        known = truths.answers(game.campaign).get(self.truth)
        if known and self.text:
            game.edit(known, self.seen, text=self.text, secret=self.secret)
        elif known:
            game.remove(known)
        elif self.text:
            name = _question(game, self.truth).name
            add_hidden_if_in_secret(
                game, SettingTruth(name=name, source_id=self.truth, text=self.text, secret=self.secret)
            )
        else:
            raise Refusal("Write what is true, or choose one of the options.")


@command("assign-stats", "the stats")
class AssignStats(Command):
    element: Id | None = None  # or else a new character, with this name
    name: ShortText = ""
    array: ShortText = ""  # with none, any values will do
    stat: dict[str, Annotated[int, Field(ge=0, le=10)]] = {}
    shuffled: bool = False  # the dice assign the array

    def apply(self, game: Game) -> None:
        catalogue = Catalogue(game.rules)
        book = catalogue.rulebook
        if not book.stats:
            raise Refusal("This campaign has no game with stats. Choose one in its settings.")
        if not (self.element or self.name):
            raise Refusal("The name is missing.")
        values = self._values(game, catalogue)
        player = Element.Kind.PLAYER
        element = game.get(Element, self.element) if self.element else add_element(game, player, self.name)
        who, report = Character(sheet_of(element), book), changes.Report(game, element)
        changes.add_fields(game, who.sheet, drafts(book, with_momentum=True))
        for stat, value in zip(book.stats, values, strict=True):
            if field := who.field("stat", stat.key):
                changes.set_value(game, field, value, quietly=True)
                report.add(field, field.brief)
        report.write()

    def _values(self, game: Game, catalogue: Catalogue) -> list[int]:
        values = [self.stat.get(stat.key, 0) for stat in catalogue.rulebook.stats]
        array = arrays_for(catalogue).get(self.array)
        if self.shuffled:
            left = list(array or values)

            def throw(dice: Dice) -> Result:
                return Result("", tuple(draw(dice, sides) for sides in range(len(left), 1, -1)))

            return [*(left.pop(face - 1) for face in game.roll("Stats", throw).faces), left[0]]
        if array and sorted(values) != sorted(array):
            wanted, given = (", ".join(map(str, sorted(each, reverse=True))) for each in (array, values))
            raise Refusal(
                f"The {self.array.lower()} stats are {wanted}, in any order, and these are {given}."
            )
        return values
