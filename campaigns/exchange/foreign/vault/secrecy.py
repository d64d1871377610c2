"""The ways in which a vault's writer says that a note, or a part of it, is not for readers."""

import re
from typing import Any

from campaigns.exchange.foreign.comments import HIDING
from campaigns.exchange.foreign.extensions import Note
from campaigns.exchange.foreign.folders import SCENE
from campaigns.exchange.foreign.secret_parts import TAG, TITLE, as_callouts, is_dialogue

# Dataview's way to write a property within the text.
_FLAG = re.compile(rf"(?mi)^[ *_-]*+{HIDING}[*_]*+:: *+(?:true|yes) *+$")
_ONLY_TAGS = re.compile(r"(?i)(?:tags?:*+)?(?>[ ,]*+#[\w/-]++)++ *")
_PROPERTY = re.compile(r"secret|spoiler|^private|^[gd]m(?:$|[ _-]|notes)")


def mark(note: Note, *, is_own: bool) -> str:
    """Makes it secret by its path or a tag, or else its secret parts callouts. Gives the preview's words.

    The name and the text of a note that Lonefire wrote were open to readers unless it marked them.
    """
    tags = (word for text in note.texts("tags") for word in re.split(r"[,/#]", text))
    lines = note.body.split("\n")
    note.secret = any(note.flag(key) for key in note.properties if TITLE.fullmatch(key))
    note.secret |= any(map(TITLE.fullmatch, (*note.path.parent.parts, *tags)))
    if not is_own:
        note.secret |= bool(TITLE.fullmatch(note.path.stem) or _FLAG.search(note.body))
        note.secret |= any(map(TAG.search, filter(_ONLY_TAGS.fullmatch, lines)))
    if note.secret:
        return "" if is_own else "These notes come in as secret"
    marked = list(as_callouts(lines, gm_speaks=note.kind == SCENE and is_dialogue(lines)))
    if marked == lines:
        return ""
    if is_own:
        return "Only a [!secret] callout or a %%comment%% hides text in Lonefire’s own notes, so check these"
    note.body = "\n".join(marked)
    return "These notes have secret parts, which readers will not see"


def hides(key: str, value: Any = None) -> bool:
    """Whether a property's name, or any name within its value, says that it is secret."""
    if isinstance(value, dict):
        return hides(key) or any(hides(name.lower(), each) for name, each in value.items())
    return bool(_PROPERTY.search(key)) or (isinstance(value, list) and any(hides("", each) for each in value))
