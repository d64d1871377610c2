"""Drawing cards, reading them as an oracle, and shuffling."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.core.commands import Command, Id, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.decks.drawing import FOCUS_TABLES, Dealer, deck_of
from campaigns.scenes import kinds
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import record, write
from config.plurals import counted
from oracles.engines.cards import read_cards


class CardCommand(Command):
    cards: ShortText = ""  # the player's own
    text: Text = ""

    def dealer(self, game: Game) -> Dealer:
        try:
            return Dealer(game, read_cards(self.cards))
        except ValueError as error:
            raise Refusal(str(error)) from error


@command("draw", "the draw")
class Draw(CardCommand):
    """Plain cards, among which a joker is one more. It never shuffles, since some games end with the deck."""

    count: Annotated[int, Field(ge=1, le=54)] = 1

    def apply(self, game: Game) -> None:
        dealer = self.dealer(game)
        count, left = max(self.count, len(dealer.own)), len(dealer.deck.left)
        if count > left:
            has = f"has only {counted(left, 'card')} left" if left else "is empty"
            raise Refusal(f"The deck {has}. Shuffle it to bring the others back.")
        cards = ", ".join(str(dealer.draw()) for _ in range(count))
        part = Part(Role.TABLE, "Cards" if count > 1 else "Card", cards)
        write(game, kinds.ROLL, [part], text=self.text)


@command("read-card", "the draw")
class ReadCard(CardCommand):
    """On one of the card oracles, or else on `table`."""

    focus: Literal["action", "detail", "topic", "event"] = "action"
    table: Id | None = None

    def apply(self, game: Game) -> None:
        dealer, kind = self.dealer(game), kinds.QUESTION if self.text else kinds.ROLL
        if self.table:
            parts = dealer.read([game.rules.table_by_id(self.table)])
        elif self.focus == "event":
            parts, kind = dealer.event(), kinds.EVENT
        else:
            parts = dealer.read([game.rules.built_in_table(FOCUS_TABLES[self.focus])])
        if dealer.own:
            game.notice = f"Not needed, and so still in the deck: {', '.join(map(str, dealer.own))}."
        write(game, kind, parts, text=self.text)


@command("shuffle", "the shuffle")
class Shuffle(Command):
    jokers: bool | None = None  # as before by default

    def apply(self, game: Game) -> None:
        deck = deck_of(game)
        game.change(deck, drawn=[], jokers=deck.jokers if self.jokers is None else self.jokers)
        record(game, "Deck shuffled", detail=f"{deck}, with {'two' if deck.jokers else 'no'} jokers")
