"""Session logs in Lonelog 1.x, Roberto Bisceglie's notation, and in the Solo TTRPG Notation before it."""

import re

from campaigns.exchange.foreign import own_days, secret_names, secret_parts
from campaigns.exchange.foreign.blocks import front_matter
from campaigns.exchange.foreign.draft import Draft, StoryItem
from campaigns.exchange.foreign.ironvault.prose import MOVES as IRON_VAULT_MOVES
from campaigns.exchange.foreign.links import Links
from campaigns.exchange.foreign.markup import Markup
from campaigns.exchange.markers import MARK

from . import header
from .notation import TAG
from .reader import Reader
from .tags import Tags

__all__ = ["Tags", "matches", "read", "read_note"]

_MARK = re.compile(
    r"(?m)^[ \t]*+(?:[>*-] |`(?!`))?"
    r"(@ |@\(|\? |-> |=> |d: |tbl: |gen: |\(note: |```ttrpg|(?:#+ )?S\d+\S{0,3}(?: \*|$))"
)
_SURE_SIGN = re.compile(
    r"(?m)^```lonelog|^(?:\? |@ |d: )[^\n]{0,500} -> |^S\d+ [@?][^\n]{1,200} (?:d:|->)[^\n]{0,200} =>"
)


def matches(text: str) -> bool:
    """Whether lines of notation turn up more than by accident."""
    if IRON_VAULT_MOVES.search(text) and "ruleset" not in front_matter(text)[0]:
        return False
    written = [mark.strip("#* \t0123456789") for mark in _MARK.findall(text)]
    found = set(written)
    if TAG.search(text):
        found.add("tag")
    # A lone "S1" may be a season, a sector or a footnote.
    has_scenes = written.count("S") > 1 or ("S" in found and "ruleset" in front_matter(text)[0])
    return len(found) > 1 or has_scenes or bool(_SURE_SIGN.search(text))


def read(text: str, name: str) -> Draft:
    facts, written, body = front_matter(text)
    draft = Draft("", "Lonelog")
    tags = Tags(draft)
    header.read_front_matter(tags, facts, secret_names.take(draft, written, body))
    if MARK not in facts:  # our own log has its own marks, and all else in it is public
        lines = body.split("\n")
        body = "\n".join(secret_parts.as_callouts(lines, draft, gm_speaks=secret_parts.is_dialogue(lines)))
    Reader(tags, body).read(Markup(Links(draft), facts))
    tags.finish()
    if MARK in facts:
        own_days.read_log(draft)
    draft.title = draft.title or name
    return draft


def read_note(tags: Tags, body: str, markup: Markup) -> list[StoryItem]:
    """One note of a vault. All its notes share `tags`, which is finished after the last."""
    draft = tags.draft
    header.read_properties(tags, markup.properties)
    Reader(tags, body).read(markup)
    story = list(draft.story())
    draft.opening, draft.scenes = [], []
    return story
