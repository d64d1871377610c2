"""A prompt's entry, and the offer that plays it: as a question, a scene or an event."""

from collections.abc import Callable

from django.utils.text import Truncator

from campaigns.core.commands import Command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.links import name_links, unbracketed
from campaigns.scenes import kinds
from campaigns.scenes.commands.asking import Ask
from campaigns.scenes.commands.offers import OFFERS, Offer
from campaigns.scenes.commands.rolls import RollEvent
from campaigns.scenes.commands.scenes import EditScene, StartScene
from campaigns.scenes.models import Entry
from campaigns.scenes.names import mention_key, with_current_names
from campaigns.scenes.parts import Part, Role
from campaigns.text import MAX_NAME

PROMPT = "prompt"
# The ways to play a prompt, as the tables spell them.
QUESTION, SCENE, EVENT = "Question", "Scene", "Event"


def offering(way: str, words: str) -> Part:
    """`words` are the question, the scene's title, or what the event is to tell."""
    way = way.capitalize() if way.capitalize() in (QUESTION, SCENE) else EVENT
    return Part(Role.PROMPT, way, words, effect=_effect(way) if words else "")


def as_title(words: str) -> str:
    return words if len(words) <= MAX_NAME else Truncator(unbracketed(words)).chars(MAX_NAME)


def _effect(way: str) -> str:
    return f"play-{way.lower()}"


def _add_offer(way: str, label: str, played: Callable[[Entry, str], Command]) -> None:
    def take(game: Game, entry: Entry, part: Part, text: str) -> None:
        for link in name_links(part.text):
            if (element := entry.names.get(mention_key(link))) and element.deleted:
                raise Refusal(f"“{element}” is in the bin. Bring it back, or ask for another prompt.")
        played(entry, with_current_names(part.text, entry.names)).apply(game)

    OFFERS[_effect(way)] = (Offer(label, take),)


def _as_scene(prompt: Entry, words: str) -> Command:
    """A scene that has neither a name nor a word of story yet becomes this one."""
    scene = prompt.scene
    is_blank = scene and not (scene.ended or scene.title or prompt.secret)
    if scene and is_blank and not scene.entries.filter(kind=kinds.NARRATION, deleted=False).exists():
        return EditScene(scene=scene.pk, title=as_title(words), summary=scene.summary, secret=scene.secret)
    return StartScene(title=as_title(words))


_add_offer(QUESTION, "Ask it", lambda prompt, words: Ask(question=words))
_add_offer(SCENE, "Cut to this scene", _as_scene)
_add_offer(EVENT, "Roll the event", lambda prompt, words: RollEvent(text=words))
