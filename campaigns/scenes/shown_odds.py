"""Refuses a roll if its oracle was edited since the tab showed the odds. No revision covers an oracle."""

from campaigns.core.commands import Command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal

# The commands, and the starts of typed lines, that are sent with a chance in view.
COMMANDS = ("ask", "discover")
LINES = ("?", "？", "/rule")


class OddsChanged(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "An oracle has changed since this page showed its odds, so nothing was rolled. "
            "Look at the odds again, and then ask."
        )


class AtShownOdds(Command):
    """A roll that is made only if the campaign's oracles are the ones that the tab shows."""

    played: Command
    oracles: str  # the tab's `Rules.oracles_digest`

    def resolve(self, game: Game) -> Command:
        if self.oracles != game.rules.oracles_digest:
            raise OddsChanged
        return self.played.resolve(game)
