"""A line that is tied to a day names a table or a generator in words. This makes it follow a rename."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.core import access
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.days import routines
from campaigns.days.models import Routine
from campaigns.generators.commands import Generate
from campaigns.generators.models import Generator
from campaigns.models import Campaign
from campaigns.scenes.commands.rolls import RollTable
from campaigns.text import MAX_NAME
from oracles.models import Table
from oracles.tables.references import AROUND_RENAME

Named = Table | Generator


@contextmanager
def follow_rename(stored: Named) -> Iterator[None]:
    """Each line takes the first wording that still means what it meant. Those in the bin do too."""
    meanings = [
        (routine, campaign, command)
        for campaign in _campaigns_with_routines(stored)
        for routine in Routine.objects.filter(campaign=campaign, line__startswith="/")
        if (command := _meaning(campaign, routine.line))
    ]
    yield
    renamed = type(stored).objects.get(pk=stored.pk)
    for routine, campaign, command in meanings:
        wordings = (
            each for each in _wordings(routine.line, command, stored, renamed) if len(each) <= MAX_NAME
        )
        line = next((each for each in wordings if _meaning(campaign, each) == command), routine.line)
        if line != routine.line:
            routine.name = {stored.name: renamed.name, routine.line: line}.get(routine.name, routine.name)
            routine.line = line
            routine.save()


def _campaigns_with_routines(row: Named) -> list[Campaign]:
    """Each as the row's owner plays it."""
    tied = Routine.objects.values("campaign")
    if row.owner is None:
        return list(Campaign.objects.filter(pk__in=tied))
    return access.as_played_by(row.owner, access.played_campaigns(row.owner).filter(pk__in=tied))


def _meaning(campaign: Campaign, line: str) -> Command | None:
    try:
        return routines.read(Rules(campaign), line)
    except Refusal:
        return None


def _wordings(line: str, command: Command, stored: Named, renamed: Named) -> Iterator[str]:
    yield line
    verb, _, rest = line.partition(" ")
    pieces = re.split("|".join(map(re.escape, reversed(_names(stored)))), rest, flags=re.IGNORECASE)
    for name in _names(renamed):
        yield f"{verb} {name.join(pieces)}"
        # It may have had only a word of the name.
        if isinstance(command, RollTable):
            yield f"/table {name} {command.modifier:+}" if command.modifier else f"/table {name}"
        elif isinstance(command, Generate):
            yield f"/generate {name}: {command.text}" if command.text else f"/generate {name}"


def _names(row: Named) -> list[str]:
    return [row.name, row.path] if isinstance(row, Table) else [row.name]


AROUND_RENAME.append(follow_rename)
Generator.AROUND_RENAME.append(follow_rename)
