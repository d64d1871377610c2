from string import ascii_uppercase

from django.db import models

from campaigns.links import unbracketed
from campaigns.models import Campaign, Content
from campaigns.scenes.models import Entry, Scene
from campaigns.skirmish.models import Battle, Figure, Force, ReactionSet
from campaigns.skirmish.states import State
from campaigns.text import MAX_NAME

USUAL_MORALE = 4


class War(Content):
    """A force is on the enemy's side or on the player's, by its `enemy`."""

    ours = models.CharField("your side", max_length=MAX_NAME)
    theirs = models.CharField("the enemy", max_length=MAX_NAME)
    our_morale = models.PositiveSmallIntegerField(default=USUAL_MORALE)
    their_morale = models.PositiveSmallIntegerField(default=USUAL_MORALE)
    ended = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return unbracketed(f"{self.ours} against {self.theirs}")

    @property
    def sides(self) -> list[tuple[str, int]]:
        """Each one's name and morale, the player's first."""
        return [(self.ours, self.our_morale), (self.theirs, self.their_morale)]

    @classmethod
    def running(cls, campaign: Campaign) -> "War | None":
        return cls.of(campaign).filter(ended=False).last() if campaign.has_used(cls) else None


class Deal(Content):
    """What starting a dealt battle needs, beyond the words of its entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, "+")
    force = models.ForeignKey(Force, models.CASCADE, "+")
    opponent = models.ForeignKey(Force, models.CASCADE, "+", null=True, blank=True)
    units = models.JSONField(default=list, blank=True, help_text="Without an opponent: the units to raise.")
    reaction_set = models.ForeignKey(ReactionSet, models.SET_NULL, "+", null=True, blank=True)
    hidden = models.BooleanField(default=True, help_text="Part of the enemy starts behind markers.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A battle for {self.force}"


class HiddenEnemy(Content):
    """A marker on the table, which may be troops."""

    class Outcome(models.TextChoices):
        TROOPS = "troops"
        WARNING = "warning"
        NOTHING = "nothing"

    battle = models.ForeignKey(Battle, models.CASCADE, "+")
    number = models.PositiveSmallIntegerField(help_text="From 0, for A.")
    section = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True, help_text="Once it is seen.")

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "hidden enemies"

    def __str__(self) -> str:
        return ascii_uppercase[self.number]


class Aftermath(Content):
    """A battle of a war, and what came of it."""

    class Result(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"

    war = models.ForeignKey(War, models.CASCADE, "+")
    battle = models.ForeignKey(Battle, models.CASCADE, "+")
    result = models.CharField(max_length=5, choices=Result, help_text="For the player's side.")
    rolled = models.BooleanField(default=False)
    entry = models.ForeignKey(Entry, models.SET_NULL, "+", null=True, blank=True)
    our_replacements = models.PositiveSmallIntegerField(default=0)
    their_replacements = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.battle)

    @classmethod
    def waiting(cls, campaign: Campaign) -> "Aftermath | None":
        """The oldest that has yet to be rolled."""
        if not campaign.has_used(cls):
            return None
        found = cls.of(campaign).filter(war__ended=False, war__deleted=False, battle__scene__deleted=False)
        return found.filter(rolled=False).select_related("war", "battle__scene").first()


class Service(Content):
    """One battle in a figure's record. It outlasts the other force, and so the battle's own row."""

    figure = models.ForeignKey(Figure, models.CASCADE, "services")
    scene = models.ForeignKey(Scene, models.CASCADE, "+")
    aftermath = models.ForeignKey(Aftermath, models.SET_NULL, "+", null=True, blank=True)
    enemy = models.BooleanField(default=False, help_text="It fought on the enemy's side.")
    result = models.CharField(max_length=5, choices=Aftermath.Result, help_text="For its own side.")
    fate = models.CharField(max_length=12, choices=State, help_text="Its state as the battle ended.")
    step = models.SmallIntegerField(default=0, help_text="What its Rep roll offers: 1, 0 or -1.")
    new_rep = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Once that is taken.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.figure} at {self.scene}"
