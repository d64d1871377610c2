from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

# The seat of whoever began the campaign. A campaign that has had no other player stores no seats at all.
FIRST_SEAT = 0
MAX_PLAYERS = 12
# Including those who have left.
MAX_SEATS = 500
HERE_FOR = timedelta(seconds=25)


class Seat(models.Model):
    """One player's membership of a campaign. It is kept when they leave or their account is deleted.

    Entries, steps and player characters refer to it by `number`, which means the same in an exported file.
    """

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, "+", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "seats", null=True, blank=True)
    playing = models.BooleanField(default=True, help_text="False once they have left.")
    last_username = models.CharField(max_length=150, blank=True, help_text="For when there is no account.")
    last_display_name = models.CharField(max_length=60, blank=True)

    archived = models.BooleanField(default=False, help_text="A guest's own. The owner's is on the campaign.")
    seen_at = models.DateTimeField(null=True, blank=True, help_text="When they last had the journal open.")
    seen_position = models.BigIntegerField(default=0, help_text="Where the journal ended then.")
    played_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        """Their name among the players. Readers get only `public_name`."""
        return self.display_name or self.username or self.public_name

    @property
    def public_name(self) -> str:
        """A username may be an email address, which readers should not get."""
        return self.display_name or self.username.partition("@")[0] or f"Player {self.number + 1}"

    @property
    def has_played(self) -> bool:
        """Here, or before the campaign was imported."""
        return bool(self.played_at or self.last_username)

    @property
    def is_here(self) -> bool:
        return self.seen_at is not None and timezone.now() - self.seen_at < HERE_FOR

    @property
    def username(self) -> str:
        return self.user.username if self.user else self.last_username

    @property
    def display_name(self) -> str:
        return self.user.display_name if self.user else self.last_display_name
