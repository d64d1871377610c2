"""Reports of battles and fights. A turn is stored as one growing entry, so that the journal can fold it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from campaigns.core.content import Depth
from campaigns.core.game import Game
from campaigns.models import Element
from campaigns.scenes.acts import acts
from campaigns.scenes.models import Entry, Mention
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import add_parts, write

_COLUMNS = [field.name for field in Entry._meta.concrete_fields]


@dataclass(frozen=True)
class Turn:
    """A battle's turn or a fight's round, as the journal holds it."""

    kind: str
    follows: str  # the kind of entry that starts the battle or the fight
    number: int
    title: str
    # Brings the entry's first part up to date, which is all that shows while it is folded.
    sum_up: Callable[[Part], None]
    # Each act rewrites its turn's entry, so a very long turn continues in another.
    max_parts: int = 120

    def open(
        self, game: Game, parts: Sequence[Part], *, continued: bool = False, secret: bool = False
    ) -> None:
        title = f"{self.title}, continued" if continued else self.title
        head = Part(Role.TURN, text=title, given={"turn": self.number})
        self.sum_up(head)
        write(game, self.kind, [head, *parts], secret=secret)

    def add(self, game: Game, parts: Sequence[Part], *, secret: bool = False) -> None:
        """If the player has written, interpreted or asked something since, it goes on in a new entry."""
        secret = secret or game.is_secret
        entries = Entry.of(game.campaign).select_related("scene").only(*_COLUMNS, "scene__secret")
        last = entries.order_by("-position").first()
        if last and last.kind == self.kind and last.secret == secret and not any(last.texts.values()):
            head = self._head_of(last)
            if head and len(last.facts["parts"]) < self.max_parts:
                self.sum_up(head)
                last.names = _names_in(last)
                add_parts(game, last, parts, first=head)
                return
        self.open(game, parts, continued=self._has_begun(game), secret=secret)

    def _has_begun(self, game: Game) -> bool:
        entries = Entry.of(game.campaign).filter(kind__in=(self.kind, self.follows), secret=False)
        last = entries.order_by("-position").first()
        return bool(self.number and last and self._head_of(last))

    def _head_of(self, entry: Entry) -> Part | None:
        """Its first part, if it is of this turn. A copy, since undo keeps the old facts."""
        heads = [Part.from_json(deepcopy(stored)) for stored in entry.facts.get("parts", ())[:1]]
        return heads[0] if heads and heads[0].given.get("turn") == self.number else None


def _names_in(entry: Entry) -> dict[str, Element]:
    """`Entry.names`, with only the columns that a report shows: a round may name dozens."""
    mentions = Mention.objects.filter(entry=entry.pk, deleted=False).select_related("element")
    shown = mentions.only("key", "element__name", "element__deleted", "element__campaign")
    return {mention.key: mention.element for mention in shown}


def act(what: str, who: str = "", detail: str = "", **mechanics: Any) -> Part:
    return Part(Role.ACT, what, who, detail, **mechanics)


def deed(who: Element | None, does: str, whom: Element | None = None, how: str = "") -> list[Part]:
    """A sentence without its full stop: Mara, "hits", the rat, "with Sword". Each name has its own part."""
    parts = [Part(Role.DEED, text=does, element=who)]
    return [*parts, Part(Role.TARGET, text=how, element=whom)] if whom else parts


def listed(names: Iterable[str]) -> str:
    """Numbered figures share their unit's name: "Ghazis #2, #4"."""
    shown = []
    for before, name in pairwise(["", *names]):
        unit = before.rpartition(" #")[0]
        shown.append(name.removeprefix(f"{unit} ") if name.startswith(f"{unit} #") else name)
    return ", ".join(shown)


def for_books(parts: Sequence[Part], depth: Depth, *, rules_only: str | None = None) -> Iterator[Part]:
    """One part for each sentence, roll and outcome.

    Only with the mechanics: what an outcome means, and the outcomes of the act named `rules_only`.
    """
    with_rules = depth >= Depth.MECHANICS
    for each in acts(parts):
        yield each.head
        yield from each.rolls
        for line in each.lines if with_rules or each.head.source != rules_only else ():
            cast = ", ".join(part.name for part in line if part.name)
            others = listed(part.text for part in line if part.text)
            name = f"{cast}," if cast and others else cast
            yield replace(line[-1], name=name, text=others, detail=line[-1].detail if with_rules else "")
