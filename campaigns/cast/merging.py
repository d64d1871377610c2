"""Two elements that turn out to be one, which keeps all that either had."""

from collections.abc import Iterable

from campaigns.core import secret_text
from campaigns.core.content import content_declarations
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import link_name
from campaigns.models import Element
from campaigns.scenes.commands.players import MAX_XP
from campaigns.scenes.names import all_names
from campaigns.text import MAX_NAME, MAX_TEXT, one_line
from oracles.folding import fold

MAX_ALIASES = 20


def other_names(name: str, others: Iterable[str]) -> list[str]:
    distinct: dict[str, str] = {}
    # Readers never get this list, so a /secret in it has nothing to hide.
    for other in filter(None, (one_line(secret_text.unmarked(each)[0]) for each in others)):
        distinct.setdefault(fold(other), other)
    distinct.pop(fold(link_name(name)), None)
    if len(distinct) > MAX_ALIASES:
        raise Refusal(f"That makes {len(distinct)} other names, and the limit is {MAX_ALIASES}.")
    if any(len(other) > MAX_NAME for other in distinct.values()):
        raise Refusal(f"One of the other names is too long: the limit is {MAX_NAME} characters.")
    return list(distinct.values())


def merge(game: Game, kept: Element, other: Element) -> None:
    """`other` goes to the bin. It may be there already."""
    if other.kind == Element.Kind.PLAYER != kept.kind and not other.deleted:
        kept, other = other, kept
    elif kept.kind == Element.Kind.FOE != other.kind:
        kept, other = other, kept  # or the name would leave the cast
    if fold(other.name) == fold(kept.name):
        game.notice = f"The two called “{kept}” are now one."
    else:
        game.notice = f"“{other}” is now another name of “{kept}”."
    if other.secret and not kept.secret:
        game.notify("One was secret, so the result is.")
    game.change(kept, xp=min(kept.xp + other.xp, MAX_XP))
    if other.xp:
        game.notify(f"Their XP is added up: {kept.xp} in all.")
    _join_details(game, kept, other)
    for declared in content_declarations():
        declared.merge(game, kept, other)
    game.change(other, deleted=True, weight=0, slot=None, xp=0)


def _join_details(game: Game, kept: Element, other: Element) -> None:
    has_other_status = kept.status and other.status not in ("", kept.status)
    more = [other.notes, f"As {other.name}: {other.status}" if has_other_status else ""]
    notes = secret_text.joined(kept.notes, *(text for text in more if text not in kept.notes))
    if len(notes) > MAX_TEXT:
        raise Refusal(f"Their notes together would be too long: the limit is {MAX_TEXT:,} characters.")
    game.change(
        kept,
        aliases=other_names(kept.name, [*kept.aliases, *all_names(other)]),
        notes=notes,
        status=kept.status or other.status,
        secret=kept.secret or other.secret,
    )
    if kept.kind == other.kind:
        # No more than the two had between them, so that a full list stays within bounds.
        weight, slot = (0, None) if other.deleted else (other.weight, other.slot)
        closed = kept.closed and (other.closed or other.deleted)
        game.change(kept, weight=max(kept.weight, weight), closed=closed, slot=kept.slot or slot)
