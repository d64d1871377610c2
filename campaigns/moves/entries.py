"""A move's entry. It quotes the game's text with its credit, and so stays whole when the game is removed."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from campaigns.core.characters import own_characters
from campaigns.core.game import Game
from campaigns.models import Campaign, Element
from campaigns.moves.effects import Effect
from campaigns.scenes import journal
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import rewrite_parts
from oracles.engines.ironsworn import BY_DICE_BEATEN, ActionRoll, ProgressRoll
from oracles.formats.games.ids import LINK

MOVE = "move"
RECENT = 12


class Offer(BaseModel, extra="forbid"):
    label: str
    effects: list[Effect] = []
    # Those of one group are alternatives, of which `limit` may be taken.
    group: int = 0
    limit: int = 1
    taken: bool = False
    opens: str = ""  # the id of an item, where the offer is only a link to it


class State(BaseModel, extra="forbid"):
    """What only the player gets of an entry. It is kept in a part's `given`."""

    move: str = ""  # its id
    text: str = ""  # as the game has it, with its links
    offers: list[Offer] = []
    value: str = ""  # the name of what was rolled
    purpose: Annotated[str, Field(max_length=40)] = ""  # of the track that it marks
    track: str = ""  # that track's name, if there was one. A `Trace` leads to it.
    burn: str = ""  # the label of the offer to burn momentum, while there is one
    burnt: bool = False

    @property
    def open_offers(self) -> list[tuple[int, Offer]]:
        """Each with its index."""
        taken = [offer.group for offer in self.offers if offer.taken]
        numbered = enumerate(self.offers)
        return [(n, each) for n, each in numbered if not each.taken and taken.count(each.group) < each.limit]


@dataclass
class MoveEntry:
    """An entry's parts: the roll if there was one, any twist, and last the part that holds the state."""

    entry: Entry
    parts: list[Part]
    state: State

    @classmethod
    def of(cls, entry: Entry, parts: list[Part] | None = None) -> "MoveEntry":
        parts = entry.parts if parts is None else parts
        try:
            return cls(entry, parts, State.model_validate(parts[-1].given.get(MOVE, {}) if parts else {}))
        except ValidationError:  # a file may hold anything there
            return cls(entry, parts, State())

    @property
    def roll(self) -> Part | None:
        first = self.parts[0] if self.parts else None
        return first if first and first.role is Role.ANSWER and first.outcome in BY_DICE_BEATEN else None

    @property
    def outcome(self) -> str:
        return self.roll.outcome if self.roll else ""

    @property
    def is_applied(self) -> bool:
        return any(offer.taken for offer in self.state.offers)

    @property
    def can_reroll(self) -> bool:
        is_rolled = self.roll and self.roll.dice and self.roll.engine in (ActionRoll.slug, ProgressRoll.slug)
        return bool(
            is_rolled and self.state.move and self.mover and not (self.is_applied or self.state.burnt)
        )

    @property
    def quoted(self) -> Part | None:
        return next((part for part in self.parts if part.role is Role.MOVE), None)

    @property
    def mover(self) -> Element | None:
        named = (part.element for part in self.parts if part.role in (Role.ANSWER, Role.MOVE))
        return next((each for each in named if each and not each.deleted), None)

    def save(self, game: Game) -> None:
        keep(self.parts, self.state)
        rewrite_parts(game, self.entry, self.parts)


def keep(parts: list[Part], state: State) -> list[Part]:
    parts[-1].given = parts[-1].given | {MOVE: state.model_dump(mode="json", exclude_defaults=True)}
    return parts


def recent(campaign: Campaign, **only: int) -> list[MoveEntry]:
    """The newest first."""
    entries = Entry.of(campaign).filter(kind=MOVE, **only).select_related("scene").order_by("-pk")[:RECENT]
    return [MoveEntry.of(entry) for entry in journal.with_names(entries)]


def last_mover(campaign: Campaign, party: list[Element]) -> Element | None:
    """Who a move is by when the player does not say: of their own, the last to make one, or the first."""
    party = own_characters(campaign, party)
    movers = (made.mover for made in recent(campaign)) if len(party) > 1 else iter(())
    return next((each for each in movers if each in party), party[0] if party else None)


def without_links(text: str) -> str:
    """A game's Markdown as a campaign keeps it, where a link would lead nowhere without the game."""
    return LINK.sub(
        lambda link: "" if link[1].startswith("Roll") and link[2] == "table" else f"*{link[1]}*", text
    ).strip()


def for_readers(text: str) -> str:
    """A game's Markdown as a part's detail, which is inline, and without the player's links."""
    lines = (line.strip(" |") for line in without_links(text).split("\n"))
    kept = (re.sub(r" *\| *", ": ", line) for line in lines if line.strip("-|: "))
    return "\n".join(re.sub(r"^[-*] ", "• ", line) for line in kept)
