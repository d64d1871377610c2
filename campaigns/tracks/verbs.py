"""The tracks' verbs of the typed line. A name may be cut short, or left out where only one track fits."""

import re
from difflib import get_close_matches
from typing import Any

from campaigns.core.choosing import choose, find_element
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.models import Element
from campaigns.scenes import questions
from campaigns.scenes.line import verb
from campaigns.tracks import commands, threads
from campaigns.tracks.commands import AddTrack
from campaigns.tracks.models import MAX_LENGTH, Track
from oracles.folding import fold

THREAD, RANKED, KEYED = Track.Kind.THREAD, Track.Kind.RANKED, Track.Kind.KEYED
_NUMBER = "[-+−]?[0-9]+"


def _tracks(rules: Rules, *kinds: str) -> list[Track]:
    return list(Track.in_play(rules.campaign).filter(kind__in=kinds or Track.Kind.values))


def _for(*kinds: str) -> dict[str, Any]:
    """Completion for a verb that acts on a track: offered once there is one, and with their names."""
    return {
        "offered": lambda rules: bool(_tracks(rules, *kinds)),
        "arguments": lambda rules: [str(track) for track in _tracks(rules, *kinds)],
    }


def find_track(rules: Rules, name: str, *kinds: str) -> Track:
    tracks = _tracks(rules, *kinds)
    if not tracks:
        raise Refusal("No track of that kind is in play. Start one with /track, /clock or /keyed.")
    return choose(tracks, name, "one", f"No track in play is called “{name[:60]}”.")


def _value_and_name(text: str, value: str = _NUMBER) -> tuple[str | None, str]:
    """Reads "6: The tide" and "The tide 6" alike."""
    for pattern in (rf"(?P<value>{value})\s*(?::|$)(?P<name>.*)", rf"(?P<name>.*\S)\s(?P<value>{value})"):
        if typed := re.fullmatch(pattern, text, re.IGNORECASE):
            return typed["value"].lower().replace("−", "-"), typed["name"].strip().removesuffix(":")
    return None, text


def _new_track(kind: str, typed: str, length: str | None, name: str, **values: Any) -> Command:
    """A number after the name is the length, though it may have been meant as part of the name."""
    is_last = bool(length and name) and typed.endswith(f" {length}") and typed.startswith(name)
    if is_last and (len(str(length)) > 9 or int(str(length)) > MAX_LENGTH):
        raise Refusal(
            f"The length must be {MAX_LENGTH} or less. If that number is part of the name, put a length "
            f"first, as in “10: {typed[:60]}”."
        )
    return AddTrack(kind=kind, name=name, length=length, length_came_last=is_last, **values)


@verb("clock", "6: name", "Start a clock of so many segments")
def clock(rules: Rules, rest: str) -> Command:
    return _new_track(Track.Kind.CLOCK, rest, *_value_and_name(rest))


@verb(
    "track",
    "15|dangerous: name",
    "Start a thread’s progress track, or a ranked one",
    arguments=lambda rules: [f"{size}: " for size in (10, 15, 20, *Track.Rank.values)],
)
def track(rules: Rules, rest: str) -> Command:
    if find_element(rules.campaign, rest, [Element.Kind.THREAD]):  # its name may end in a number
        return AddTrack(kind=THREAD, name=rest)
    size, name = _value_and_name(rest, "|".join([_NUMBER, *Track.Rank.values]))
    if size in Track.Rank.values:
        return AddTrack(kind=RANKED, name=name, rank=size)
    word, colon, _ = rest.partition(":")
    if colon and not size and (near := get_close_matches(word.lower(), Track.Rank.values, cutoff=0.8)):
        raise Refusal(f"“{word}” is not a rank. Did you mean “{near[0]}”?")
    return _new_track(THREAD, rest, size, name)


@verb("keyed", "3: name => event", "Key a scene to a count, or to a trigger that you tick")
def keyed(rules: Rules, rest: str) -> Command:
    heading, event = re.split("=>|⇒|\n|$", rest, maxsplit=1)
    return _new_track(KEYED, heading.strip(), *_value_and_name(heading.strip()), event=event)


@verb("mark", "name +1", "Mark progress, fill a segment or count one", rolls=True, **_for())
def mark(rules: Rules, rest: str) -> Command:
    is_whole_name = any(fold(str(each)) == fold(rest) for each in _tracks(rules))
    by, name = (None, rest) if is_whole_name else _value_and_name(rest)
    return commands.MarkTrack(track=find_track(rules, name).pk, by=by)


@verb("flashpoint", "thread", "Mark a dramatic turn in a thread", rolls=True, **_for(THREAD))
def flashpoint(rules: Rules, rest: str) -> Command:
    return commands.Flashpoint(track=find_track(rules, rest, THREAD).pk)


@verb("discover", "odds: thread", "Make a discovery check", rolls=True, **_for(THREAD))
def discover(rules: Rules, rest: str) -> Command:
    # With no thread named, the odds need no colon.
    asked = questions.read(rules, threads.discovery_oracle(rules), rest if ":" in rest else f"{rest}:")
    name = asked.question if asked.given else rest
    return commands.Discover(track=find_track(rules, name, THREAD).pk, odds=asked.given.get("odds", ""))


@verb(
    "resolve",
    "name",
    "Make a progress roll, or roll a thread’s conclusion",
    rolls=True,
    **_for(THREAD, RANKED),
)
def resolve(rules: Rules, rest: str) -> Command:
    found = find_track(rules, rest, THREAD, RANKED)
    roll = commands.ResolveThread if found.kind == THREAD else commands.RollProgress
    return roll(track=found.pk)


@verb("trigger", "name", "Have a keyed scene come up next", **_for(KEYED))
def trigger(rules: Rules, rest: str) -> Command:
    return commands.TickTrigger(track=find_track(rules, rest, KEYED).pk)
