"""The dialogs that list a game's assets, and that show one: to be taken, or as a character's card."""

from django.urls import reverse

from campaigns.assets.commands import ASSET_COST, UPGRADE_COST, filled_in, hosts_for, rarity_for
from campaigns.core.http import Context, Request, campaign_page
from campaigns.core.rules import Rules
from campaigns.models import Campaign, Element
from campaigns.moves.cards import Card, cards_of, fields_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.models import Asset
from campaigns.moves.views import chosen_player
from campaigns.sheets.sheet import sheet_of
from campaigns.text import one_line
from config.merging import fingerprint
from oracles.folding import fold


def _cards(catalogue: Catalogue, element: Element | None) -> list[Card]:
    return cards_of(sheet_of(element), catalogue) if element else []


def asset_list(request: Request, catalogue: Catalogue, element: Element | None) -> Context:
    """What assets/list.html shows. A search reads the abilities too, so that "bow" finds an archer."""
    words, cards = one_line(request.GET.get("q", ""))[:200], _cards(catalogue, element)
    held = {card.source_id for card in cards}
    categories: dict[str, list[Asset]] = {}
    for asset in catalogue.in_play(catalogue.rows(Asset)):
        texts = [each.text for each in asset.read("abilities")] if words else []
        if asset.source_id not in held and fold(words) in fold(
            " ".join([asset.name, asset.category, *texts])
        ):
            categories.setdefault(asset.category, []).append(asset)
    return {"cards": cards, "categories": categories, "words": words}


@campaign_page("assets/assets.html")
def assets(request: Request, campaign: Campaign) -> Context:
    context = chosen_player(request, campaign) | {"cost": ASSET_COST, "upgrade_cost": UPGRADE_COST}
    return context | asset_list(request, Catalogue(Rules(campaign)), context["element"])


@campaign_page("assets/asset.html")
def asset(request: Request, campaign: Campaign) -> Context:
    catalogue, context = Catalogue(Rules(campaign)), chosen_player(request, campaign)
    source_id, cards = one_line(request.GET.get("id", "")), _cards(catalogue, context["element"])
    context |= {"cost": ASSET_COST, "upgrade_cost": UPGRADE_COST, "is_new": bool(request.GET.get("new"))}
    context["stay_at"] = request.get_full_path()
    if card := next((each for each in cards if each.source_id == source_id), None):
        options = card.of_kind("option")
        if card.asset:  # without those of unmarked abilities
            options = {key: field for key, field in options.items() if f"option.{key}" in card.definitions}
        return context | {
            "card": card,
            "seen": fingerprint(filled_in(card)),
            "options": [
                (key, card.definitions.get(f"option.{key}"), field) for key, field in options.items()
            ],
            "hosts": hosts_for(source_id, cards) if "host" in card.parts else [],
            "attached": [each for each in cards if each.host_among(cards) is card],
            "moves": [move for move in catalogue.moves if card.has_move(move)],
            "rarity": rarity_for(catalogue, source_id),
        }
    found = catalogue.find(source_id)
    if not isinstance(found, Asset):
        return context
    if context["is_new"] and context["element"]:  # more are to be taken
        query = {"step": "assets", "element": context["element"].pk}
        context["stay_at"] = reverse("creation-dialog", args=[campaign.pk], query=query)
    marked = [each for each in found.read("abilities") if each.enabled]
    known = (field for part, field in fields_of(found, marked).items() if part.startswith("option."))
    return context | {"asset": found, "options": [(each.key, each, None) for each in known], "marked": marked}
