"""The typed lines of sheets. Each starts with a name where it is not clear whose sheet is meant."""

import re

from campaigns.core.characters import NO_OWN_CHARACTER, own_characters
from campaigns.core.choosing import find_element, name_key
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.models import Element, SheetField
from campaigns.scenes.commands.lists import AddElement
from campaigns.scenes.commands.players import AssignCharacter, GainXp
from campaigns.scenes.line import verb
from campaigns.scenes.rolling import candidates
from campaigns.scenes.stats import DICE
from campaigns.scenes.verbs import NAMED_ROLLS
from campaigns.sheets.commands import party, playing, typed
from campaigns.sheets.drafts import STAT
from campaigns.sheets.sheet import Kind, sheet_of, sheets_of

EVERYONE = re.compile(r"(?:all|everyone|(?:the )?party)\b[\s:]*", re.IGNORECASE)
# So that "Blood = 4" and "Blood 10, ST 3" are not about a character called Blood.
NAMED_STAT = re.compile(rf"(?=[^\W\d]|\[\[)(?:{STAT.pattern})")
# "/stat Gold coins 5" is not about a thread called Gold.
MAY_BE_NAMED = (Element.Kind.CHARACTER, Element.Kind.PLACE, Element.Kind.FOE)


def _field_names(rules: Rules, *kinds: str) -> list[str]:
    """For completion: as they must be typed, so with the owner's name where there are several."""
    everyone = candidates(rules.campaign, Element.Kind.PLAYER)
    fields = (f for sheet in sheets_of(everyone).values() for f in sheet.fields if f.kind in kinds)
    own = own_characters(rules.campaign, everyone)
    return [str(field) if own == [field.element] else f"{field.element} {field}" for field in fields]


def _has_sheets(rules: Rules) -> bool:
    return SheetField.of(rules.campaign).exists()


@verb("player", "name", "Add a player character")
def player(rules: Rules, rest: str) -> Command:
    campaign = rules.campaign
    known = find_element(campaign, rest, [Element.Kind.PLAYER]) if campaign.has_guests else None
    if known and not (known.closed or own_characters(campaign, [known])):
        return AssignCharacter(element=known.pk)
    return AddElement(kind="player", name=rest)


@verb(
    "stat",
    "HP 14/14",
    "Set a stat, or change it: HP -5",
    arguments=lambda rules: _field_names(rules, Kind.NUMBER, Kind.MODIFIER, Kind.METER),
)
def stat(rules: Rules, rest: str) -> Command:
    owner, rest = _split_owner(rules, rest, NAMED_STAT)
    return typed.SetStat(element=owner.pk, stat=rest)


@verb(
    "item",
    "Torch 5",
    "Add an item, or change its count: Torch -1",
    rolls=True,
    arguments=lambda rules: _field_names(rules, Kind.ITEM),
)
def item(rules: Rules, rest: str) -> Command:
    owner, rest = _split_owner(rules, rest, re.compile(r"(?![-+−x×]?[0-9d]+$).+"))
    return typed.SetItem(element=owner.pk, item=rest)


@verb(
    "condition",
    "Poisoned",
    "Tick a condition, or clear it: -Poisoned",
    offered=_has_sheets,
    arguments=lambda rules: _field_names(rules, Kind.CONDITION),
)
def condition(rules: Rules, rest: str) -> Command:
    owner, rest = _split_owner(rules, rest, re.compile(".+"))
    return typed.SetCondition(element=owner.pk, name=rest.lstrip("+-−"), on=not rest.startswith(("-", "−")))


@verb("xp", "50: what for", "Gain or spend XP; without a name, each of the party does")
def xp(rules: Rules, rest: str) -> Command:
    one, rest = _split_one_or_all(rules, rest)
    amount, text = re.split(r"[\s:]+|$", rest, maxsplit=1)
    amount = amount.replace("−", "-")
    if one:
        return GainXp(element=one.pk, amount=amount, text=text)
    return party.PartyXp(amount=amount, text=text)


