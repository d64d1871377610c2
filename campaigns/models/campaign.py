from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.links import unbracketed
from campaigns.text import MAX_NAME
from oracles.rulesets import DEFAULT_RULESET

from .content import Editable
from .seat import FIRST_SEAT, Seat

STARTING_CHAOS = 5


class Campaign(Editable):
    class Mood(models.TextChoices):
        """Its colours and type, which static/css/moods.css defines."""

        FIRELIGHT = "firelight"
        FEN = "fen"
        FRONTIER = "frontier"
        STARFIELD = "starfield"
        VELVET = "velvet"
        CASEBOOK = "casebook"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "campaigns")
    title = models.CharField(max_length=MAX_NAME)
    setting = models.TextField(blank=True)
    mood = models.CharField(max_length=20, choices=Mood, default=Mood.FIRELIGHT.value)
    ruleset = models.CharField(max_length=40, default=DEFAULT_RULESET)
    overrides = models.JSONField(default=dict, blank=True, help_text="The ruleset's parts that were swapped.")
    chaos = models.PositiveSmallIntegerField(default=STARTING_CHAOS)
    state = models.JSONField(
        default=dict, blank=True, help_text="What rolls carry over, such as a surge count."
    )
    favourite_dice = models.JSONField(default=list, blank=True, help_text="Pairs of name and expression.")

    revision = models.BigIntegerField(default=0, help_text="Raised by every command.")
    changed_in = models.JSONField(
        default=dict,
        blank=True,
        help_text="For each of its fields and models, the last revision to change it.",
    )
    head = models.BigIntegerField(default=0, help_text="The revision of the step that undo takes back next.")
    last_position = models.BigIntegerField(default=0, help_text="No entry lies beyond it.")

    ready = models.BooleanField(default=True, help_text="False while an import is still writing it.")
    archived = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)

    # Who is at the keyboard, where that is not the owner. The access module sets it.
    guest: User | None = None

    def __str__(self) -> str:
        return unbracketed(self.title)

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("seats", None)

    def has_used(self, model: type[models.Model]) -> bool:
        """Whether it ever had such content. It takes no query, so a feature costs nothing until used."""
        return model._meta.model_name in self.changed_in

    def note_models_in_use(self) -> None:
        """For `has_used`, after rows were added other than through a `Game`. The caller saves."""
        for relation in self._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel):
                rows = relation.field.model._base_manager.filter(**{relation.field.name: self})
                if not self.has_used(rows.model) and rows.exists():
                    self.changed_in[rows.model._meta.model_name] = 0

    @property
    def order_rank(self) -> int:
        return 10 - self.chaos

    @property
    def player_id(self) -> int:
        """The user at the keyboard, whose own tables and templates are the ones on offer."""
        return self.guest.pk if self.guest else self.owner_id

    @property
    def player(self) -> User:
        return self.guest or self.owner

    @cached_property
    def seats(self) -> list[Seat]:
        """All who have played in it. Empty, at no query, if only its owner ever has."""
        if not self.has_used(Seat):
            return []
        return list(Seat.objects.filter(campaign=self).select_related("user"))

    @property
    def players(self) -> list[Seat]:
        """The seats of those who play in it now."""
        return [seat for seat in self.seats if seat.playing and seat.user_id]

    @property
    def has_guests(self) -> bool:
        return len(self.players) > 1

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.players if seat.user_id == user_id), None)

    def seat_numbered(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    @property
    def seat(self) -> Seat | None:
        """That of the user at the keyboard."""
        return self.seat_of(self.player_id)

    @property
    def seat_number(self) -> int:
        return self.seat.number if self.seat else FIRST_SEAT

    @property
    def has_several_authors(self) -> bool:
        return len(self.seats) > 1

    @property
    def is_archived(self) -> bool:
        """For the user at the keyboard."""
        return self.seat.archived if self.guest and self.seat else self.archived


class Step(models.Model):
    """What one command changed. Steps form a tree: undo goes to the parent, redo to the newest child."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "steps", db_index=False)
    key = models.UUIDField()
    revision = models.BigIntegerField()
    parent = models.BigIntegerField(null=True, help_text="Null for an undo or a redo, which is not undone.")
    seat = models.PositiveSmallIntegerField(default=FIRST_SEAT, help_text="Who played it.")
    label = models.CharField(max_length=100)
    changes = models.JSONField(encoder=DjangoJSONEncoder, help_text="Lists of model, id, before and after.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_step_per_key")]
        indexes = [models.Index(fields=["campaign", "revision"])]

    def __str__(self) -> str:
        return self.label
