from django.conf import settings
from django.db import models

from .built_in import BuiltIn


class Effect(models.TextChoices):
    """What the app does when a row comes up. It picks by itself; what would change the story it only offers."""

    ROLL_AGAIN = "roll-again", "Roll again"
    ROLL_TWICE = "roll-twice", "Roll twice"
    RANDOM_EVENT = "random-event", "Roll a random event"
    PICK_THREAD = "pick-thread", "Pick a thread"
    PICK_CHARACTER = "pick-character", "Pick a character"
    PICK_PLAYER = "pick-player", "Pick a player character"
    CLOSE_THREAD = "close-thread", "Pick a thread and offer to close it"
    CENTRAL_CHARACTER = "central-character", "Pick a character and offer to tie them to the main thread"
    NEW_CHARACTER = "new-character", "Offer a new character"
    NEW_THREAD = "new-thread", "Offer a new thread"
    NEW_PLACE = "new-place", "Offer to note a new place"
    NEW_THREAT = "new-threat", "Offer a new character or thread"
    RECORD_FACT = "record-fact", "Offer to record a fact"
    CLOSE_SCENE_THREAD = "close-scene-thread", "Offer to close the scene's thread"
    REWORD_SCENE_THREAD = "reword-scene-thread", "Offer to reword the scene's thread"
    SWITCH_THREAD = "switch-thread", "Ask for a different thread in the next scene"
    END_SCENE = "end-scene", "Offer to end the scene, keeping its thread"


class Table(BuiltIn):
    """A random table. One without an owner is a house table, for everyone on the server."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "tables", null=True, blank=True)
    name = models.CharField(max_length=200)
    collection = models.CharField(max_length=200, blank=True)
    description = models.TextField(blank=True)
    dice = models.CharField(max_length=200)
    columns = models.JSONField(default=list, blank=True)
    credit = models.CharField(max_length=500, blank=True)
    licence = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["collection", "name"]

    def __str__(self) -> str:
        return self.name


class Row(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, "rows")
    low = models.IntegerField(null=True, blank=True)  # null is an open end
    high = models.IntegerField(null=True, blank=True)
    text = models.TextField()
    further_columns = models.JSONField(default=list, blank=True)
    effect = models.CharField(max_length=30, choices=Effect, blank=True)

    class Meta:
        indexes = [models.Index(fields=["table", "high"])]

    def __str__(self) -> str:
        return self.text
