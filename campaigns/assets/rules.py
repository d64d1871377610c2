"""What holds for cards after every command."""

from campaigns.core.game import Game
from campaigns.models import SheetField
from campaigns.moves.cards import Card, cards_of, place_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import Character, impact_draft, joining, party
from campaigns.sheets import changes
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, sheets_of
from oracles.formats.games.ids import id_words
from oracles.formats.games.shapes import Ability, Choice, Named
from oracles.formats.values import as_dict


def share_cards(game: Game) -> None:
    """Each player character has a copy of a shared card, and `share_meters` keeps the copies alike."""
    is_taken = any(isinstance(row, SheetField) and place_of(row) for row in game.added)
    if not (is_taken or joining(game)) or not game.rules.packages:
        return
    sheets, catalogue = list(sheets_of(party(game.campaign)).values()), Catalogue(game.rules)
    for card in [card for sheet in sheets for card in cards_of(sheet, catalogue) if card.is_shared]:
        for sheet in sheets:
            keys = {field.key for field in sheet.fields}
            changes.add_fields(
                game, sheet, [DraftField.of(f) for f in card.parts.values() if f.key not in keys]
            )


def follow_cards(game: Game) -> None:
    """An ability or an option can change a maximum or make an impact, and so can a vehicle's troubles."""
    touched = [each for each in game.changed(SheetField) if place_of(each) and each.kind != Kind.METER]
    if not touched:
        return
    catalogue = Catalogue(game.rules)
    for sheet in sheets_of(field.element for field in touched).values():
        cards = cards_of(sheet, catalogue)
        for card in cards:
            _follow_changes(game, card)
        places = (place_of(field) for field in touched if field.element_id == sheet.element.pk)
        parts = {place[1] for place in places if place}
        troubles = {part.removeprefix("trouble.") for part in parts if part.startswith("trouble.")}
        if "aboard" in parts:
            troubles |= {key for card in cards for key in card.of_kind("trouble")}
        for key in sorted(troubles):
            _follow_trouble(game, Character(sheet, catalogue.rulebook), cards, key)


def _follow_changes(game: Game, card: Card) -> None:
    if card.asset is None:
        return
    if impact := card.parts.get("impact"):
        game.change(impact, value=int(card.current("count_as_impact", default=card.asset.is_impact) is True))
    choices = (choice for known in card.definitions.values() for choice in known.choices)
    changing: list[Ability | Choice] = [*(each.ability for each in card.abilities), *choices]
    ever_changed = {key for each in changing for key in as_dict(each.changes.get("controls"))}
    for key, field in card.of_kind("control").items():
        if key in ever_changed and (known := card.definitions.get(f"control.{key}")):
            maximum = card.current("controls", key, "max", default=known.high)
            if isinstance(maximum, int) and 0 <= maximum <= 1000:
                game.change(field, maximum=maximum, value=min(field.value, maximum))


def _follow_trouble(game: Game, character: Character, cards: list[Card], key: str) -> None:
    parts = (f"trouble.{key}", "aboard")
    counts = any(all(part in card.parts and card.parts[part].value for part in parts) for card in cards)
    if counts and not character.field("impact", key):
        changes.add_fields(game, character.sheet, [impact_draft(Named(key=key, name=id_words(key)))])
    if field := character.field("impact", key):
        game.change(field, value=int(counts))
