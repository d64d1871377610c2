"""Generates a long campaign from real rolls and stock phrases, with an exact number of entries."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count, islice
from random import Random
from typing import Any

from django.utils import timezone

from campaigns.demo.batched_game import BatchedGame
from campaigns.demo.phrases import Phrases
from campaigns.links import NameLink
from campaigns.models import STARTING_CHAOS, Campaign, Element
from campaigns.scenes import journal, kinds, procedures, rolling
from campaigns.scenes.models import Adventure, Entry, Mention, Scene
from campaigns.scenes.names import mention_key
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from oracles.engines import RandomDice, ScriptedDice
from oracles.models import Oracle

BATCH = 1000
SCENES_IN_AN_ADVENTURE = 25
# How many of each kind are in play at once.
CAST = {"thread": 5, "character": 8, "place": 4}
# Of every hundred entries within a scene.
WEIGHTS = {kinds.NARRATION: 58, kinds.QUESTION: 33, kinds.ACTION: 6.8, kinds.ROLL: 2, kinds.EVENT: 0.2}
ODDS = ("very-unlikely", "unlikely", "unlikely", "50-50", "50-50", "50-50", "likely", "likely", "very-likely")
# The average over the whole campaign, and the time between two entries of a scene.
TIME_PER_ENTRY, TIME_WITHIN_SCENE = timedelta(minutes=20), timedelta(seconds=50)


def add_entries(campaign: Campaign, entries: int) -> None:
    """Add that many entries to a hidden campaign that is in mid-scene."""
    generator = EntryGenerator(campaign, entries)
    Entry.of(campaign).update(created_at=generator.time)
    campaign.created_at = generator.time
    for written, _ in enumerate(islice(generator.entries(), entries), start=1):
        if written % BATCH == 0:
            generator.game.flush()
    generator.game.flush()
    # The new entries have no undo steps, so the earlier steps can no longer be undone.
    campaign.steps.all().delete()
    campaign.head = 0
    campaign.note_models_in_use()
    campaign.save()


class EntryGenerator:
    def __init__(self, campaign: Campaign, entries: int) -> None:
        self.left = entries
        self.random = Random(entries)
        self.dice = RandomDice(entries + 1)
        self.game = BatchedGame(campaign, self.dice)
        self.answers: dict[tuple[Any, ...], list[Part]] = {}
        self.known = {element.name: element for element in Element.of(campaign)}
        self.cast = {kind: [each for each in self.known.values() if each.kind == kind] for kind in CAST}
        self.phrases = Phrases(self.random, self.cast)
        self.scene = journal.open_scene(campaign)
        self.time = self._scene_start_time()

    def entries(self) -> Iterator[Entry]:
        """Endless. After each entry, the campaign is in a playable state."""
        assert self.scene
        adventure = self.scene.adventure
        for number in count(self.scene.number + 1):
            length = self.random.randint(15, 60)
            # The last scene runs on, so that the campaign is left in the middle of one.
            for _ in range(length if self.left > length + 10 else self.left):
                yield self._random_entry()
            yield from self._change_lists()
            yield self._end_scene()
            self.time = self._scene_start_time()
            if is_first := number % SCENES_IN_AN_ADVENTURE == 5:
                adventure = self.game.add(Adventure(title=self.phrases["adventure"]))
                self.game.campaign.chaos = STARTING_CHAOS
                yield self._write(kinds.ADVENTURE, adventure=adventure)
            yield self._start_scene(Scene(adventure=adventure, number=number), is_first)

    def _random_entry(self) -> Entry:
        game, phrases, luck = self.game, self.phrases, self.random.random()
        match self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]:
            case kinds.NARRATION:
                text = phrases.prose()
                return self._write(kinds.NARRATION, text=text, secret=luck < 0.02, pinned=luck > 0.996)
            case kinds.QUESTION:
                odds = self.random.choice(ODDS)
                parts = self._ask(game.rules.oracle, 100, odds=odds, chaos=game.campaign.chaos)
                meaning = phrases["event" if parts[1:] else parts[0].tone] if luck < 0.65 else ""
                return self._write(kinds.QUESTION, parts, text=phrases["question"], interpretation=meaning)
            case kinds.ACTION:
                return self._write(kinds.ACTION, self._ask(game.rules.action, 6), text=phrases["attempt"])
            case kinds.ROLL:
                parts = [part for role in rolling.MEANING for part in rolling.roll_role(game, role)]
                return self._write(kinds.ROLL, parts, interpretation=phrases["sentence"])
        return self._write(kinds.EVENT, rolling.roll_event(game), interpretation=phrases["event"])

    def _ask(self, oracle: Oracle, sides: int, **given: Any) -> list[Part]:
        """Answers are cached by face and odds, except those that bring a random event."""
        face = self.dice.roll(sides)
        key = (oracle.key, face, *given.values())
        if key in self.answers:
            return self.answers[key]
        self.game.dice = ScriptedDice([face], rest=self.dice)
        parts = rolling.roll_oracle(self.game, oracle, given)
        if len(parts) == 1:
            self.answers[key] = parts
        return parts

    def _start_scene(self, scene: Scene, is_first: bool) -> Entry:
        scene.title, scene.chaos_start = self.phrases["scene"], self.game.campaign.chaos
        parts = [] if is_first else procedures.scene_check(self.game, scene)
        if scene.outcome == Scene.Outcome.ALTERED:
            parts += rolling.roll_role(self.game, "scene-adjustment")
        scene.title = scene.title or self.phrases["scene"]
        self.scene = self.game.add(scene)
        return self._write(kinds.SCENE, parts)

    def _end_scene(self) -> Entry:
        assert self.scene
        campaign = self.game.campaign
        # High chaos tends to fall, and low chaos to rise.
        change = self.random.choices((-1, 0, 1), weights=(campaign.chaos, 6, 9 - campaign.chaos))[0]
        moved = procedures.move_chaos(self.game, change)
        self.game.change(self.scene, ended=True, chaos_end=campaign.chaos, summary=self.phrases["summary"])
        entry = self._write(kinds.SCENE_END, [moved])
        self.scene = None
        return entry

    def _change_lists(self) -> Iterator[Entry]:
        """Now and then, add or reopen an element, and close another if its list is full."""
        kind = self.random.choice(list(CAST))
        cast, name = self.cast[kind], self.phrases.name(kind)
        if self.known.get(name) in cast or (len(cast) == CAST[kind] and self.random.random() < 0.85):
            return
        if len(cast) == CAST[kind]:
            leaving = cast.pop(self.random.randrange(len(cast)))
            if kind != Element.Kind.PLACE:
                self.game.change(leaving, closed=True, weight=0)
                yield self._record(f"{kind.title()} closed", "closed", leaving)
        is_new = name not in self.known
        if is_new:
            self.known[name] = self.game.add(Element(kind=kind, name=name))
        cast.append(element := self.known[name])
        if kind != Element.Kind.PLACE:
            self.game.change(element, closed=False, weight=self.random.randint(1, 2))
            what = (f"New {kind}", "opened") if is_new else (f"{kind.title()} reopened", "reopened")
            yield self._record(*what, element)

    def _record(self, wording: str, outcome: str, element: Element) -> Entry:
        return self._write(kinds.RECORD, [Part(Role.RECORD, wording, outcome=outcome, element=element)])

    def _write(self, kind: str, parts: Sequence[Part] = (), **fields: Any) -> Entry:
        self.left -= 1
        self.time += TIME_WITHIN_SCENE
        self.game.campaign.revision += 1
        entry = write(self.game, kind, parts, scene=self.scene, created_at=self.time, **fields)
        for element in self.phrases.take_named():
            self.game.add(
                Mention(entry=entry, element=element, key=mention_key(NameLink("", element.name, "")))
            )
        return entry

    def _scene_start_time(self) -> datetime:
        return timezone.now() - self.left * TIME_PER_ENTRY
