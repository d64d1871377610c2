"""A card that an import brings without its game: it has the player's values, and gets the rest later."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.db.models import QuerySet

from campaigns.assets.commands import hosts_for
from campaigns.assets.drafts import MAX_TITLE, card_drafts
from campaigns.core.choosing import name_key
from campaigns.core.commands import Command
from campaigns.core.game import Game
from campaigns.core.play import play
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign, SheetField
from campaigns.moves.cards import CARD, WAITING, Card, card_key, cards_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import SHARED, party
from campaigns.moves.models import Asset
from campaigns.sheets import changes
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, Sheet, sheets_of
from oracles.formats.games.ids import id_words

IN_PLACE_OF_THE_CREDIT = "Its text comes when its game is added to the library."
FROM_THE_GAME = ("name", "group", "maximum", "floor", "overflow", "blocked_by")


def waiting_card(
    source_id: str, abilities: Sequence[bool], settings: Mapping[str, str | int], sheet: Sheet
) -> list[DraftField]:
    """`settings` has its options and controls by key. Raises ValueError for what a field cannot hold."""
    title = id_words(source_id)[:MAX_TITLE]
    if name_key(title) in map(name_key, sheet.groups):
        title = f"{title} ({len(sheet.groups)})"
    parts: list[tuple[str, str, dict[str, object]]] = []
    for key, value in settings.items():
        label = id_words(key).lower()
        if isinstance(value, str):
            parts.append((f"option.{key}", label, {"kind": Kind.TEXT, "text": value}))
        else:
            kind = Kind.CONDITION if isinstance(value, bool) else Kind.METER
            parts.append((f"control.{key}", label, {"kind": kind, "value": int(value)}))
    for number, is_marked in enumerate(abilities):
        columns = {"kind": Kind.CONDITION, "value": int(is_marked), "text": f"Ability {number + 1}"}
        parts.append((f"ability.{number}", f"({number + 1})", columns))
    parts.append(("card", "card", {"kind": Kind.TEXT, "text": IN_PLACE_OF_THE_CREDIT}))
    return [
        DraftField.model_validate(
            {"name": f"{title} {label}", "group": title, "key": card_key(WAITING + source_id, part)} | columns
        )
        for part, label, columns in parts
    ]


def complete_cards(campaigns: QuerySet[Campaign]) -> None:
    """After an import, and after a game has been added. A card that cannot be completed goes on waiting."""
    waiting = SheetField.objects.filter(
        campaign__in=campaigns.filter(ready=True), key__startswith=CARD + WAITING
    )
    for campaign_id in set(waiting.filter(deleted=False).values_list("campaign", flat=True)):
        with suppress(Refusal):
            play(campaign_id, _CompleteCards(), confirmed=None)


class _CompleteCards(Command):
    label = "the assets’ cards"
    quota_exempt = True
    undoable = False

    def apply(self, game: Game) -> None:
        catalogue, is_alone = Catalogue(game.rules), len(party(game.campaign)) == 1
        waiting = (
            SheetField.of(game.campaign).filter(key__startswith=CARD + WAITING).select_related("element")
        )
        for sheet in sheets_of(field.element for field in waiting).values():
            cards = cards_of(sheet, catalogue)
            for card in cards:
                if card.asset and card.parts["card"].key.startswith(CARD + WAITING):
                    host = next(iter(hosts_for(card.source_id, cards)), None)
                    _complete(game, sheet, card, card.asset, host, is_alone)
        if not game.changes:
            raise Refusal("No card’s game is in the library yet.")


def _complete(game: Game, sheet: Sheet, card: Card, asset: Asset, host: Card | None, is_alone: bool) -> None:
    others = Sheet(sheet.element, [field for field in sheet.fields if field not in card.parts.values()])
    for part, each in card.parts.items():
        game.change(each, key=card_key(card.source_id, part))
    new = []
    for draft in card_drafts(asset, others, is_attached=bool(host)):
        # Each of several characters came with a card of their own, which sharing would overwrite.
        key = draft.key if is_alone else draft.key.removeprefix(SHARED)
        part = key.rpartition("#")[2]
        field = card.parts.get(part) or card.parts.get(part.replace("trouble.", "control."))
        if field is None:
            new.append(draft.but(key=key, text=str(host) if part == "host" else draft.text))
            continue
        text = draft.text if part == "card" else draft.text or field.text
        if known := card.definitions.get(part):  # a choice is stored by its name, not its key
            text = next(
                (each.name for each in known.choices if name_key(each.name) == name_key(id_words(text))), text
            )
        game.change(field, **draft.model_dump(include=set(FROM_THE_GAME)), key=key, text=text)
    changes.add_fields(game, sheet, new)
