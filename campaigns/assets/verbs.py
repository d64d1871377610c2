"""/asset."""

import re

from campaigns.assets.commands import MarkAbility, TakeAsset
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.links import unbracketed
from campaigns.moves import entries
from campaigns.moves.cards import cards_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import party
from campaigns.moves.models import Asset
from campaigns.moves.verbs import has_games, leading_player
from campaigns.scenes.line import verb
from campaigns.sheets.sheet import sheet_of
from oracles.folding import fold

_LINE = re.compile(r"(?P<buy>buy )?(?P<name>.*?)(?: (?P<ability>\d{1,2}))?", re.IGNORECASE)


@verb(
    "asset",
    "buy name 2: what it is called",
    "Take one of your game’s assets, or mark an ability",
    offered=has_games,
    arguments=lambda rules: list(Catalogue(rules).rows(Asset).values_list("name", flat=True)),
)
def asset(rules: Rules, rest: str) -> Command:
    catalogue, players = Catalogue(rules), party(rules.campaign)
    head, _, called = rest.partition(":")
    words = " ".join(unbracketed(head)[:500].split())
    # A character's name may come first, unless the words are an asset's name as they stand.
    is_asset = catalogue.rows(Asset).filter(name__iexact=words.rstrip(" 0123456789")).exists()
    element, words = (None, words) if is_asset else leading_player(players, words)
    element = element or entries.last_mover(rules.campaign, players)
    if element is None:
        raise Refusal("An asset needs someone to hold it. Add a player character first, with /player.")
    line = _LINE.fullmatch(words)
    assert line
    found = _named(catalogue, line["name"])
    number = int(line["ability"]) - 1 if line["ability"] else None
    values = {"element": element.pk, "asset": found.source_id, "paid": bool(line["buy"])}
    if number is not None and any(card.asset == found for card in cards_of(sheet_of(element), catalogue)):
        return MarkAbility(**values, ability=number)
    return TakeAsset(**values, first=number, option={"name": called} if called.strip() else {})


def _named(catalogue: Catalogue, typed: str) -> Asset:
    assets = catalogue.in_play(catalogue.rows(Asset).defer("abilities"))
    if not assets:
        raise Refusal("This campaign has no assets. Choose a game from the library in its settings.")
    found = [each for each in assets if fold(each.name) == fold(typed)][:1]
    found = found or [each for each in assets if fold(typed) in fold(each.name)]
    if not found:
        hint = suggestion(typed, (each.name for each in assets))
        raise Refusal(f"There is no asset called “{typed[:60]}”.{hint}")
    if len(found) > 1:
        raise Refusal(f"Say which asset: {', '.join(each.name for each in found[:6])}.")
    return found[0]
