"""What someone else does, how good they are, and how they take to you."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from campaigns.core.commands import Command, Id, Name, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.models import Element, SheetField
from campaigns.scenes import kinds, rolling
from campaigns.scenes.commands.offers import OFFERS, Offer
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from campaigns.sheets.commands.typed import SetStat
from campaigns.sheets.sheet import sheet_of
from oracles.engines.answers import FOUR
from oracles.engines.scaling import scaled
from oracles.models import Oracle

# For a campaign whose own oracle has other answers than these four.
STAND_IN_ORACLE = "fate-chart-2e"
REACTION_TABLE = "npc-reaction"
PUT_ON_SHEET = "put-on-sheet"
MAX_STATISTIC = 1_000_000

BEHAVIOURS = {
    "exceptional-yes": "What you expected, and more so",
    "yes": "What you expected",
    "no": "The next likeliest thing",
    "exceptional-no": "The opposite, or the next likeliest thing and more so",
}
FACTORS = {
    "exceptional-yes": Fraction(5, 4),
    "yes": Fraction(1),
    "no": Fraction(3, 4),
    "exceptional-no": Fraction(1, 2),
}
_STAT_NAME = re.compile(r"[^\W\d][\w '’]{0,39}")


def fate_oracle(rules: Rules) -> Oracle:
    is_suitable = rules.oracle.engine_class.outcomes.keys() == FOUR.keys()
    return rules.oracle if is_suitable else Oracle.objects.get(key=STAND_IN_ORACLE)


class Check(Command):
    """A Fate Question about what the player expects. Two words take the place of its random event."""

    element: Id | None = None
    odds: ShortText = ""

    def subject(self, game: Game) -> Element | None:
        return game.get(Element, self.element) if self.element else None

    def ask(self, game: Game, caption: str, roles: tuple[Role, Role]) -> list[Part]:
        def words(game: Game) -> list[Part]:
            rolled = [part for role in roles for part in rolling.roll_role(game, role)]
            return [Part(Role.TWIST, "Random event", caption), *rolled]

        parts = rolling.roll_oracle(
            game, fate_oracle(game.rules), {"odds": self.odds} if self.odds else {}, words
        )
        parts[0].detail = ""  # the check gives the answer its meaning
        return parts


@command("check-behaviour", "the behaviour check")
class CheckBehaviour(Check):
    expected: Text = ""

    def apply(self, game: Game) -> None:
        subject = self.subject(game)
        answer, *event = self.ask(game, "They do something else as well", rolling.MEANING)
        answer.element = subject
        behaviour = Part(Role.TABLE, "Behaviour", BEHAVIOURS[answer.outcome])
        write(game, kinds.QUESTION, [answer, behaviour, *event], text=self.expected)


@command("check-statistic", "the statistic check")
class CheckStatistic(Check):
    statistic: Name
    expected: Annotated[int, Field(ge=0, le=MAX_STATISTIC)]

    def apply(self, game: Game) -> None:
        if not _STAT_NAME.fullmatch(self.statistic):
            raise Refusal("Name the statistic in a word or two of plain letters, such as HP or Sword skill.")
        subject = self.subject(game)
        answer, *event = self.ask(game, "A special condition", (Role.DESCRIPTOR, Role.DESCRIPTOR))
        value, factor = scaled(self.expected, FACTORS[answer.outcome]), FACTORS[answer.outcome]
        result = Part(Role.TRAIT, self.statistic, str(value), effect=PUT_ON_SHEET if subject else "")
        answer.element, result.working = subject, (f"{factor * 100}% of {self.expected}",)
        write(game, kinds.QUESTION, [answer, result, *event], text=f"{self.statistic} {self.expected}?")
        if subject is None and " " in self.statistic:
            game.notice = "To have it offered for a sheet, start with a name that is in the cast."


def _put_on_sheet(game: Game, entry: Entry, part: Part, text: str) -> None:
    if (named := entry.parts[0].element) is None:
        raise Refusal("That name is no longer in this campaign.")
    subject = game.get(Element, named.pk)
    field = sheet_of(subject).find(part.source)
    # What was checked is the most that a meter holds.
    value = f"{part.text}/{part.text}" if field and field.kind == SheetField.Kind.METER else part.text
    SetStat(element=subject.pk, stat=f"{part.source}: {value}").apply(game)
    game.notice = f"It is on the sheet of {subject}."


OFFERS[PUT_ON_SHEET] = (Offer("Put it on the sheet", _put_on_sheet),)


@command("check-reaction", "the reaction roll")
class RollReaction(Command):
    element: Id | None = None
    modifier: Annotated[int, Field(ge=-10, le=10)] = 0
    text: Text = ""

    def apply(self, game: Game) -> None:
        subject = game.get(Element, self.element) if self.element else None
        parts = rolling.roll_table(game, game.rules.built_in_table(REACTION_TABLE), self.modifier)
        if subject:
            parts = [Part(Role.RECORD, "Meeting", element=subject), *parts]
        write(game, kinds.QUESTION, parts, text=self.text)
