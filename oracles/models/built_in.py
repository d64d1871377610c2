from typing import Any

from django.db import models


class BuiltIn(models.Model):
    """A row that Lonefire may have shipped. An upgrade replaces it only while it still matches its hash."""

    key = models.SlugField(max_length=100, unique=True, null=True, blank=True, editable=False)
    shipped_hash = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        abstract = True

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        if self.is_built_in:
            raise models.ProtectedError(f"“{self}” is built in, and play depends on it.", {self})
        return super().delete(*args, **kwargs)

    @property
    def is_built_in(self) -> bool:
        return self.key is not None
