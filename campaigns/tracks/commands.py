"""Adding, editing and closing tracks, marking them and rolling on them."""

from typing import Annotated, Any

from pydantic import Field

from campaigns.core.choosing import find_element
from campaigns.core.commands import Command, Id, ShortText, Text, command
from campaigns.core.finder import Choice, Do
from campaigns.core.game import Game
from campaigns.core.merging import merged
from campaigns.core.refusals import Refusal
from campaigns.models import Element
from campaigns.scenes import kinds, rolling
from campaigns.scenes.commands.lists import add_element
from campaigns.scenes.commands.secrecy import add_hidden_if_in_secret
from campaigns.scenes.models import Entry
from campaigns.text import MAX_NAME
from campaigns.tracks import threads
from campaigns.tracks.entries import record_standing, write_entry
from campaigns.tracks.marking import mark, set_progress
from campaigns.tracks.models import BOXES, MAX_LENGTH, PHASE, TICKS_IN_A_BOX, Track
from oracles.engines.ironsworn import ProgressRoll
from oracles.folding import fold
from oracles.models import Oracle

Length = Annotated[int, Field(ge=0, le=MAX_LENGTH)]

USUAL_LENGTH: dict[str, int] = {Track.Kind.THREAD: 15, Track.Kind.CLOCK: 4, Track.Kind.KEYED: 0}
UNITS: dict[str, str] = {Track.Kind.THREAD: "points", Track.Kind.CLOCK: "segments", Track.Kind.KEYED: "times"}
# The fields that apply to each kind, besides its length, notes and secrecy.
OWN_FIELDS: dict[str, set[str]] = {
    Track.Kind.THREAD: {"armoured"},
    Track.Kind.RANKED: {"name", "rank"},
    Track.Kind.CLOCK: {"name"},
    Track.Kind.KEYED: {"name", "trigger", "event", "recurring", "counts_scenes", "tally"},
}


class TrackFields(Command):
    name: ShortText = ""
    notes: Text = ""
    secret: bool = False
    length: Length | None = None
    armoured: bool = False
    rank: Track.Rank = Track.Rank.DANGEROUS
    trigger: Text = ""
    event: Text = ""
    recurring: bool = False
    counts_scenes: bool = False
    tally: Length | None = None

    def values_for(self, kind: str) -> dict[str, Any]:
        values = self.model_dump(mode="json", include={"notes", "secret", *OWN_FIELDS[kind]})
        if values.get("name") == "":
            raise Refusal("The name is missing.")
        if kind == Track.Kind.RANKED:
            return {**values, "length": BOXES * TICKS_IN_A_BOX}
        length = USUAL_LENGTH[kind] if self.length is None else self.length
        if kind == Track.Kind.THREAD and length < PHASE:
            raise Refusal(f"A thread’s track needs {PHASE} points or more. The usual ones have 10, 15 or 20.")
        if kind == Track.Kind.CLOCK and not length:
            raise Refusal("A clock needs at least one segment.")
        return {**values, "length": length}


@command("add-track", "the new track")
class AddTrack(TrackFields):
    kind: Track.Kind
    armoured: bool = True
    known_as: Annotated[ShortText, Field(max_length=40)] = ""  # its purpose
    thread: Id | None = None  # or else the thread called `name`, which is made if it is new
    length_came_last: bool = False  # as in "Room 101"

    def apply(self, game: Game) -> None:
        track = Track(kind=self.kind.value, purpose=self.known_as, **self.values_for(self.kind))
        if self.kind == Track.Kind.THREAD:
            track.thread = self._thread(game)
        _check_can_be_in_play(game, track)
        add_hidden_if_in_secret(game, track)
        if self.kind == Track.Kind.KEYED:  # it gets no entry until it comes up
            game.notice = f"“{track}” is waiting under Tracks."
        else:
            _record_start(game, track)
        is_newly_named = track.thread is None or track.thread in game.added
        if self.length_came_last and track.kind in UNITS and is_newly_named:
            game.notice = f"“{track}” is full at {track.length} {UNITS[track.kind]}."
            other = Do(NumberIntoName.slug, track=track.pk, length=track.length)
            game.offers.append(Choice(f"Call it “{track} {track.length}” instead", other))

    def _thread(self, game: Game) -> Element:
        if self.thread:
            return game.get(Element, self.thread, kind=Element.Kind.THREAD)
        if not self.name:
            raise Refusal("Say which thread the track is for.")
        if known := find_element(game.campaign, self.name, [Element.Kind.THREAD]):
            return known
        thread = add_element(game, Element.Kind.THREAD, self.name)
        game.change(thread, secret=thread.secret or self.secret)
        return thread


def _record_start(game: Game, track: Track) -> None:
    noun = f"{track.purpose} track" if track.purpose else track.get_kind_display()
    record_standing(game, track, f"New {noun.lower()}")


@command("number-into-name", "the new name")
class NumberIntoName(Command):
    """The other reading of "Room 101": the number is part of the name, and the length is the usual one."""

    track: Id
    length: Length | None = None  # as the player saw it

    def apply(self, game: Game) -> None:
        track = game.get(Track, self.track)
        if track.progress or track.kind not in UNITS or self.length not in (None, track.length):
            raise Refusal(f"“{track}” has changed since. Tap its name to edit it.")
        named = track.thread or track
        if len(name := f"{named.name} {track.length}") > MAX_NAME:
            raise Refusal(f"A name can have {MAX_NAME} characters at most.")
        game.change(named, name=name)
        game.change(track, length=USUAL_LENGTH[track.kind])
        _check_can_be_in_play(game, track)
        game.change_all(Entry.of(game.campaign).filter(traces__track=track), deleted=True)
        if track.kind != Track.Kind.KEYED:
            _record_start(game, track)


