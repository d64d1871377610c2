"""A line that is tied to a day names its table in words. This keeps it doing so through a rename."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.core import access
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.days import routines
from campaigns.days.models import Routine
from campaigns.models import Campaign
from campaigns.scenes.commands.rolls import RollTable
from campaigns.text import MAX_NAME
from oracles.models import Table
from oracles.tables.references import AROUND_RENAME


@contextmanager
def follow_rename(stored: Table) -> Iterator[None]:
    """Each line takes the first wording that still means what it meant. Those in the bin do too."""
    meanings = [
        (routine, campaign, command)
        for campaign in _campaigns_with_routines(stored)
        for routine in Routine.objects.filter(campaign=campaign, line__startswith="/")
        if (command := _meaning(campaign, routine.line))
    ]
    yield
    table = Table.objects.get(pk=stored.pk)
    for routine, campaign, command in meanings:
        wordings = (each for each in _wordings(routine.line, command, stored, table) if len(each) <= MAX_NAME)
        line = next((each for each in wordings if _meaning(campaign, each) == command), routine.line)
        if line != routine.line:
            routine.line, routine.name = line, table.name if routine.name == stored.name else routine.name
            routine.save()


def _campaigns_with_routines(table: Table) -> list[Campaign]:
    """Each as the table's owner plays it."""
    tied = Routine.objects.values("campaign")
    if table.owner is None:
        return list(Campaign.objects.filter(pk__in=tied))
    return access.as_played_by(table.owner, access.played_campaigns(table.owner).filter(pk__in=tied))


def _meaning(campaign: Campaign, line: str) -> Command | None:
    try:
        return routines.read(Rules(campaign), line)
    except Refusal:
        return None


def _wordings(line: str, command: Command, stored: Table, table: Table) -> Iterator[str]:
    yield line
    verb, _, rest = line.partition(" ")
    pieces = re.split(f"{re.escape(stored.path)}|{re.escape(stored.name)}", rest, flags=re.IGNORECASE)
    for name in (table.name, table.path):
        yield f"{verb} {name.join(pieces)}"
        if isinstance(command, RollTable):  # it may have had only a word of the name
            yield f"/table {name} {command.modifier:+}" if command.modifier else f"/table {name}"


AROUND_RENAME.append(follow_rename)
