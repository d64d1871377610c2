"""Journeys, which are played one day at a time."""

from collections.abc import Sequence

from campaigns.core.commands import Command, ShortText, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.days import counting, passing
from campaigns.days.commands.passing import FromToday
from campaigns.days.models import MAX_JOURNEY, Day, Journey
from campaigns.maps import party
from campaigns.scenes import kinds
from campaigns.scenes.commands.secrecy import add_hidden_if_in_secret, hide
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write

MAX_AT_ONCE = 30  # days


@command("start-journey", "the journey’s start")
class StartJourney(Command):
    """Its first day is played at once."""

    length: ShortText = "1"  # days, or dice for them
    name: ShortText = ""  # of a place, which may be new

    def apply(self, game: Game) -> None:
        if Journey.under_way(game.campaign):
            raise Refusal("A journey is under way. Travel on with /journey, or end it with “/journey stop”.")
        length, rolled = counting.read_amount(game, self.length)
        length = max(length, 1) if rolled else length
        if not 1 <= length <= MAX_JOURNEY:
            raise Refusal(f"A journey takes from 1 to {MAX_JOURNEY} days. To skip more, use /day.")
        place = party.find_or_add(game, self.name) if self.name else None
        if place and place == party.place_of(game.campaign):
            raise Refusal(f"You are at “{place}” already.")
        if not (today := Day.today(game.campaign)):
            counting.date_open_scene(game, today := 1)
        journey = add_hidden_if_in_secret(game, Journey(destination=place, length=length))
        journey.travelled = 0
        _travel(game, journey, today, rolled)


@command("travel-on", "the day’s travel")
class TravelOn(FromToday):
    """One day, or all that are left. That stops early on a day when something falls due."""

    all_the_way: bool = False

    def apply(self, game: Game) -> None:
        today, journey = self.today(game) or 1, _under_way(game)
        for passed in range(MAX_AT_ONCE if self.all_the_way else 1):
            if _travel(game, journey, today + passed) or journey.ended:
                break


@command("stop-journey", "the journey’s end")
class StopJourney(Command):
    def apply(self, game: Game) -> None:
        journey = _under_way(game)
        game.change(journey, ended=True)
        detail = f"after {journey.travelled} of {journey.length} days"
        write(
            game,
            kinds.RECORD,
            [Part(Role.RECORD, "Journey broken off", detail=detail)],
            secret=journey.secret,
        )


def _under_way(game: Game) -> Journey:
    if journey := Journey.under_way(game.campaign):
        return journey
    raise Refusal("No journey is under way. Start one with its days and its goal: “/journey 3 The mill”.")


def _travel(game: Game, journey: Journey, today: int, rolled: Sequence[Part] = ()) -> bool:
    """Returns whether something fell due."""
    journey.travelled = min(journey.travelled + 1, journey.length)
    place, stage = journey.place, f"day {journey.travelled} of {journey.length}"
    leg = Part(Role.RECORD, "Journey to" if place else "Journey", detail=stage, element=place)
    fell_due = passing.pass_to(game, today, today + 1, [leg, *rolled], journey=journey)
    if journey.travelled == journey.length:
        game.change(journey, ended=True)
        if place and place != party.place_of(game.campaign):
            arrival = party.go(game, place)
            hide(game, [arrival] if journey.secret else [])
    return fell_due
