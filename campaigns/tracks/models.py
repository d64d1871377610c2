from django.db import models

from campaigns.links import unbracketed
from campaigns.models import Content, Element
from campaigns.scenes.models import Entry
from campaigns.text import MAX_NAME
from config.plurals import counted

PHASE = 5  # points
TICKS_IN_A_BOX = 4
BOXES = 10
MAX_LENGTH = 1000


class Track(Content):
    """Anything that counts towards an end: a thread's progress, a ranked track, a clock or a keyed scene."""

    class Kind(models.TextChoices):
        THREAD = "thread", "Thread track"
        RANKED = "ranked", "Ranked track"
        CLOCK = "clock"
        KEYED = "keyed", "Keyed scene"

    class Rank(models.TextChoices):
        TROUBLESOME = "troublesome"
        DANGEROUS = "dangerous"
        FORMIDABLE = "formidable"
        EXTREME = "extreme"
        EPIC = "epic"

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="A thread’s track goes by its thread.")
    notes = models.TextField(blank=True)
    progress = models.PositiveIntegerField(default=0, help_text="Points, ticks, segments or a count.")
    length = models.PositiveIntegerField(default=0, help_text="When it is full. A keyed scene may have 0.")
    closed = models.BooleanField(default=False, help_text="Finished or put aside, and so out of play.")
    secret = models.BooleanField(default=False)

    # A thread's track.
    thread = models.ForeignKey(Element, models.CASCADE, "tracks", null=True, blank=True)
    flashpoints = models.JSONField(default=list, blank=True, help_text="The phases that had one, from 1.")
    armoured = models.BooleanField(default=True, help_text="The thread cannot close until the track is full.")
    concluded = models.BooleanField(default=False, help_text="Its conclusion has been rolled.")
    exhausted = models.BooleanField(default=False, help_text="No more discovery checks in this scene.")

    # A ranked track, whose length is 40 ticks.
    rank = models.CharField(max_length=12, choices=Rank, blank=True)
    purpose = models.CharField(max_length=40, blank=True, help_text="What a game's moves know it as: Vow.")

    # A keyed scene.
    trigger = models.TextField(blank=True)
    event = models.TextField(blank=True)
    triggered = models.BooleanField(default=False, help_text="Ticked by the player.")
    recurring = models.BooleanField(default=False)
    counts_scenes = models.BooleanField(default=False, help_text="Every scene that ends adds one.")
    tally = models.PositiveIntegerField(null=True, blank=True, help_text="A second count, with no target.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return unbracketed(self.thread.name if self.thread else self.name)

    @property
    def is_secret(self) -> bool:
        return self.secret or bool(self.thread and self.thread.secret)

    @property
    def is_full(self) -> bool:
        return 0 < self.length <= self.progress

    @property
    def protects_thread(self) -> bool:
        return self.kind == self.Kind.THREAD and self.armoured and not self.is_full

    @property
    def phase(self) -> int:
        """The phase that the next point falls in, from 1."""
        return self.progress // PHASE + 1

    @property
    def owed_flashpoint(self) -> int | None:
        """The first phase that ended without one. A full track has none: its conclusion replaces them."""
        ended = range(1, self.phase) if self.kind == self.Kind.THREAD and not self.is_full else ()
        return next((phase for phase in ended if phase not in self.flashpoints), None)

    @property
    def awaits_conclusion(self) -> bool:
        return self.kind == self.Kind.THREAD and self.is_full and not self.concluded

    @property
    def is_due(self) -> bool:
        """Whether a keyed scene comes up when the next scene is set."""
        return self.kind == self.Kind.KEYED and (self.triggered or self.is_full)

    @property
    def fills_with_this_scene(self) -> bool:
        return self.counts_scenes and self.progress + 1 == self.length

    @property
    def boxes(self) -> int:
        """A ranked track's full boxes, which are its score."""
        return self.progress // TICKS_IN_A_BOX

    @property
    def standing(self) -> str:
        """Its progress in words: "3 of 6 segments"."""
        match self.kind:
            case self.Kind.THREAD:
                return f"{self.progress} of {self.length} points"
            case self.Kind.CLOCK:
                return f"{self.progress} of {self.length} segments"
            case self.Kind.RANKED:
                ticks = self.progress % TICKS_IN_A_BOX
                rest = f" and {counted(ticks, 'tick')}" if ticks else ""
                return f"{self.boxes} of {BOXES} boxes{rest}"
        return f"{self.progress} of {self.length}" if self.length else str(self.progress)

    @classmethod
    def in_play(cls, campaign: models.Model) -> models.QuerySet["Track"]:
        """Those that are not closed, nor on a thread that is closed or deleted."""
        on_open_thread = models.Q(thread=None) | models.Q(thread__closed=False, thread__deleted=False)
        return cls.of(campaign).filter(on_open_thread, closed=False).select_related("thread")

    @classmethod
    def out_of_play(cls, campaign: models.Model) -> models.QuerySet["Track"]:
        """Those that are closed, or on a thread that is. One whose thread is in the bin waits there."""
        over = cls.of(campaign).filter(models.Q(closed=True) | models.Q(thread__closed=True))
        return over.exclude(thread__deleted=True).select_related("thread")


class Trace(Content):
    """Links an entry to the track that wrote it, so that making the track secret can hide the entry."""

    track = models.ForeignKey(Track, models.CASCADE, "traces")
    entry = models.ForeignKey(Entry, models.CASCADE, "traces")

    def __str__(self) -> str:
        return str(self.track)
