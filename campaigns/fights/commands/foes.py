"""Adding foes, and promoting one to the cast."""

from typing import Literal

from campaigns.core import secret_text
from campaigns.core.choosing import find_element, name_key
from campaigns.core.commands import Command, Id, Lines, Name, ShortText, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.fights import joining
from campaigns.fights.dice import total_of
from campaigns.fights.models import Fighter, unnumbered
from campaigns.links import link_name, name_links, unbracketed
from campaigns.models import Element
from campaigns.scenes.commands.lists import put_on_list, record_change
from campaigns.scenes.names import known_names
from campaigns.scenes.rolling import roll_expression
from campaigns.sheets.changes import add_fields
from campaigns.sheets.drafts import DraftField, read_fields
from campaigns.sheets.models import SheetTemplate
from campaigns.sheets.sheet import sheet_of
from oracles.folding import fold

PEOPLE = (Element.Kind.CHARACTER, Element.Kind.PLAYER)


def saved_foes(owner_id: int) -> list[SheetTemplate]:
    """The player's own come first."""
    saved = SheetTemplate.objects.visible_to(owner_id).filter(use=SheetTemplate.Use.FOE)
    return sorted(saved, key=lambda template: template.owner_id is None)


@command("add-foes", "the foes")
class AddFoes(Command):
    """Without `fields`, the name is that of someone in the cast, of a saved foe or of an earlier foe."""

    count: ShortText = ""  # a number, or dice
    name: Name
    fields: Lines = ""

    def apply(self, game: Game) -> None:
        name, is_secret = secret_text.unmarked(self.name)
        name, drafts = unbracketed(name).strip(), self._typed()
        if not name:
            raise Refusal("The name is missing.")
        if not self.count and (known := find_element(game.campaign, name, [Element.Kind.CHARACTER])):
            add_fields(game, sheet_of(known), drafts, rolled=True)
            Enlist(element=known.pk, side="foes").apply(game)
            return
        arena, wanted = joining.gather(game), self._how_many(game)
        if not drafts:
            name, drafts = _remembered(game, name)
        foes = joining.make_foes(game, arena, name, wanted, drafts)
        # Their name loses its links, and so could not be redacted where one is to something secret.
        linked = (
            find_element(game.campaign, link.name, Element.Kind.values) for link in name_links(self.name)
        )
        game.change_all(foes, secret=is_secret or any(each and each.secret for each in linked))
        joining.join(game, arena, foes, Fighter.Side.FOES)

    def _typed(self) -> list[DraftField]:
        drafts = read_fields(self.fields)
        return [drafts[0].as_life(), *drafts[1:]] if drafts else []

    def _how_many(self, game: Game) -> int:
        typed = self.count.replace(",", "") or "1"
        is_number = typed.removeprefix("-").isdecimal()
        wanted = int(typed) if is_number else total_of(roll_expression(game, typed), "How many")
        if wanted < 1:
            raise Refusal(f"There must be one foe at least, and that makes {wanted}.")
        return wanted


def _remembered(game: Game, name: str) -> tuple[str, list[DraftField]]:
    """The name and the fields of the last such foe in the campaign, healed; or else of a saved foe."""
    spellings = {name_key(name), name_key(name).removesuffix("s")}
    foes = Element.of(game.campaign).filter(kind=Element.Kind.FOE).only("name").order_by("-id")
    earlier = next((foe for foe in foes if name_key(unnumbered(foe.name)) in spellings), None)
    if earlier and (fields := sheet_of(earlier).fields):
        kept = (DraftField.of(field) for field in fields if field.kind != field.Kind.CONDITION)
        return unnumbered(earlier.name), [d.but(value=None) if d.kind == "meter" else d for d in kept]
    for saved in saved_foes(game.campaign.player_id):
        if name_key(saved.name) in spellings:
            return saved.name, saved.drafts
    game.notice = f"No saved foe is called “{name}”, so it has no life or attacks yet. Add them on its sheet."
    return name, []


@command("add-saved-foes", "the foes")
class AddSavedFoes(AddFoes):
    name: ShortText = ""
    saved: Id

    def apply(self, game: Game) -> None:
        saved = next((each for each in saved_foes(game.campaign.player_id) if each.pk == self.saved), None)
        if saved is None:
            raise Refusal("That saved foe no longer exists.")
        arena = joining.gather(game)
        foes = joining.make_foes(game, arena, saved.name, self._how_many(game), saved.drafts)
        joining.join(game, arena, foes, Fighter.Side.FOES)


@command("enlist", "the new fighter")
class Enlist(Command):
    """Someone from the cast joins a side, or a foe from an earlier fight comes back as it left."""

    element: Id
    side: Literal["party", "foes"] = "foes"

    def apply(self, game: Game) -> None:
        element = game.get(Element, self.element, kind__in=(*PEOPLE, Element.Kind.FOE))
        arena = joining.gather(game)
        if any(fighter.element == element for fighter in arena.fighters):
            raise Refusal(f"{element} is in the fight already.")
        if element.kind == Element.Kind.FOE:
            taken = [fighter.element.name for fighter in arena.fighters]
            if name_key(element.name) in map(name_key, taken):
                game.change(element, name=joining.numbered(unnumbered(element.name), 1, taken)[0])
            game.change(element, closed=False)
        joining.join(game, arena, [element], self.side)


@command("promote-foe", "the promotion")
class Promote(Command):
    """A foe becomes a character, with its sheet. It stays in any fight that it is in."""

    element: Id
    name: ShortText = ""

    def apply(self, game: Game) -> None:
        foe = game.get(Element, self.element, kind=Element.Kind.FOE)
        name = self.name or foe.name
        if namesake := known_names(game.campaign).get(fold(link_name(secret_text.unmarked(name)[0]))):
            raise Refusal(f"“{namesake}” is in the cast already. Give this one another name.")
        game.change(foe, kind=Element.Kind.CHARACTER.value, name=name, closed=False)
        record_change(game, "opened", foe)
        put_on_list(game, foe)
