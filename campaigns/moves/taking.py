"""What each kind of effect is called, and what it does when its offer is taken."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import SheetField
from campaigns.moves.characters import Character, impact_draft, track_draft
from campaigns.moves.effects import Effect
from campaigns.moves.entries import Offer
from campaigns.scenes.commands.players import GainXp
from campaigns.scenes.rolling import roll_expression
from campaigns.sheets import changes
from campaigns.tracks.entries import record_standing
from campaigns.tracks.marking import mark, set_progress
from campaigns.tracks.models import TICKS_IN_A_BOX, Track
from config.plurals import counted


@dataclass
class Taking:
    game: Game
    character: Character
    track: Track | None


def take(taking: Taking, offer: Offer) -> None:
    if needs_track(offer) and taking.track is None:
        raise Refusal("That track is no longer in play. Choose another.")
    for effect in offer.effects:
        if effect.kind not in KINDS or abs(effect.amount) > 1000:
            raise Refusal("This Lonefire does not know what that offer does.")
        KINDS[effect.kind].apply(taking, effect)


def needs_track(offer: Offer) -> bool:
    return any(effect.kind in KINDS and KINDS[effect.kind].on_track for effect in offer.effects)


def starts_track(offer: Offer) -> bool:
    return any(effect.kind == "new-track" for effect in offer.effects)


def _field(taking: Taking, name: str) -> SheetField:
    field = taking.character.sheet.find(name)
    if field is None:
        raise Refusal(f"{taking.character.element} no longer has “{name}”. Change the sheet by hand.")
    return field


def _change_meter(taking: Taking, effect: Effect) -> None:
    field = _field(taking, effect.name)
    before = field.value
    words = changes.adjust(taking.game, field, effect.amount)
    if not words or (field.value != before + effect.amount and effect.amount < 0 and not field.overflow):
        rest = "" if effect.amount > 0 else " The rest must be paid in another way."
        taking.game.notice = f"{field} stops at {field.value}.{rest}".replace("-", "−")


def _mark_impact(taking: Taking, effect: Effect) -> None:
    sheet = taking.character.sheet
    if known := taking.character.known("impact", effect.name.lower()):  # a sheet made by hand may lack it
        changes.add_fields(taking.game, sheet, [impact_draft(known)])
    changes.set_value(taking.game, _field(taking, effect.name), effect.amount)


def mark_ticks(taking: Taking, effect: Effect) -> None:
    """An optional track joins the sheet with its first tick."""
    if known := taking.character.known("track", effect.name.lower()):
        changes.add_fields(taking.game, taking.character.sheet, [track_draft(known)])
    changes.adjust(taking.game, _field(taking, effect.name), effect.amount)


def _mark_progress(taking: Taking, effect: Effect) -> None:
    assert taking.track
    if taking.track.is_full:  # the offer's other effects still apply
        taking.game.notice = f"“{taking.track}” is already full."
    else:
        mark(taking.game, taking.track, effect.amount)


def _recommit(taking: Taking, effect: Effect) -> None:
    game, track = taking.game, taking.track
    assert track
    if effect.kind == "recommit":
        what, progress = "Recommitted", min(track.boxes, 1) * TICKS_IN_A_BOX
    else:
        lost = int(roll_expression(game, "2d10kl1", "The lower challenge die").outcome)
        what, progress = f"Recommitted, less {lost}", max(0, track.progress - lost * TICKS_IN_A_BOX)
    ranks = Track.Rank.values
    game.change(track, rank=ranks[min(ranks.index(track.rank) + 1, len(ranks) - 1)])
    set_progress(game, track, progress)
    record_standing(game, track, f"{what}, now {track.rank}")


def _close(taking: Taking, effect: Effect) -> None:
    assert taking.track
    record_standing(taking.game, taking.track, "Finished")
    taking.game.change(taking.track, closed=True)


def _fill_segments(taking: Taking, effect: Effect) -> None:
    clock = Track.in_play(taking.game.campaign).filter(kind=Track.Kind.CLOCK).order_by("revision").last()
    if clock is None:
        raise Refusal("No clock is in play. Start one first, such as “/clock 4: Tension”.")
    mark(taking.game, clock, effect.amount)


def _signed(effect: Effect) -> str:
    return f"{effect.amount:+} {effect.name}".replace("-", "−", effect.amount < 0)


class EffectKind(NamedTuple):
    label: Callable[[Effect], str]
    apply: Callable[[Taking, Effect], object]
    on_track: bool = False  # a ranked one


KINDS = {
    "meter": EffectKind(_signed, _change_meter),
    "set": EffectKind(
        lambda e: f"Set {e.name} to {e.amount}",
        lambda taking, e: changes.set_value(taking.game, _field(taking, e.name), e.amount),
    ),
    "impact": EffectKind(lambda e: f"{'Mark' if e.amount else 'Clear'} {e.name}", _mark_impact),
    "ticks": EffectKind(lambda e: f"+{counted(e.amount, 'tick')} of {e.name}", mark_ticks),
    "experience": EffectKind(
        lambda e: f"+{e.amount} XP",
        lambda taking, e: GainXp(element=taking.character.element.pk, amount=e.amount).apply(taking.game),
    ),
    "segments": EffectKind(lambda e: f"Fill {counted(e.amount, 'clock segment')}", _fill_segments),
    "progress": EffectKind(lambda e: "Mark progress" + " twice" * (e.amount == 2), _mark_progress, True),
    "harm": EffectKind(lambda e: f"Inflict {e.amount} harm", _mark_progress, True),
    "recommit": EffectKind(lambda e: "Recommit", _recommit, True),
    "recommit-by-dice": EffectKind(lambda e: "Recommit", _recommit, True),
    "finish": EffectKind(lambda e: "Finish", _close, True),
    "close": EffectKind(lambda e: "Clear", _close, True),
    # The dialog that chooses a track makes it, and there is nothing more to do.
    "new-track": EffectKind(lambda e: "New track", lambda taking, e: None, True),
}
