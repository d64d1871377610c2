"""A line that is tied to a day names a field in words, and an offer quotes the line. Both follow a rename."""

import re
from dataclasses import replace

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.days import routines
from campaigns.days.models import Routine, has_days
from campaigns.links import unbracketed
from campaigns.models import Element, SheetField
from campaigns.scenes.kinds import DAY
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import from_facts, to_facts
from campaigns.sheets.commands.typed import SetCondition, SetItem, SetStat
from campaigns.text import MAX_NAME

# What follows a field's whole name in a typed line, so that renaming Food leaves "Food basket" alone.
_AFTER_NAME = r"(?= ?(?:[-+−:=]|[x×d]? ?[0-9]|$))"


def follow_renames(game: Game) -> None:
    if not has_days(game.campaign):
        return
    fields = [
        (change.row, change.before["name"])
        for change in game.changes
        if isinstance(change.row, SheetField) and change.before.get("name")
    ]
    for routine in Routine.of(game.campaign) if fields else ():
        for field, old_name in fields:
            line = _with_new_name(game, routine.line, field, old_name)
            if len(line) <= MAX_NAME:
                game.change(routine, line=line, name=line if routine.name == routine.line else routine.name)
    if fields or game.changed(Element, "name"):
        _reword_offers(game)


def _with_new_name(game: Game, line: str, field: SheetField, old_name: str) -> str:
    try:
        command = routines.read(game.rules, line)
    except Refusal:
        return line
    match command:
        case SetItem(item=words) | SetStat(stat=words) | SetCondition(name=words):
            old = rf"(?i)(?:^|(?<=, )){re.escape(unbracketed(old_name))}{_AFTER_NAME}"
            if command.element == field.element_id and line.endswith(words):
                return line.removesuffix(words) + re.sub(old, lambda _: str(field), words)
    return line


def _reword_offers(game: Game) -> None:
    """Those that are still open, of each line that this command rewrote."""
    reworded = {
        change.before["line"]: change.row
        for change in game.changes
        if isinstance(change.row, Routine) and change.before.get("line")
    }
    for entry in Entry.of(game.campaign).filter(kind=DAY) if reworded else ():
        parts = from_facts(entry.facts)
        current = [
            replace(part, text=str(routine), given=part.given | {"line": routine.line})
            if (routine := reworded.get(routines.offered_line(part)))
            else part
            for part in parts
        ]
        if current != parts:
            game.change(entry, facts=entry.facts | to_facts(current))