@verb("rest", "1d6", "Refill the party’s meters, wholly or by that much", rolls=True, offered=_has_sheets)
def take_rest(rules: Rules, rest: str) -> Command:
    one, amount = _split_one_or_all(rules, f"{rest} ")
    if one is None:
        one, amount = _named_other(rules, amount)
    return party.Rest(element=one and one.pk, amount=amount)


def roll_field(rules: Rules, name: str, text: str) -> Command | None:
    """For "/roll Sword", "/roll Mara Sword" or "/roll Sword vs 14", if that means one character's roll."""
    if DICE.match(name) or name.lower() in (each.lower() for each, _ in rules.campaign.favourite_dice):
        return None
    name, target, *_ = *re.split(r"(?i) vs (?=-?[0-9]{1,9}$)", name), None
    everyone = candidates(rules.campaign, Element.Kind.PLAYER)
    owner, name = _named_player(everyone, name)
    found = _fields_called(name, [owner] if owner else own_characters(rules.campaign, everyone))
    if not (owner or found):
        other, name = _named_other(rules, name)
        found = _fields_called(name, [other] if other else [])
    match found:
        case [field] if field.kind == Kind.ROLL:
            return playing.RollField(field=field.pk, target=target, text=text)
    return None


NAMED_ROLLS.append(roll_field)


def _fields_called(name: str, owners: list[Element]) -> list[SheetField]:
    return [field for sheet in sheets_of(owners).values() if (field := sheet.find(name))]


def _named_player(everyone: list[Element], text: str) -> tuple[Element | None, str]:
    """The one whose name, or a word of it, starts the text; and the rest of the text."""
    forms = [(p.name, p) for p in everyone] + [(word, p) for p in everyone for word in p.name.split()]
    for name, player in sorted(forms, key=lambda form: -len(form[0])):
        is_unique = {other for form, other in forms if form.lower() == name.lower()} == {player}
        if (is_unique or name == player.name) and (named := re.match(rf"(?i){re.escape(name)}[\s.:]+", text)):
            return player, text[named.end() :]
    return None, text


def _split_one_or_all(rules: Rules, text: str) -> tuple[Element | None, str]:
    one, rest = _named_player(candidates(rules.campaign, Element.Kind.PLAYER), text)
    return one, rest[everyone.end() :] if not one and (everyone := EVERYONE.match(rest)) else rest


def _split_owner(rules: Rules, text: str, follows: re.Pattern[str]) -> tuple[Element, str]:
    """Whose sheet a line is about, and the rest of it, which after another's name must match `follows`."""
    everyone = candidates(rules.campaign, Element.Kind.PLAYER)
    own = own_characters(rules.campaign, everyone)
    player, rest = _named_player(everyone, text)
    other, after = _named_other(rules, text)
    if other and follows.fullmatch(after) and len(after) < len(rest):
        # "Wolf form 2" stays a stat of the only player character, even once there is a Wolf.
        fields = sheet_of(own[0]).fields if len(own) == 1 else []
        longer = (name_key(field.name) for field in fields if len(field.name) > len(text) - len(after))
        if not name_key(text).startswith(tuple(longer)):
            return other, after
    if player or len(own) == 1:
        return player or own[0], rest
    if own:
        raise Refusal(f"Start with the character’s name, such as “{own[0].name}”.")
    raise Refusal(NO_OWN_CHARACTER if everyone else party.NO_PLAYERS)


def _named_other(rules: Rules, text: str) -> tuple[Element | None, str]:
    """Anyone else goes by their whole name, with or without "the". Of two, it is the one in play."""
    others = Element.of(rules.campaign).filter(kind__in=MAY_BE_NAMED).only("name", "closed", "kind")
    found = [
        (named.end(), not other.closed, other.pk, other)
        for other in others
        if (name := re.sub("(?i)^the ", "", str(other))).lower() in text.lower()
        and (named := re.match(rf"(?i)(?:the )?{re.escape(name)}[\s.]+", text))
        # A past "Wolf" leaves that word to the player's stats, but "Rat 2" can only be the foe.
        and not (other.closed and other.kind == Element.Kind.FOE and not name[-1:].isdigit())
    ]
    if not found:
        return None, text
    end, *_, other = max(found)
    return other, text[end:]
