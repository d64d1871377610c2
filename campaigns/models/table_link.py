from django.db import models

from oracles.models import Table

from .content import Content


class TableLink(Content):
    """What a table is to a campaign: bound to a role, pinned in play, or kept for this campaign alone."""

    table = models.ForeignKey(Table, models.CASCADE, "links")
    role = models.CharField(max_length=40, blank=True)
    pinned = models.BooleanField(default=False)
    exclusive = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.table)