@command("edit-track", "the edit")
class EditTrack(TrackFields):
    track: Id
    seen: str = ""
    progress: Length | None = None

    def apply(self, game: Game) -> None:
        track = game.get(Track, self.track)
        typed = track.progress if self.progress is None else self.progress
        values = merged(self.seen, track.form_values, **self.values_for(track.kind), progress=typed)
        progress = values.pop("progress")
        if 0 < values["length"] < progress:
            raise Refusal(f"It is full at {values['length']}, so it cannot stand at {progress}.")
        was_secret = track.secret
        game.edit(track, self.seen, **values)
        if track.secret and not was_secret:
            game.change_all(Entry.objects.filter(traces__track=track), secret=True)
        set_progress(game, track, progress)
        if not track.closed and game.changed(Track, "name"):
            _check_can_be_in_play(game, track)


@command("close-track", "putting the track aside")
class CloseTrack(Command):
    track: Id

    def apply(self, game: Game) -> None:
        track = game.get(Track, self.track)
        if not track.closed and track.kind != Track.Kind.KEYED:
            record_standing(game, track, "Finished" if track.is_full else "Put aside")
        game.change(track, closed=True)


@command("reopen-track", "taking the track up again")
class ReopenTrack(Command):
    track: Id

    def apply(self, game: Game) -> None:
        track = game.get(Track, self.track)
        _check_can_be_in_play(game, track)
        if track.closed and track.kind != Track.Kind.KEYED:
            record_standing(game, track, "Taken up again")
        game.change(track, closed=False)


@command("delete-track", "the deletion", quota_exempt=True)
class DeleteTrack(Command):
    track: Id

    def apply(self, game: Game) -> None:
        game.remove(game.get(Track, self.track))
        game.notice = "Deleted. Undo brings it back."


def _check_can_be_in_play(game: Game, track: Track) -> None:
    """Names are unique among the tracks in play, so that the typed line can find one."""
    if track.thread and (track.thread.closed or track.thread.deleted):
        raise Refusal(f"The thread “{track}” is closed. Reopen it first.")
    if any(fold(str(other)) == fold(str(track)) for other in Track.in_play(game.campaign) if other != track):
        raise Refusal(f"“{track}” already has a track in play.")


class TrackCommand(Command):
    track: Id

    def find(self, game: Game, kind: str = "") -> Track:
        track = Track.in_play(game.campaign).filter(pk=self.track).first()
        if track is None:
            raise Refusal("That track is no longer in play.")
        if kind and track.kind != kind:
            raise Refusal(f"That needs a {Track.Kind(kind).label.lower()}, and “{track}” is not one.")
        return track

    def find_unfinished_thread(self, game: Game) -> Track:
        track = self.find(game, Track.Kind.THREAD)
        if track.is_full:
            raise Refusal(f"“{track}” is already full.")
        return track


@command("mark-track", "the mark")
class MarkTrack(TrackCommand):
    by: Annotated[int, Field(ge=-MAX_LENGTH, le=MAX_LENGTH)] | None = None

    def apply(self, game: Game) -> None:
        mark(game, self.find(game), self.by)


@command("flashpoint", "the flashpoint")
class Flashpoint(TrackCommand):
    """A flashpoint that happened in the story, so no event is rolled for it."""

    def apply(self, game: Game) -> None:
        threads.advance(game, self.find_unfinished_thread(game), flashpoint=True)


@command("discover", "the discovery check")
class Discover(TrackCommand):
    odds: ShortText = ""
    question: Text = ""

    def apply(self, game: Game) -> None:
        track = self.find_unfinished_thread(game)
        threads.discover(game, track, self.odds, self.question or "Is anything discovered?")


@command("resolve-thread", "the roll")
class ResolveThread(TrackCommand):
    """Roll the conclusion or a forced flashpoint now, without waiting for the next scene."""

    def apply(self, game: Game) -> None:
        track = self.find(game, Track.Kind.THREAD)
        if track.awaits_conclusion:
            threads.conclude(game, track)
        elif track.owed_flashpoint:
            threads.force_flashpoints(game, track)
        elif track.concluded:
            raise Refusal(f"“{track}” has had its conclusion. Close the thread when the story allows.")
        else:
            raise Refusal(f"The conclusion comes when the track is full, and “{track}” has {track.standing}.")


@command("progress-roll", "the progress roll")
class RollProgress(TrackCommand):
    def apply(self, game: Game) -> None:
        track = self.find(game, Track.Kind.RANKED)
        oracle = Oracle(name="Progress roll", engine=ProgressRoll.slug)
        parts = rolling.roll_oracle(game, oracle, {"boxes": track.boxes})
        write_entry(game, track, kinds.ACTION, parts, text=track.name)


@command("trigger", "the trigger")
class TickTrigger(TrackCommand):
    met: bool = True

    def apply(self, game: Game) -> None:
        track = self.find(game, Track.Kind.KEYED)
        game.change(track, triggered=self.met)
        game.notice = f"“{track}” comes up in the next scene." if track.is_due else ""


@command("tally", "the tally")
class AddToTally(TrackCommand):
    """Add one to a keyed scene's second counter."""

    def apply(self, game: Game) -> None:
        track = self.find(game, Track.Kind.KEYED)
        game.change(track, tally=min((track.tally or 0) + 1, MAX_LENGTH))
