"""What holds for a game's sheets and moves after every command."""

from contextlib import suppress

from campaigns.core.choosing import name_key
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import unbracketed
from campaigns.models import Element, SheetField
from campaigns.moves import burning, entries
from campaigns.moves.characters import MOMENTUM, SHARED, joining
from campaigns.moves.rewards import experience_for, is_legacy
from campaigns.moves.taking import KINDS
from campaigns.scenes.commands.players import GainXp
from campaigns.scenes.commands.secrecy import hide
from campaigns.scenes.models import Entry
from campaigns.tracks.models import Track


def share_meters(game: Game) -> None:
    """The party has one supply. Whoever joins or returns gets the others' value, and a change goes to all."""
    changed = [each for each in game.changed(SheetField) if each.key.startswith(SHARED)]
    arrived = [each for each in changed if each in game.added]
    if back := [each for each in joining(game) if each not in game.added]:
        arrived += SheetField.of(game.campaign).filter(element__in=back, key__startswith=SHARED)
    for field in arrived:
        copies = _copies(game, field)
        if field in copies:
            known = next((each for each in copies if each not in arrived), copies[0])
            _copy(game, known, copies[copies.index(field)], secret=known.secret or field.secret)
    for field in game.changed(SheetField, "value", "text", "secret"):
        if field in changed and field not in arrived and field in (copies := _copies(game, field)):
            for each in copies:
                _copy(game, field, each, secret=field.secret)
            if field in game.revealed:
                game.revealed += copies


def _copies(game: Game, field: SheetField) -> list[SheetField]:
    party = SheetField.of(game.campaign).filter(
        key=field.key, element__kind=Element.Kind.PLAYER, element__closed=False, element__deleted=False
    )
    return list(party.select_related("element").order_by("pk"))


def _copy(game: Game, source: SheetField, field: SheetField, *, secret: bool) -> None:
    game.change(field, value=field.within_bounds(source.value), text=source.text, secret=secret)


def earn_experience(game: Game) -> None:
    """A legacy track pays as its boxes fill, and takes that back when ticks are rubbed out."""
    for change in list(game.changes):
        field = change.row
        if isinstance(field, SheetField) and is_legacy(field.key) and "value" in change.before:
            player = game.get(Element, field.element_id)
            earned = experience_for(change.after["value"]) - experience_for(change.before["value"])
            if player.kind == Element.Kind.PLAYER and (amount := max(-player.xp, min(earned, 1000))):
                is_secret = field.secret or any(row.secret for row in game.added if isinstance(row, Entry))
                earlier = len(game.added)
                GainXp(element=player.pk, amount=amount).apply(game)
                if is_secret:
                    hide(game, game.added[earlier:])


def follow_renames(game: Game) -> None:
    """An entry's offers know fields and tracks by name, so those of the recent moves take a new one."""
    renames = [
        each for each in game.changes if isinstance(each.row, SheetField | Track) and "name" in each.before
    ]
    for made in entries.recent(game.campaign) if renames else ():
        for change in renames:
            row, old = change.row, unbracketed(change.before["name"])
            if isinstance(row, Track) and made.state.track == old:
                made.state.track = str(row)
                made.state.value = str(row) if made.state.value == old else made.state.value
            elif isinstance(row, SheetField) and made.mover in (None, row.element):
                _rename_field(made.state, old, str(row))
        if made.state != entries.MoveEntry.of(made.entry, made.parts).state:
            made.save(game)


def _rename_field(state: entries.State, old: str, new: str) -> None:
    state.value = new if state.value == old else state.value
    for offer in state.offers:
        for index, effect in enumerate(offer.effects):
            if effect.name == old and effect.kind in KINDS:
                offer.effects[index], label = effect._replace(name=new), KINDS[effect.kind].label
                offer.label = offer.label.replace(label(effect), label(offer.effects[index]))


def offer_burning(game: Game) -> None:
    """Entries are cached, so the offer is written into the entry, and taken out when it no longer holds."""
    moved = any(entry.kind == entries.MOVE for entry in game.changed(Entry, "facts", "deleted"))
    changed = any(MOMENTUM in (field.key, name_key(field.name)) for field in game.changed(SheetField))
    # A merge or the bin may take away whoever moved.
    mover_changed = game.changed(Element, "deleted") and game.rules.packages
    if not (moved or changed or mover_changed):
        return
    recent = entries.recent(game.campaign)
    for made in recent:
        label = ""
        if made is burning.last_rolled(recent, made.entry.author):
            with suppress(Refusal):
                label = burning.burn_of(made).label
        if label != made.state.burn:
            made.state.burn = label
            made.save(game)
