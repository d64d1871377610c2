"""Playing a command so that readers see nothing of what it adds."""

from campaigns.core.commands import Command
from campaigns.core.game import Change, Game
from campaigns.core.refusals import Refusal
from campaigns.models import Content, ContentT, SheetField
from campaigns.scenes import journal
from campaigns.scenes.models import Entry


class Secretly(Command):
    """Whatever the command adds is secret from the start, so that no live reader sees it."""

    label = "the secret"

    played: Command

    def resolve(self, game: Game) -> Command:
        return Secretly(played=self.played.resolve(game))

    def in_turn(self) -> list[Command]:
        return [Secretly(played=each) for each in self.played.in_turn()]

    def apply(self, game: Game) -> None:
        added, changed = len(game.added), len(game.changes)
        game.is_secret = True  # to the end of the command, since /secret covers all that follows it
        self.played.apply(game)
        hide(game, game.added[added:])
        game.meant_secret += game.changes[changed:]
        if game.replaying or any(_shows_text(game, change) for change in game.changes[changed:]):
            raise Refusal(
                "That changes something that is not secret, so readers would see it. "
                "Write it as a secret note, or first make secret what it belongs to."
            )


def plays_in_secret(game: Game) -> bool:
    return game.is_secret or journal.in_secret_scene(game.campaign)


def add_hidden_if_in_secret(game: Game, row: ContentT) -> ContentT:
    """A secret scene hides only its entries, so whatever else it makes needs its own `secret` flag."""
    if plays_in_secret(game):
        vars(row).update(secret=True)
    return game.add(row)


def hide(game: Game, rows: list[Content]) -> None:
    for row in rows:
        # A secret scene already hides its heading and entries, and one change reveals them all.
        is_covered = isinstance(row, Entry) and (row.is_heading or row.is_secret)
        if hasattr(row, "secret") and not is_covered:
            game.change(row, secret=True)


def _shows_text(game: Game, change: Change) -> bool:
    row = change.row
    written = [text for name, text in row.texts.items() if name in change.after or row in game.added]
    is_covered = isinstance(row, SheetField) and row.element.secret
    return any(written) and not (
        row.is_secret if isinstance(row, Entry) else is_covered or getattr(row, "secret", False)
    )
