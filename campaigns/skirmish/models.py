from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from pydantic import ValidationError as Malformed

from campaigns.accounts.models import User
from campaigns.links import unbracketed
from campaigns.models import Content, Element
from campaigns.models.owned import Owned, OwnedQuerySet
from campaigns.scenes.models import Scene
from campaigns.skirmish.reactions import Reactions
from campaigns.skirmish.states import ON_TABLE, STEADY, State
from campaigns.text import MAX_NAME
from oracles.folding import fold

ONE_TO_SIX = [MinValueValidator(1), MaxValueValidator(6)]


def validate_reactions(content: Any) -> None:
    try:
        Reactions.model_validate(content)
    except Malformed as malformed:
        error = malformed.errors()[0]
        place = ".".join(map(str, error["loc"]))
        cause = error.get("ctx", {}).get("error") or f"{place}: {error['msg']}."
        raise ValidationError(str(cause)) from None


class ReactionSet(Owned):
    """The tests and results that a battle is fought with."""

    SHIPPED_FIELDS = ("name", "description", "content")

    description = models.TextField(blank=True, max_length=2000)
    content = models.JSONField(default=dict, blank=True, validators=[validate_reactions])

    objects = OwnedQuerySet["ReactionSet"].as_manager()

    def get_absolute_url(self) -> str:
        return reverse("reaction-set", args=[self.pk])

    def copy_for(self, owner: User | None, **changed: Any) -> "ReactionSet":
        return super().copy_for(owner, description="", **changed)

    @property
    def reactions(self) -> Reactions:
        return Reactions.model_validate(self.content)


class Force(Content):
    name = models.CharField(max_length=MAX_NAME)
    notes = models.TextField(blank=True)
    enemy = models.BooleanField(default=False, help_text="In a war, it fights against the player's side.")
    place = models.ForeignKey(Element, models.SET_NULL, "+", null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return unbracketed(self.name)

    def get_absolute_url(self) -> str:
        return reverse("force", args=[self.campaign_id, self.pk])


class Unit(Content):
    force = models.ForeignKey(Force, models.CASCADE, "units")
    name = models.CharField(max_length=MAX_NAME)
    training = models.PositiveSmallIntegerField(default=4, validators=ONE_TO_SIX)
    morale = models.PositiveSmallIntegerField(default=4, validators=ONE_TO_SIX)
    doing = models.CharField(max_length=40, blank=True, help_text="Its last order, and what came of it.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return unbracketed(self.name)


class Figure(Content):
    unit = models.ForeignKey(Unit, models.CASCADE, "figures")
    number = models.PositiveIntegerField(
        help_text="Its own within the campaign; unlike an id, exports keep it."
    )
    name = models.CharField(max_length=MAX_NAME)
    rep = models.PositiveSmallIntegerField(default=4, validators=ONE_TO_SIX)
    characteristics = models.JSONField(default=list, blank=True, help_text="Pairs of name and value, 1 to 6.")
    weapon = models.CharField(max_length=MAX_NAME, blank=True)
    state = models.CharField(max_length=12, choices=State, default=State.READY.value)
    leader = models.BooleanField(default=False)
    star = models.BooleanField(default=False)
    character = models.ForeignKey(Element, models.SET_NULL, "+", null=True, blank=True)
    fielded = models.BooleanField(default=False, help_text="Taking part in the battle that is being fought.")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return unbracketed(self.character.name if self.character else self.name)

    @property
    def is_on_table(self) -> bool:
        return self.state in ON_TABLE

    @property
    def is_steady(self) -> bool:
        return self.state in STEADY

    @property
    def state_label(self) -> str:
        return State(self.state).label

    def characteristic(self, name: str) -> tuple[str, int]:
        """The name and value to test against. Rep stands in for one that the figure lacks."""
        found = ((own, value) for own, value in self.characteristics if fold(own) == fold(name))
        return next(found, ("Rep", self.rep))


class Battle(Content):
    scene = models.ForeignKey(Scene, models.CASCADE, "+")
    first = models.ForeignKey(Force, models.CASCADE, "+")
    second = models.ForeignKey(Force, models.CASCADE, "+")
    reaction_set = models.ForeignKey(
        ReactionSet, models.SET_NULL, "+", null=True, blank=True, help_text="Null plays the built-in one."
    )
    turn = models.PositiveIntegerField(default=0)
    activation = models.JSONField(default=list, blank=True, help_text="This turn's die for each side.")
    offers = models.JSONField(default=list, blank=True, help_text="What follows from the last results.")
    ended = models.BooleanField(default=False)
    result = models.TextField(blank=True)
    casualties = models.JSONField(default=list, blank=True, help_text="The numbers of the figures it cost.")
    suspended = models.JSONField(
        default=list, blank=True, help_text="While its scene is in the bin: each figure's number and state."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}"
