"""Letting days pass, and setting the day on which something falls due."""

from campaigns.core.commands import Command, Id, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.days import counting, passing
from campaigns.days.dates import distance
from campaigns.days.models import Calendar, Day, Deadline, Journey
from campaigns.scenes.kinds import DAY, ROLL
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from campaigns.tracks.commands import TrackCommand
from campaigns.tracks.models import Track
from config.plurals import counted

DATED_KINDS = (Track.Kind.CLOCK, Track.Kind.KEYED)


class FromToday(Command):
    # Today as the player saw it, or 0 before the count, so that two players' taps pass one day.
    from_day: Id | None = None

    def today(self, game: Game) -> int | None:
        today = Day.today(game.campaign)
        if self.from_day not in (None, today or 0):
            state = f"It is day {today} by now" if today else "Days are no longer counted"
            raise Refusal(f"{state}. Have a look, then try again.")
        return today


@command("pass-days", "the change of day")
class PassDays(FromToday):
    """With no `day`, the next one begins, or else the first."""

    day: ShortText = ""  # "+3", "-1", "+1d6", "12", a date or a weekday
    text: Text = ""

    def apply(self, game: Game) -> None:
        counted = self.today(game)
        today = counted or 1
        day, rolled = counting.read_day(game, self.day or ("+1" if counted else "1"), today)
        if day == counted and not rolled:
            raise Refusal(f"It is day {day} already.")
        if not counted:
            today = today if self.day.startswith("+") else day  # "/day 12" begins the count there
            counting.date_open_scene(game, today)
        if skipped := distance(day - today):
            rolled.append(Part(Role.RECORD, text=skipped))
        if day > today:
            passing.pass_to(game, today, day, rolled, self.text)
        else:
            counting.write_day(game, day, rolled, self.text)


@command("stop-days", "the end of the count")
class StopDays(Command):
    def apply(self, game: Game) -> None:
        if not Day.today(game.campaign):
            raise Refusal("This campaign does not count days.")
        game.change_all(Journey.of(game.campaign).filter(ended=False), ended=True)
        game.add(Day(entry=write(game, DAY, [Part(Role.RECORD, text="Days are no longer counted.")])))


@command("set-deadline", "the due date")
class SetDeadline(TrackCommand):
    """With no `day`, the track no longer has one."""

    day: ShortText = ""

    def apply(self, game: Game) -> None:
        track = self.find(game)
        if track.kind not in DATED_KINDS:
            raise Refusal(f"Only a clock or a keyed scene can fall due, and “{track}” is neither.")
        game.change_all(Deadline.of(game.campaign).filter(track=track), deleted=True)
        if not self.day:
            game.notice = f"“{track}” has no due date."
            return
        today = counting.begin(game)
        day, rolled = counting.read_day(game, self.day, today)
        if rolled:
            day = counting.checked(today + 1) if day == today else day
            # Readers never get a due date.
            write(game, ROLL, rolled, text=f"Days until “{track}” falls due", secret=True)
        if day <= today:
            raise Refusal(f"That is day {day}, and today is day {today}. Choose a day that is still to come.")
        game.add(Deadline(track=track, day=day))
        date = Calendar.dates_of(game.campaign).full(day)
        game.notice = f"“{track}” falls due in {counted(day - today, 'day')}: {date}."
