"""Warns of a command that would show readers something secret. It looks only at what the command changed."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.utils.text import Truncator

from campaigns.core import secret_text
from campaigns.core.content import DECLARATIONS, Depth
from campaigns.core.game import Change, Game
from campaigns.core.secrecy import Secrecy
from campaigns.memory.history import versions_of
from campaigns.models import Campaign, Level
from campaigns.scenes import journal
from campaigns.scenes.excerpts import plain
from campaigns.scenes.models import Adventure, Entry, Scene
from campaigns.sharing.visibility import Visibility

NAMED = 3  # rows in one warning
# These change in passing: to make room for an entry, and when a new scene ends the last.
INCIDENTAL = {"position", "ended", "chaos_end"}
# The key in `Campaign.changed_in` for when a player last agreed to a visible change during a secret scene.
AGREED = "shown_during_secret_scene"


def warn_of_disclosure(game: Game) -> None:
    if rows := _no_longer_secret(game):
        game.warn(f"This shows readers what was secret: {_listed(rows)}.")
    if rows := _given_a_secret_text(game) or _rows(game, filter(_drops_a_mark, game.changes)):
        game.warn(f"This shows readers words that were written in secret: {_listed(rows)}.")
    if rows := _changed_in_view(game):
        game.warn(f"In spite of /secret, readers see the change to {_listed(rows)}.")
    elif rows := _changed_during_a_secret_scene(game):
        game.warn(
            f"This scene is secret, but readers of “Everything” see the change to {_listed(rows)}, "
            "and any others like it. This warning comes once in each secret scene."
        )
        game.campaign.changed_in[AGREED] = game.campaign.revision  # saved only if the player goes ahead
    if _missed_a_secret_scene(game):
        where = "meanwhile" if game.campaign.has_guests else "in another tab"
        game.warn(f"A secret scene has ended {where}, so readers would see this.")


def _no_longer_secret(game: Game) -> list[Any]:
    """Apart from the rows that the player asked to reveal."""
    touched = _rows(game, filter(_may_end_secrecy, game.changes))
    secrecy = Secrecy(game)
    return [
        row
        for row in touched
        if row not in game.revealed and secrecy.was_secret(row) and not secrecy.is_secret(row)
    ]


def _may_end_secrecy(change: Change) -> bool:
    declared = DECLARATIONS[type(change.row)]
    columns = {"secret", *(key.attname for key in declared.parents)}
    return "secret" in declared.columns and any(change.before.get(column) for column in columns)


def _given_a_secret_text(game: Game) -> list[Any]:
    """An earlier version may date from before the row was revealed."""
    secrecy, found = Secrecy(game), []
    for change in game.changes:
        row, fields = change.row, change.after.keys() & set(change.row.TEXT_FIELDS)
        if (
            fields
            and _is_shown(change)
            and row not in game.added
            and not (secrecy.was_secret(row) or secrecy.is_secret(row))
        ):
            earlier = versions_of(row).filter(was_secret=True, field__in=fields)
            if any(change.after[field] == text for field, text in earlier.values_list("field", "text")):
                found.append(change)
    return _rows(game, found)


def _drops_a_mark(change: Change) -> bool:
    """Whether words that stood after /secret are now in the open, as when an earlier version comes back."""
    row = change.row
    for field in change.before.keys() & set(row.TEXT_FIELDS):
        public, secret = secret_text.split(change.before[field])
        if secret and secret not in public and secret in secret_text.public(change.after[field]):
            return DECLARATIONS[type(row)].is_open(row)
    return False


def _changed_in_view(game: Game) -> list[Any]:
    """/secret hides what a command adds, but not its change to something that readers already see."""
    return _visible(game, _rows(game, filter(_is_shown, game.meant_secret)))


def _changed_during_a_secret_scene(game: Game) -> list[Any]:
    """A secret scene hides its entries, but not what happens meanwhile to a sheet, a name or a track."""
    touched = {change.row: change.row for change in game.changes if _shows_beside_the_story(game, change)}
    if not touched or game.replaying:
        return []
    first = next((row for row in game.added if isinstance(row, Entry)), None)
    scene = first.scene if first else journal.open_scene(game.campaign)
    if not (scene and scene.secret) or game.campaign.changed_in.get(AGREED, -1) >= scene.revision:
        return []
    return _visible(game, list(touched.values())) if game.campaign.shares.exists() else []


def _shows_beside_the_story(game: Game, change: Change) -> bool:
    row, declared = change.row, DECLARATIONS[type(change.row)]
    if isinstance(row, Campaign):
        # The chaos that follows from a scene's end belongs to the next scene.
        return "chaos" in change.after and not game.changed(Scene, "ended")
    if change.before.get("secret"):  # the player is revealing it
        return False
    is_named = bool(declared.searched) and not isinstance(row, Entry | Scene | Adventure)
    return is_named and (row in game.added or _is_shown(change)) and declared.is_open(row)


def _visible(game: Game, rows: list[Any]) -> list[Any]:
    if not rows:
        return []
    readers = Visibility(game.campaign, Level.EVERYTHING)
    return [row for row in rows if readers.rows(type(row)).filter(pk=row.pk).exists()]


def _missed_a_secret_scene(game: Game) -> bool:
    """The player may believe that they are still writing in it."""
    over = Scene.objects.filter(Q(ended=True) | Q(deleted=True), campaign=game.campaign, secret=True)
    entries = (row for row in game.added if isinstance(row, Entry))
    return game.seen.missed(game.campaign, over) and not all(entry.is_secret for entry in entries)


def _is_shown(change: Change) -> bool:
    shown = DECLARATIONS[type(change.row)].shown_at(Depth.CURRENT)
    return bool(change.after.keys() & set(shown) - INCIDENTAL)


def _rows(game: Game, changes: Iterable[Change]) -> list[Any]:
    """Each row once, as it now stands, if it was there before the command and still is."""
    latest = {change.row: change.row for change in changes}
    return [row for row in latest.values() if not row.deleted and row not in game.added]


def _listed(rows: list[Any]) -> str:
    named = ", ".join(map(_name, rows[:NAMED]))
    return f"{named} and {len(rows) - NAMED} more" if len(rows) > NAMED else named


def _name(row: Any) -> str:
    if isinstance(row, Campaign):
        return "chaos"  # the only one of its shown columns that play changes
    (summary,) = DECLARATIONS[type(row)].summaries([row])
    words = Truncator(" ".join(plain((summary.title or summary.text)[:1000]).split())).chars(60)
    return f"{summary.label.lower()} “{words.rstrip('.')}”"
