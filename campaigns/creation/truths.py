"""Settling one of a game's truths: by choice or by its dice, with the tables that are nested in it."""

import re

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.creation.models import SettingTruth
from campaigns.models import Campaign
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.entries import without_links
from campaigns.moves.models import Truth
from campaigns.scenes import kinds
from campaigns.scenes.commands.secrecy import add_hidden_if_in_secret
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.rolling import roll_expression, roll_table
from campaigns.scenes.stats import as_number
from campaigns.scenes.writing import write
from oracles.credits import credit_line
from oracles.engines import Die
from oracles.formats.games.ids import LINK
from oracles.formats.games.shapes import Row
from oracles.models import Table


def questions(catalogue: Catalogue) -> list[Truth]:
    return catalogue.in_play(catalogue.rows(Truth))


def answers(campaign: Campaign) -> dict[str, SettingTruth]:
    return {each.source_id: each for each in SettingTruth.of(campaign)}


def nested_table(catalogue: Catalogue, option: Row) -> Table | None:
    """The one that its text ends in, to say more."""
    shown = [link[3] for link in LINK.finditer(option.text) if _is_nested(link)]
    return catalogue.rules.tables().identified(*shown[:1]).first()


def _is_nested(link: re.Match[str]) -> bool:
    return link[2] == "table" and link[1].startswith("Roll")


def settle(game: Game, truth: Truth, number: int | None = None, detail: str = "") -> list[Die]:
    """What is not given is rolled: the option with this number, and the detail from its table."""
    options, dice = truth.read("options"), []
    if number is None:
        roll = roll_expression(game, truth.dice, truth.name)
        total, dice = as_number(roll.outcome) or 0, list(roll.dice)
        number = _option_for(total, options)
    if number is None or number >= len(options):
        raise Refusal(f"“{truth}” has no such option. Choose one, or write your own.")
    option = options[number]
    if not detail and (table := nested_table(Catalogue(game.rules), option)):
        rolled = roll_table(game, table)[0]
        detail, dice = rolled.text, [*dice, *rolled.dice]
    paragraphs = (option.summary and f"**{option.summary}**", without_links(option.text), detail)
    text, quest = "\n\n".join(filter(None, paragraphs)), without_links(option.quest)
    store(game, truth, text=text, quest=quest, option=number, credit=credit_line(truth))
    return dice


def _option_for(total: int, options: tuple[Row, ...]) -> int | None:
    """One published truth gives two options the same numbers. The first of them then gets the gap."""
    fitting = [number for number, each in enumerate(options) if each.low <= total <= each.high]
    following = (number for number, each in enumerate(options) if total <= each.high)
    return fitting[-1] if fitting else next(following, None)


def store(game: Game, truth: Truth, **values: object) -> None:
    if known := answers(game.campaign).get(truth.source_id):
        game.change(known, **values)
    else:
        add_hidden_if_in_secret(game, SettingTruth(name=truth.name, source_id=truth.source_id, **values))


def record_truths(game: Game, truths: list[Truth], dice: list[Die]) -> None:
    part = Part(Role.RECORD, "Truths", detail=", ".join(each.name for each in truths), dice=tuple(dice))
    write(game, kinds.RECORD, [part], secret=any(each.secret for each in game.changed(SettingTruth)))
