"""An asset on a sheet. Its card is a group of ordinary fields, which outlives the game that it is from.

Each field's key is `card:<the asset's id>#<part>`. The parts are `card`, which holds the credit, `ability.0`,
`option.name`, `control.health`, `trouble.battered`, `aboard`, `host`, `impact` and `rarity`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from campaigns.core.choosing import name_key
from campaigns.links import unbracketed
from campaigns.models import SheetField
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import SHARED
from campaigns.moves.entries import without_links
from campaigns.moves.models import Asset, Move
from campaigns.sheets.sheet import Sheet
from oracles.formats.games.ids import fits
from oracles.formats.games.shapes import Ability, AssetField, Choice, Enhancement, RollOption

CARD = "card:"
# It stands before the asset's id while an imported card waits for its game.
WAITING = "waiting:"


def card_key(source_id: str, part: str, *, shared: bool = False) -> str:
    return f"{SHARED * shared}{CARD}{source_id}#{part}"


def place_of(field: SheetField) -> tuple[str, str] | None:
    """The id of a field's asset, and which part of the card it is."""
    key = field.key.removeprefix(SHARED)
    source_id, _, part = key.removeprefix(CARD).removeprefix(WAITING).rpartition("#")
    return (source_id, part) if key.startswith(CARD) else None


class Owned(NamedTuple):
    """An ability on a card, marked or not."""

    number: int
    field: SheetField
    ability: Ability

    @property
    def text(self) -> str:
        """With the game's links, unless the player has rewritten it."""
        return self.ability.text if without_links(self.ability.text) == self.field.text else self.field.text


class Boon(NamedTuple):
    """A marked ability that touches some move."""

    card: "Card"
    owned: Owned
    options: list[RollOption]
    is_general: bool  # it may apply to any move


@dataclass
class Card:
    source_id: str
    parts: dict[str, SheetField]
    asset: Asset | None = None  # while its game is in the library

    def __str__(self) -> str:
        return unbracketed(self.parts["card"].group or self.parts["card"].name)

    @property
    def is_shared(self) -> bool:
        return self.parts["card"].key.startswith(SHARED)

    def of_kind(self, kind: str) -> dict[str, SheetField]:
        named = ((part.partition("."), field) for part, field in self.parts.items())
        return {key: field for (start, _, key), field in named if start == kind}

    @cached_property
    def abilities(self) -> list[Owned]:
        known = self.asset.read("abilities") if self.asset else ()
        numbered = ((int(key), field) for key, field in self.of_kind("ability").items() if key.isdecimal())
        return [Owned(n, field, known[n] if n < len(known) else Ability()) for n, field in numbered]

    @property
    def marked(self) -> list[Owned]:
        return [each for each in self.abilities if each.field.value]

    @cached_property
    def definitions(self) -> dict[str, AssetField]:
        """The game's account of each option and control, apart from those of unmarked abilities."""
        return fields_of(self.asset, [each.ability for each in self.marked]) if self.asset else {}

    def choice(self, key: str) -> Choice | None:
        field, known = self.parts.get(f"option.{key}"), self.definitions.get(f"option.{key}")
        chosen = name_key(field.text) if field else ""
        return (
            next((each for each in known.choices if name_key(each.name) == chosen), None) if known else None
        )

    @property
    def choices(self) -> list[Choice]:
        return [choice for key in self.of_kind("option") if (choice := self.choice(key))]

    def current(self, *path: str, default: Any) -> Any:
        """A property of the asset, as the last marked ability or chosen option that changes it has it."""
        for changes in (*(each.ability.changes for each in self.marked), *(c.changes for c in self.choices)):
            found: Any = changes
            for step in path:
                found = found.get(step) if isinstance(found, dict) else None
            default = default if found is None else found
        return default

    @property
    def is_disabled(self) -> bool:
        """Broken, or out of action."""
        disabling = (self.parts.get(part) for part, known in self.definitions.items() if known.disables)
        return any(field and field.value for field in disabling)

    def accepts(self, source_id: str) -> bool:
        patterns = self.current("attachments", "assets", default=self.asset.attachments if self.asset else [])
        return isinstance(patterns, list) and fits(source_id, list(map(str, patterns)))

    def host_among(self, cards: list["Card"]) -> "Card | None":
        """What it is attached to: the card that it names, or else the first that takes it."""
        hosts = [card for card in cards if card.accepts(self.source_id)]
        wanted = name_key(self.parts["host"].text) if "host" in self.parts else ""
        return next((card for card in hosts if name_key(str(card)) == wanted), next(iter(hosts), None))

    def has_move(self, move: Move) -> bool:
        return move.asset == self.source_id and any(each.number == move.ability for each in self.marked)

    def boons(self, move: Move) -> Iterator[Boon]:
        for owned in () if self.is_disabled else self.marked:
            if found := [each for each in owned.ability.enhancements if _touches(each, move)]:
                options = [option for each in found for option in each.options]
                yield Boon(self, owned, options, not any(each.moves for each in found))

    def options_for(self, move: Move) -> list[RollOption]:
        chosen = (each for choice in self.choices for each in choice.enhancements if _touches(each, move))
        marked = [option for boon in self.boons(move) for option in boon.options]
        return marked + [option for each in chosen for option in each.options]


def _touches(enhancement: Enhancement, move: Move) -> bool:
    if enhancement.moves:
        return any(fits(each, enhancement.moves) for each in (move.source_id, *move.replaces))
    return enhancement.roll == move.roll


def fields_of(asset: Asset, abilities: list[Ability]) -> dict[str, AssetField]:
    """The options and controls of an asset and of these abilities, by their parts."""
    own = (*asset.read("options"), *asset.read("controls"))
    outer = (*own, *(field for each in abilities for field in (*each.options, *each.controls)))
    return {_part(field): field for each in outer for field in (each, *each.controls)}


def _part(field: AssetField) -> str:
    if field.kind == "text" or field.choices:
        return f"option.{field.key}"
    return f"{'trouble' if field.is_impact else 'control'}.{field.key}"


def cards_of(sheet: Sheet, catalogue: Catalogue) -> list[Card]:
    found: dict[str, dict[str, SheetField]] = {}
    for field in sheet.fields:
        if place := place_of(field):
            found.setdefault(place[0], {}).setdefault(place[1], field)
    held = {source_id: parts for source_id, parts in found.items() if "card" in parts}
    assets = catalogue.assets_by_id(held)
    return [Card(source_id, parts, assets[source_id]) for source_id, parts in held.items()]
