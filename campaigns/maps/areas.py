"""What an explored area holds, rolled on the campaign's tables."""

import re
from collections.abc import Container, Iterator
from itertools import count

from campaigns.core import secret_text
from campaigns.core.game import Game
from campaigns.links import is_linkable, link_name, unbracketed
from campaigns.maps.models import Map, Visit
from campaigns.maps.party import EXPLORED
from campaigns.models import Element
from campaigns.scenes import names
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.rolling import roll_expression
from campaigns.text import one_line
from oracles.engines.location_crafter import Area, Reading
from oracles.folding import fold

PLACE_ROLES = {Map.Terrain.ROOMS.value: "room", Map.Terrain.COUNTRY.value: "country"}
# For a location, an encounter and an object: the caption of what is known, and the kind on that list.
KNOWN = (
    ("Signs of", Element.Kind.PLACE),
    ("Encounter", Element.Kind.CHARACTER),
    ("Found", Element.Kind.ITEM),
)
# The caption and the table's role, for what is expected and for what is special.
EXPECTED = (None, ("Encounter", "creature"), ("Found", "find"))
SPECIAL = (("Danger", "danger"), ("Twist", "twist"), ("Clue", "clue"))
LIST_DIE = 10
REROLLS = 5
LONGEST_NAME = 60
QUALIFIERS = ("Old", "Far", "Lower", "Upper", "Little", "Great", "Inner", "Outer", "Lost", "Lonely")


def roll_place(game: Game, terrain: str) -> Part:
    """Its text is a name that nothing in the campaign has, or had before it went to the bin."""
    stored = Element.objects.filter(campaign=game.campaign).only("name", "aliases")
    taken = {fold(name) for element in stored for name in names.all_names(element)}
    # A player with real dice is not kept rolling.
    for _ in range(1 if game.asks_for_dice else REROLLS):
        part = _roll(game, EXPLORED, PLACE_ROLES[terrain])
        name, rest = _name_in(part.text)
        if fold(name) not in taken:
            break
    part.text, part.detail = unique(name, taken), " ".join(filter(None, (rest, part.detail)))
    return part


def _name_in(text: str) -> tuple[str, str]:
    """A row of the player's own table may be a paragraph. Then it starts with the name, and is kept whole."""
    words = one_line(unbracketed(secret_text.public(text))).translate(dict.fromkeys(map(ord, "*_`[]|")))
    name = words.partition(". ")[0].partition(": ")[0].rstrip(". ")
    if len(name) > LONGEST_NAME:
        name = name[:LONGEST_NAME].rsplit(" ", 1)[0].rstrip(",;")
    says_more = name != words.rstrip(". ") or secret_text.split(text)[1]
    return name[:1].upper() + name[1:] or "Nameless place", text if says_more else ""


def unique(name: str, taken: Container[str]) -> str:
    return next(each for each in _variants(name) if fold(each) not in taken)


def _variants(name: str) -> Iterator[str]:
    yield name
    first, _, rest = name.partition(" ")
    bare = rest if rest and first in ("A", "An", "The") else name
    if bare[1:].islower() and " " in name:
        bare = bare[0].lower() + bare[1:]
    yield from (f"{word} {bare}" for word in QUALIFIERS if word != first)
    yield from (f"{name} {number}" for number in count(2))


def roll_contents(game: Game, area: Area) -> list[Part]:
    return [part for index, reading in enumerate(area.readings) for part in _read(game, index, reading)]


def _read(game: Game, category: int, reading: Reading) -> list[Part]:
    if reading is not reading.otherwise and (known := _roll_known(game, *KNOWN[category])):
        return [known]
    reading, expected = reading.otherwise, EXPECTED[category]
    if reading is Reading.SPECIAL:
        return [_roll(game, *SPECIAL[category])]
    if reading is Reading.RANDOM:
        first, second = (_roll(game, "Descriptor word", "descriptor") for _ in range(2))
        caption = expected[0] if expected else "It seems"
        words = f"{'something ' * bool(expected)}{first.text} and {second.text}".lower()
        return [Part(Role.TABLE, caption, words, dice=first.dice + second.dice, credit=first.credit)]
    return [_roll(game, *expected)] if expected and reading is Reading.EXPECTED else []


def _roll_known(game: Game, caption: str, kind: str) -> Part | None:
    """The list is the newest ten of a kind. Of places, it has those that the party has yet to see."""
    seen = Visit.standing(game.campaign).values("place")
    # A hint would tell readers of a place that the player has only put on the map.
    known = Element.of(game.campaign).filter(kind=kind, closed=False, secret=False, holder_erased=False)
    known = known.exclude(pk__in=seen)
    listed = list(known.only("name").order_by("-pk")[:LIST_DIE])[::-1]
    if not listed:
        return None
    roll = roll_expression(game, f"1d{LIST_DIE}", f"Your {Element.Kind(kind).label.lower()}s")
    if int(roll.outcome) > len(listed):
        return None
    name = link_name(listed[int(roll.outcome) - 1].name)
    return Part(Role.TABLE, caption, f"[[{name}]]" if is_linkable(name) else name, dice=roll.dice)


def _roll(game: Game, caption: str, topic: str) -> Part:
    table = game.rules.topic_table(topic)
    assert table  # every topic here has a built-in table
    result = game.roll_table(table)
    game.so_far.append(result.text)
    # Of several columns, the others are for a fight.
    described = re.match(r"Description: (.*?)(?: · |$)", result.detail)
    detail = described[1] if described else result.detail
    return Part(Role.TABLE, caption, result.text, detail, result.dice, credit="\n".join(result.credits))
