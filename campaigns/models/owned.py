from collections.abc import Iterable
from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import models, transaction

from campaigns.accounts.models import User
from campaigns.text import MAX_NAME
from oracles.models.built_in import BuiltIn, BuiltInQuerySet


class Owned(BuiltIn):
    """Such as a generator: it belongs to no campaign, but to a player, or to the house if it has no owner."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", null=True, blank=True)
    name = models.CharField(max_length=MAX_NAME)

    class Meta:
        abstract = True
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def copy_for(self, owner: User | None, **changed: Any) -> Self:
        copied = self.as_draft() | {"name": f"{self.name[: MAX_NAME - 7]} (copy)"} | changed
        return type(self)._default_manager.create(owner=owner, **copied)

    @property
    def origin(self) -> str:
        return "Yours" if self.owner_id else "Built in" if self.is_built_in else "House"


OwnedT = TypeVar("OwnedT", bound=Owned)


class OwnedQuerySet(BuiltInQuerySet[OwnedT]):
    def visible_to(self, user: User | int | None) -> Self:
        return self.filter(models.Q(owner=None) | models.Q(owner=user))

    def get_or_add(self, draft: dict[str, Any], owner: User | None) -> OwnedT:
        """An equal row that the owner can use already, or else a new one of theirs."""
        return self._equal_to(draft, owner) or self.create(owner=owner, **draft)

    @transaction.atomic
    def add_missing(self, drafts: Iterable[dict[str, Any]], owner: User | None) -> list[OwnedT]:
        return [self.create(owner=owner, **draft) for draft in drafts if not self._equal_to(draft, owner)]

    def _equal_to(self, draft: dict[str, Any], owner: User | None) -> OwnedT | None:
        namesakes = self.visible_to(owner).filter(name=draft["name"])
        return next((each for each in namesakes if each.as_draft() == draft), None)
