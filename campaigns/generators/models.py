from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Any, ClassVar, Self

from django.db import models, transaction
from django.urls import reverse

from campaigns.models import Campaign, Content
from campaigns.models.owned import Owned, OwnedQuerySet
from oracles.rulesets import GENRES

MAX_PARTS_TEXT = 10_000


def genre_choices() -> dict[str, str]:
    """A function, so that a new genre needs no migration."""
    return GENRES


class GeneratorQuerySet(OwnedQuerySet["Generator"]):
    def pinned_in(self, campaign: Campaign) -> Self:
        if not campaign.has_used(GeneratorPin):
            return self.none()
        return self.filter(pk__in=GeneratorPin.of(campaign).values("generator"))

    def usable_in(self, campaign: Campaign) -> Self:
        """A pin lends a player's own generator to the campaign's other players."""
        return self.visible_to(campaign.player_id) | self.pinned_in(campaign)


class Generator(Owned):
    """A named set of rolls that makes one thing."""

    class Keep(models.TextChoices):
        """Each is a kind of element."""

        CHARACTER = "character"
        PLACE = "place"
        FOE = "foe"
        ITEM = "item"
        THREAD = "thread"
        FACTION = "faction"
        CLUE = "clue"

    SHIPPED_FIELDS = ("name", "description", "credit", "genre", "keep", "parts", "sources")
    # For things that name generators. Each is given the generator as stored, and surrounds its rename.
    AROUND_RENAME: ClassVar[list[Callable[["Generator"], AbstractContextManager[None]]]] = []

    description = models.CharField(max_length=300, blank=True)
    credit = models.CharField(max_length=500, blank=True)
    genre = models.CharField(max_length=20, choices=genre_choices, blank=True)
    keep = models.CharField(max_length=10, choices=Keep, blank=True)
    parts = models.TextField(max_length=MAX_PARTS_TEXT)
    sources = models.JSONField(
        default=dict, blank=True, help_text="For each library table that it names, the title of its item."
    )

    objects = GeneratorQuerySet.as_manager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        stored = Generator.objects.filter(pk=self.pk).exclude(name=self.name).first() if self.pk else None
        with transaction.atomic(), ExitStack() as followers:
            if stored:
                for follow in self.AROUND_RENAME:
                    followers.enter_context(follow(stored))
            super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("generator", args=[self.pk])


class GeneratorPin(Content):
    """A generator that is one tap in a campaign."""

    MOST = 50
    WATCHED = "generatorpin"  # its name in `Campaign.changed_in`

    generator = models.ForeignKey(Generator, models.CASCADE, "pins", editable=False)

    def __str__(self) -> str:
        return str(self.generator)
