from typing import Any

from django.db import models

from oracles.engines import ENGINES, Dice, Engine, Result

from .built_in import BuiltIn


class Oracle(BuiltIn):
    """An engine with some of its parameters fixed."""

    SHIPPED_FIELDS = ("name", "description", "credit", "use", "engine", "parameters")

    class Use(models.TextChoices):
        QUESTION = "question", "Answers questions"
        ACTION = "action", "Resolves actions"

    name = models.CharField(max_length=100, unique=True)
    description = models.CharField(max_length=300, blank=True)
    credit = models.CharField(max_length=200, blank=True)
    use = models.CharField(max_length=10, choices=Use, default=Use.QUESTION)
    engine = models.CharField(max_length=40)
    parameters = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save_draft(self, draft: dict[str, Any]) -> None:
        if Oracle.objects.filter(name=draft["name"]).exclude(pk=self.pk).exists():
            draft = draft | {"name": f"{draft['name']} (built in)"}
        super().save_draft(draft)

    @property
    def reference(self) -> str:
        """How a ruleset, a form or the API names it."""
        return self.key or str(self.pk)

    @property
    def engine_class(self) -> type[Engine]:
        return ENGINES[self.engine]

    def build(self, **given: Any) -> Engine:
        """The engine, ready to roll. Values that it has no parameter for, such as chaos, are left out."""
        starting = self.engine_class.starting_values()
        taken = {name: value for name, value in given.items() if name in starting}
        return self.engine_class(**(starting | taken | self.parameters))

    def ask(self, dice: Dice | None = None, /, **given: Any) -> Result:
        """Some engines have a `dice` parameter, so that keyword is the roller only if none came first."""
        dice = given.pop("dice") if dice is None else dice
        return self.build(**given).roll(dice)

    def chances(self, **given: Any) -> Any:
        return self.build(**given).chances()
