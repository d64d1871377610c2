from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.skirmish.models import ReactionSet
from oracles.models import Table


class Import(models.Model):
    """A file on its way in: how far it has come, and what to take away again if it does not get there."""

    class State(models.TextChoices):
        READING = "reading", "Reading the file"
        PREVIEW = "preview"
        SAVING = "saving", "Importing"
        DONE = "done"
        FAILED = "failed"

    WORKING = (State.READING, State.SAVING)

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    key = models.UUIDField(default=uuid4, unique=True, editable=False)
    filename = models.CharField(max_length=255)
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    percent = models.PositiveSmallIntegerField(default=0)
    preview = models.JSONField(default=dict, blank=True)
    problem = models.TextField(blank=True)
    campaigns = models.ManyToManyField(Campaign, related_name="+", blank=True)
    tables = models.ManyToManyField(Table, related_name="+", blank=True)
    reaction_sets = models.ManyToManyField(ReactionSet, related_name="+", blank=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("import-status", args=[self.key])

    @property
    def upload(self) -> Path:
        """Where the file waits while its preview is open."""
        return folder() / f"{self.key}.upload"

    @property
    def lock(self) -> Path:
        """Locked by whichever process is working on it, for as long as that one lives."""
        return folder() / f"{self.key}.lock"

    def move(self, old: str, new: str, **values: object) -> bool:
        """False where it is no longer in the old state, as after a second click or a cancellation."""
        unmoved = Import.objects.filter(pk=self.pk, state=old)
        return bool(unmoved.update(state=new, percent=0, updated_at=timezone.now(), **values))


def folder() -> Path:
    return settings.DATA_DIR / "imports"
