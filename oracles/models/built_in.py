from django.db import models


class BuiltIn(models.Model):
    """A row that Lonefire may have shipped. An upgrade replaces it only while it still matches its hash."""

    key = models.SlugField(max_length=100, unique=True, null=True, editable=False)
    shipped_hash = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        abstract = True
