"""Readings have names as plain words, since a link would show readers a name that is not in the story yet."""

import re
from dataclasses import replace

from campaigns.cast.renames import old_names
from campaigns.core.game import Game
from campaigns.generators.parts import capitalised
from campaigns.links import NAME_LINK
from campaigns.models import Element
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import Role, from_facts, to_facts


def follow_renames(game: Game) -> None:
    renamed = {old: str(element) for element, old in old_names(game).items() if old}
    if not renamed:
        return
    unread = Entry.objects.filter(campaign=game.campaign, interpretation="")
    if not (entries := list(unread.filter(facts__icontains=f'"{Role.READINGS}"'))):
        return
    # The other names stand for themselves, so that renaming Corin leaves Corin Vale alone.
    current = {str(each): str(each) for each in Element.in_story(game.campaign).only("name")} | renamed
    current = {capitalised(old): capitalised(new) for old, new in current.items()} | current
    names = "|".join(map(re.escape, sorted(current, key=len, reverse=True)))
    pattern = re.compile(rf"{NAME_LINK.pattern}|(?<![\w*])(?:{names})(?![\w*])", NAME_LINK.flags)
    for entry in entries:
        parts = [
            replace(part, detail=pattern.sub(lambda name: current.get(name[0], name[0]), part.detail))
            if part.role is Role.READINGS
            else part
            for part in from_facts(entry.facts)
        ]
        game.change(entry, facts=entry.facts | to_facts(parts))
