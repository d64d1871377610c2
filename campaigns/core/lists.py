"""The lists of threads, characters and features: who is on them, with what weight and what real chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign, Element
from oracles.engines import Engine
from oracles.engines.lists import SLOTS, ListRoll, SecondEditionListRoll, lay_out

MAX_WEIGHT = 3
LISTED_KINDS = (Element.Kind.THREAD, Element.Kind.CHARACTER, Element.Kind.FEATURE)


class ListFull(Refusal):
    """There is no room for another entry, even after consolidating."""


@dataclass(frozen=True)
class StoryList:
    elements: Sequence[Element]
    style: str  # the ruleset's `lists`

    def engine(self) -> Engine:
        """Its outcome is an index into `elements`, as text, since two of them may share a name."""
        slots = lay_out([element.weight for element in self.elements], spread=self.style == "spread")
        engine = SecondEditionListRoll if self.style == "sections" else ListRoll
        return engine(slots=tuple(None if index is None else str(index) for index in slots))

    def chances(self) -> list[tuple[Element, Fraction]]:
        chances = self.engine().chances() if self.elements else {}
        return [(each, chances.get(str(index), Fraction(0))) for index, each in enumerate(self.elements)]


def listed(campaign: Campaign, kind: str) -> list[Element]:
    return list(Element.of(campaign).filter(kind=kind, weight__gt=0))


def add_weight(game: Game, element: Element) -> None:
    """Give an element one more entry on its list, making room as the rules say."""
    if element.weight >= MAX_WEIGHT:
        raise Refusal(f"“{element.name}” already has {MAX_WEIGHT} entries on the list, which is the most.")
    kind = element.kind
    others = [other for other in listed(game.campaign, kind) if other != element]
    if sum(other.weight for other in others) + element.weight >= SLOTS:
        consolidate(game, [*others, element])
        if sum(other.weight for other in others) + element.weight >= SLOTS:
            raise ListFull(
                f"The {kind}s list is full. Choose one to close or take off the list, then try again."
            )
        game.notice = f"The {kind}s list was full, so it was consolidated."
    game.change(element, weight=element.weight + 1, closed=False)


def consolidate(game: Game, elements: Sequence[Element]) -> None:
    """Triples drop to doubles. In the second edition, doubles drop to singles too."""
    if game.rules.options.lists == "sections":
        game.change_all([element for element in elements if element.weight == 2], weight=1)
    game.change_all([element for element in elements if element.weight == 3], weight=2)
