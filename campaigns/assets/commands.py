"""Taking an asset, filling in its card, upgrading it and discarding it."""

from typing import Annotated

from pydantic import Field

from campaigns.assets.drafts import card_drafts
from campaigns.core.choosing import name_key
from campaigns.core.commands import Command, Id, ShortText, command
from campaigns.core.game import Game
from campaigns.core.merging import merged
from campaigns.core.refusals import Refusal
from campaigns.models import Element
from campaigns.moves.cards import Card, card_key, cards_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.commands import SourceId
from campaigns.moves.entries import without_links
from campaigns.moves.models import Article, Asset
from campaigns.scenes.commands.players import GainXp
from campaigns.sheets import changes
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, Sheet, sheet_of, sheets_of
from campaigns.text import MAX_TEXT
from oracles.credits import credit_line

# In experience.
ASSET_COST, UPGRADE_COST = 3, 2


def _held(sheet: Sheet, catalogue: Catalogue, source_id: str) -> Card:
    if card := next((each for each in cards_of(sheet, catalogue) if each.source_id == source_id), None):
        return card
    raise Refusal(f"{sheet.element} does not have that asset.")


class CardCommand(Command):
    element: Id
    asset: SourceId

    def sheet(self, game: Game) -> Sheet:
        return sheet_of(game.get(Element, self.element))

    def card(self, game: Game, sheet: Sheet) -> Card:
        return _held(sheet, Catalogue(game.rules), self.asset)

    def pay(self, game: Game, cost: int) -> None:
        if cost:
            GainXp(element=self.element, amount=-cost).apply(game)


@command("take-asset", "the new asset")
class TakeAsset(CardCommand):
    paid: bool = False
    first: Annotated[int, Field(ge=0)] | None = None  # the ability to mark, where the asset starts with none
    option: dict[str, ShortText] = {}

    def apply(self, game: Game) -> None:
        catalogue, sheet = Catalogue(game.rules), self.sheet(game)
        asset, cards = catalogue.find(self.asset), cards_of(sheet, catalogue)
        if not isinstance(asset, Asset):
            raise Refusal("That asset is no longer in the library.")
        if any(card.source_id == asset.source_id for card in cards):
            raise Refusal(f"{sheet.element} has {asset} already.")
        host = next(iter(hosts_for(asset.source_id, cards)), None)
        changes.add_fields(game, sheet, card_drafts(asset, sheet, is_attached=bool(host)))
        card = _held(sheet, catalogue, asset.source_id)
        if card.abilities and not card.marked:
            if self.first not in range(len(card.abilities)):
                raise Refusal(f"Choose the first ability of {card}, from 1 to {len(card.abilities)}.")
            game.change(card.abilities[self.first or 0].field, value=1)
        _fill_in(game, card, cards, ({"host": str(host)} if host else {}) | self.option)
        changes.note(game, sheet.element, f"{card} taken", secret=card.parts["card"].secret)
        self.pay(game, ASSET_COST * self.paid)


def hosts_for(source_id: str, cards: list[Card]) -> list[Card]:
    """The cards that an asset can be attached to, and that have room for it."""

    def has_room(host: Card) -> bool:
        limit = host.current("attachments", "max", default=host.asset.max_attachments if host.asset else None)
        others = [card for card in cards if card.source_id != source_id and card.host_among(cards) is host]
        return not isinstance(limit, int) or len(others) < limit

    return [card for card in cards if card.accepts(source_id) and has_room(card)]


def filled_in(card: Card) -> dict[str, str]:
    """What its form shows."""
    fields = card.of_kind("option") | ({"host": card.parts["host"]} if "host" in card.parts else {})
    return {key: field.text for key, field in fields.items()}


