"""The characters that /npc and the offers make. They come from a generator, and are kept at once."""

from dataclasses import replace

from campaigns.core import lists
from campaigns.core.choosing import find_element
from campaigns.core.game import Game
from campaigns.generators import entries, keeping, parts, rolling
from campaigns.generators.models import Generator
from campaigns.models import Element
from campaigns.scenes.commands import offers
from campaigns.scenes.commands.lists import add_element, new_element, put_on_list
from campaigns.scenes.commands.secrecy import plays_in_secret
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from oracles.folding import fold_name
from oracles.models import Effect

KEY = "npc"


def roll_new(game: Game) -> Element:
    name, *traits = rolling.roll(game, Generator.objects.get(key=KEY))
    element = keeping.keep(game, Element.Kind.CHARACTER.value, [name, *traits])
    write(game, rolling.GENERATED, [entries.naming(name, element), *traits])
    return element


def lacking_in(notes: str, generator: Generator) -> dict[str, str]:
    """Its parts after the name, for which the notes have no line."""
    noted = {fold_name(line.partition(":")[0]).strip("-*_ ") for line in notes.split("\n")}
    _, *traits = parts.read(generator.parts).items()
    return {label: text for label, text in traits if fold_name(label) not in noted}


def fill_in(game: Game, name: str) -> None:
    """List the character, and roll the parts for which their notes have no line."""
    kind = Element.Kind.CHARACTER.value
    known = find_element(game.campaign, name, [kind])
    generator = Generator.objects.get(key=KEY)
    lacking = lacking_in(known.notes if known else "", generator)
    if not lacking:
        add_element(game, kind, name)
        return
    element = known or new_element(game, kind, name)
    if element.weight < lists.MAX_WEIGHT:
        put_on_list(game, element)
    avoided = rolling.rolled_lately(game)
    rolled = rolling.roll_texts(game, lacking, generator.genre, generator.sources, avoided=avoided)
    if known and not known.secret and plays_in_secret(game):
        game.notice = f"Readers can see the notes on {known}, so this roll stays in its secret entry."
        rolled = [replace(part, given={}) for part in rolled]  # there is no note for a new roll to change
    else:
        keeping.set_notes(game, element, [element.notes, keeping.notes_of(rolled)])
    named = Part(Role.RECORD, "Character", element=element)
    write(game, rolling.GENERATED, [named if known else entries.naming(named, element), *rolled])


offers.OFFERS[Effect.NEW_CHARACTER] = (
    offers.Offer("Roll a whole character", lambda game, *_: roll_new(game)),
    *offers.OFFERS[Effect.NEW_CHARACTER],
)
offers.OFFERS[offers.NOBODY_CENTRAL] = (
    offers.Offer(
        "Roll a character and tie them to the main thread",
        lambda game, *_: offers.tie_to_main_thread(game, roll_new),
    ),
)
