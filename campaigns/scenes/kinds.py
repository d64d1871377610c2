"""The kinds of journal entry. Apps add theirs in `AppConfig.ready()`."""

from typing import Literal, NamedTuple


class Kind(NamedTuple):
    label: str
    # The story itself, a question with its answer, or bookkeeping: readers and exports choose how deep to go.
    layer: Literal["story", "answers", "mechanics"]
    template: str


NARRATION = "narration"
QUESTION = "question"
ACTION = "action"
EVENT = "event"
ROLL = "roll"
RECORD = "record"
SCENE = "scene"
SCENE_END = "scene-end"
ADVENTURE = "adventure"

KINDS = {
    NARRATION: Kind("Narration", "story", "scenes/entries/narration.html"),
    QUESTION: Kind("Question", "answers", "scenes/entries/roll.html"),
    ACTION: Kind("Action", "answers", "scenes/entries/roll.html"),
    EVENT: Kind("Random event", "answers", "scenes/entries/roll.html"),
    ROLL: Kind("Roll", "mechanics", "scenes/entries/roll.html"),
    RECORD: Kind("Record", "mechanics", "scenes/entries/record.html"),
    SCENE: Kind("Scene", "story", "scenes/entries/scene.html"),
    SCENE_END: Kind("End of a scene", "story", "scenes/entries/scene_end.html"),
    ADVENTURE: Kind("Adventure", "story", "scenes/entries/adventure.html"),
}

# These give the journal its shape, so they stay where they are.
HEADINGS = (SCENE, SCENE_END, ADVENTURE)