def _fill_in(game: Game, card: Card, cards: list[Card], options: dict[str, str]) -> None:
    for key, text in options.items():
        field, known = card.parts.get("host" if key == "host" else f"option.{key}"), card.definitions
        if field is None or field.text == text:
            continue
        if key == "host":
            allowed = list(map(str, hosts_for(card.source_id, cards))) or ["nothing"]
        else:
            allowed = [each.name for each in getattr(known.get(f"option.{key}"), "choices", ())]
        if text and allowed and name_key(text) not in map(name_key, allowed):
            raise Refusal(f"“{field}” can be {' or '.join(allowed)}.")
        game.change(field, text=text)


@command("fill-in-card", "the change to the card")
class FillInCard(CardCommand):
    option: dict[str, ShortText]
    seen: str = ""

    def apply(self, game: Game) -> None:
        sheet = self.sheet(game)
        card = self.card(game, sheet)
        saved = filled_in(card)
        options = merged(self.seen, saved, **{key: text for key, text in self.option.items() if key in saved})
        _fill_in(game, card, cards_of(sheet, Catalogue(game.rules)), options)


@command("mark-ability", "the upgrade")
class MarkAbility(CardCommand):
    ability: int  # from 0
    on: bool = True
    paid: bool = False

    def apply(self, game: Game) -> None:
        sheet = self.sheet(game)
        card = self.card(game, sheet)
        field = card.parts.get(f"ability.{self.ability}")
        if field is None:
            raise Refusal(f"{card} has no ability {self.ability + 1}.")
        if field.value == self.on:
            raise Refusal(f"That ability of {card} is {'marked' if self.on else 'unmarked'} already.")
        changes.set_value(game, field, self.on, quietly=True)
        words = f"{card} upgraded" if self.on else f"an ability of {card} lost"
        changes.note(game, sheet.element, words, secret=field.secret)
        self.pay(game, UPGRADE_COST * (self.paid and self.on))


@command("take-rarity", "the rarity")
class TakeRarity(CardCommand):
    """An heirloom or a relic that augments one asset."""

    paid: bool = False

    def apply(self, game: Game) -> None:
        sheet = self.sheet(game)
        card, rarity = self.card(game, sheet), rarity_for(Catalogue(game.rules), self.asset)
        if rarity is None or "rarity" in card.parts:
            raise Refusal(f"There is no rarity left to take for {card}.")
        text = f"{without_links(rarity.text)[: MAX_TEXT // 2]}\n\n{credit_line(rarity)}"
        name = sheet.free_name(rarity.name, "rarity") if sheet.find(rarity.name) else rarity.name
        key, own = card_key(self.asset, "rarity"), card.parts["card"]
        draft = DraftField(name=name, kind=Kind.TEXT, key=key, group=own.group, text=text, secret=own.secret)
        changes.add_fields(game, sheet, [draft])
        changes.note(game, sheet.element, f"{rarity} taken", secret=own.secret)
        self.pay(game, max(rarity.read("details").cost, 0) * self.paid)


def rarity_for(catalogue: Catalogue, source_id: str) -> Article | None:
    return catalogue.rows(Article).filter(kind=Article.Kind.RARITY, details__asset=source_id).first()


@command("discard-asset", "discarding the asset", quota_exempt=True)
class DiscardAsset(CardCommand):
    # Some moves give experience for each marked ability of an asset that is lost.
    refund: Annotated[int, Field(ge=0, le=UPGRADE_COST)] = 0

    def apply(self, game: Game) -> None:
        own, catalogue = self.sheet(game), Catalogue(game.rules)
        card = self.card(game, own)
        # Also from those who are away, or they would bring it back with them.
        players = Element.objects.filter(campaign=game.campaign, kind=Element.Kind.PLAYER)
        holders = {own.element, *players} if card.is_shared else {own.element}
        copies = (each for sheet in sheets_of(holders).values() for each in cards_of(sheet, catalogue))
        fields = [field for each in copies if each.source_id == self.asset for field in each.parts.values()]
        game.change_all(fields, deleted=True)
        changes.note(game, own.element, f"{card} discarded", secret=card.parts["card"].secret)
        self.pay(game, -self.refund * len(card.marked))
