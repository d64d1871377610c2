"""What goes to the whole party at once."""

from campaigns.core.choosing import find_element
from campaigns.core.commands import Command, Id, Name, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Element
from campaigns.scenes import kinds
from campaigns.scenes.commands.players import GainXp, Xp
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.rolling import candidates
from campaigns.scenes.writing import write
from campaigns.sheets import changes
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, sheet_of, sheets_of

NO_PLAYERS = "This campaign has no player character yet. Add one with /player and a name."


def _party(game: Game) -> list[Element]:
    if everyone := candidates(game.campaign, Element.Kind.PLAYER):
        return everyone
    raise Refusal(NO_PLAYERS)


@command("party-xp", "the XP")
class PartyXp(Command):
    amount: Xp
    shared: bool = False  # divided between them, rounding down
    text: Text = ""

    def apply(self, game: Game) -> None:
        everyone = _party(game)
        each = int(self.amount / len(everyone)) if self.shared else self.amount
        for player in everyone:
            GainXp(element=player.pk, amount=each, text=self.text * (player == everyone[-1])).apply(game)


@command("rest", "the rest")
class Rest(Command):
    """Refill the meters that come back with rest: wholly, or by an amount that is rolled for each."""

    element: Id | None = None  # or else every player character
    amount: ShortText = ""

    def apply(self, game: Game) -> None:
        resting = _party(game) if self.element is None else [game.get(Element, self.element)]
        for sheet in sheets_of(resting).values():
            report = changes.Report(game, sheet.element)
            for meter in sheet.tired:
                by = (meter.maximum or 0) - meter.value
                if self.amount:
                    roll = changes.roll_amount(game, sheet, self.amount, f"{sheet.element}, {meter}")
                    by, report.dice = max(roll.total, 0), (*report.dice, *roll.part.dice)
                report.add(meter, changes.adjust(game, meter, by, quietly=True))
            if report.words and not game.added:
                write(game, kinds.RECORD, [Part(Role.RECORD, "Rest")])
            report.write()
        if not game.changes:
            raise Refusal("Rest would change nothing: every meter that comes back with rest is full.")


@command("add-shared-sheet", "the new sheet")
class AddSharedSheet(Command):
    """For what the party has in common, such as a purse or a ship. It stays off the characters list."""

    name: Name

    def apply(self, game: Game) -> None:
        element = find_element(game.campaign, self.name, Element.Kind.values)
        sheet = sheet_of(element or game.add(Element(kind=Element.Kind.CHARACTER, name=self.name)))
        if sheet.fields:
            raise Refusal(f"“{sheet.element}” has a sheet already.")
        changes.add_fields(game, sheet, [DraftField(name="Coins", kind=Kind.ITEM, value=0)])
        changes.note(game, sheet.element, "a sheet of its own")
