from typing import Self

from django.db import models
from django.urls import reverse

from campaigns.links import unbracketed
from campaigns.text import MAX_NAME

from .content import Content
from .seat import FIRST_SEAT


class Element(Content):
    """Anyone or anything in the story that has a name."""

    class Kind(models.TextChoices):
        THREAD = "thread"
        CHARACTER = "character"
        PLACE = "place"
        PLAYER = "player", "Player character"
        STORYLINE = "storyline"
        HOOK = "hook"
        FOE = "foe"
        ITEM = "item"
        FACTION = "faction"
        CLUE = "clue"
        FEATURE = "feature"

    class Finding(models.TextChoices):
        FOUND = "found"
        SOUGHT = "sought", "Not found yet"
        FALSE = "false", "Proved false"

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=MAX_NAME)
    aliases = models.JSONField(default=list, blank=True)
    status = models.CharField(
        max_length=MAX_NAME, blank=True, help_text="A player character's conditions too."
    )
    notes = models.TextField(blank=True)
    secret = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    weight = models.PositiveSmallIntegerField(
        default=0, help_text="Its entries on the list; 0 is off the list."
    )
    slot = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Its face on the Story Oracle.")
    finding = models.CharField(
        max_length=10, choices=Finding, default=Finding.FOUND.value, help_text="Only a clue's is read."
    )
    xp = models.IntegerField(default=0)
    played_by = models.PositiveSmallIntegerField(
        default=FIRST_SEAT, help_text="The seat of a player character's player."
    )
    holder_erased = models.BooleanField(
        default=False, help_text="All that named it was erased. Readers meet it once something else does."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return unbracketed(self.name)

    def get_absolute_url(self) -> str:
        return reverse("element", args=[self.campaign_id, self.pk])

    def sign(self, seat: int) -> None:
        if self.kind == self.Kind.PLAYER:
            self.played_by = seat

    @classmethod
    def in_story(cls, campaign: models.Model) -> models.QuerySet[Self]:
        """All but the foes, which only a fight knows by name."""
        return cls.of(campaign).exclude(kind=cls.Kind.FOE)

    @classmethod
    def party(cls, campaign: models.Model) -> models.QuerySet[Self]:
        """The player characters who have not retired."""
        return cls.of(campaign).filter(kind=cls.Kind.PLAYER, closed=False)

    @property
    def finding_word(self) -> str:
        return finding_word(self.kind, self.finding)

    @property
    def closed_word(self) -> str:
        return closed_word(self.kind)


def closed_word(kind: str) -> str:
    """A thread is closed, but a person is retired."""
    if kind == Element.Kind.FOE:
        return "from an earlier fight"
    if kind in (Element.Kind.ITEM, Element.Kind.FACTION):
        return "gone"
    return "retired" if kind in (Element.Kind.CHARACTER, Element.Kind.PLAYER) else "closed"


def finding_word(kind: str, finding: str) -> str:
    """The label of a clue's state. Empty for a found clue, and for any other kind of element."""
    is_notable = kind == Element.Kind.CLUE and finding != Element.Finding.FOUND
    return Element.Finding(finding).label.lower() if is_notable else ""


class Tie(Content):
    """How one element stands to another: Corin (source) "owes" (label) the baron (target)."""

    source = models.ForeignKey(Element, models.CASCADE, "ties_out")
    target = models.ForeignKey(Element, models.CASCADE, "ties_in")
    label = models.CharField(max_length=MAX_NAME)

    def __str__(self) -> str:
        return unbracketed(self.label)
