"""What holds for sheets after every command."""

from itertools import takewhile

from campaigns.core.choosing import name_key
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Element, SheetField
from campaigns.scenes import journal
from campaigns.scenes.models import Scene
from campaigns.sheets import changes
from campaigns.sheets.models import SheetTemplate
from campaigns.sheets.sheet import Sheet, sheets_of


def give_players_a_sheet(game: Game) -> None:
    """Whoever becomes a player character gets the campaign's template."""
    joined = [row for row in game.added if isinstance(row, Element)] + game.changed(Element, "kind")
    players = [element for element in joined if element.kind == Element.Kind.PLAYER]
    if players and (template := SheetTemplate.objects.of_campaign(game.rules)):
        for sheet in sheets_of(players).values():
            changes.add_fields(game, sheet, template.drafts)


def work_out_formulas(game: Game) -> None:
    """Results are stored, so that rolls, readers and files need only read a field's value."""
    named = game.changed(SheetField, "name", "deleted")
    arrived = game.changed(SheetField, "element_id", "deleted")
    for sheet in sheets_of(field.element for field in game.changed(SheetField)).values():
        # Only a sheet that grows, so that one which an upgrade left too long can be played and trimmed.
        if any(field in sheet.fields for field in arrived):
            sheet.check_length()
        _refuse_namesakes(sheet, named)
        changes.follow_renamed_fields(game, sheet)
        changes.work_out(game, sheet)


def hide_fields_made_in_secret(game: Game) -> None:
    """What a secret scene adds to a sheet that readers know starts secret, as a new name does."""
    in_last_scene = takewhile(lambda row: not isinstance(row, Scene), reversed(game.added))
    fields = [row for row in in_last_scene if isinstance(row, SheetField)]
    shown = [field for field in fields if not (field.secret or field.element.secret)]
    if shown and journal.in_secret_scene(game.campaign):
        game.change_all(shown, secret=True)
        one = f"“{shown[0]}” is secret until you reveal it, by a tap on its name."
        many = "The new fields are secret until you reveal each one, in the sheet’s editor."
        game.notice = game.notice or (many if shown[1:] else one)


def _refuse_namesakes(sheet: Sheet, named: list[SheetField]) -> None:
    names = [name_key(field.name) for field in sheet.fields]
    for field, name in zip(sheet.fields, names, strict=True):
        if names.count(name) > 1 and field in named:
            raise Refusal(f"{sheet.element} has another field called “{field}”. Rename that one first.")
