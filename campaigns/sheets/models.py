from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.core.rules import Rules, named_by
from campaigns.models.owned import Owned, OwnedQuerySet
from campaigns.sheets.drafts import DraftField


class TemplateQuerySet(OwnedQuerySet["SheetTemplate"]):
    def visible_to(self, user: User | int | None) -> "TemplateQuerySet":
        return super().visible_to(user).exclude(package__ready=False)

    def offered_in(self, rules: Rules) -> "TemplateQuerySet":
        """The player's and the house's; and the campaign's, which may be its owner's own."""
        chosen = self.visible_to(rules.campaign.owner_id).filter(named_by(rules.options.sheet))
        return self.visible_to(rules.campaign.player_id) | chosen

    def of_campaign(self, rules: Rules) -> "SheetTemplate | None":
        """The one that its player characters start from."""
        reference = rules.options.sheet
        return (
            self.visible_to(rules.campaign.owner_id).filter(named_by(reference)).first()
            if reference
            else None
        )


class SheetTemplate(Owned):
    """The fields that a new sheet starts with."""

    class Use(models.TextChoices):
        CHARACTER = "character"
        FOE = "foe"

    SHIPPED_FIELDS = ("name", "use", "description", "credit", "fields")

    package = models.ForeignKey("oracles.Package", models.CASCADE, "+", null=True, editable=False)
    use = models.CharField(max_length=10, choices=Use, default=Use.CHARACTER)
    description = models.TextField(blank=True, max_length=2000)
    credit = models.CharField(max_length=500, blank=True)
    fields = models.JSONField(default=list, blank=True)

    objects = TemplateQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("sheet-template", args=[self.pk])

    @property
    def origin(self) -> str:
        return "Library" if self.package_id else super().origin

    @property
    def reference(self) -> str:
        """How a ruleset or a campaign names it."""
        return self.key or str(self.pk)

    @property
    def drafts(self) -> list[DraftField]:
        return [DraftField(**field) for field in self.fields]


def stored_form(drafts: list[DraftField]) -> list[dict[str, Any]]:
    """Without defaults, so that equal templates are stored alike."""
    return [draft.model_dump(mode="json", exclude_defaults=True) for draft in drafts]
