"""The play screen around the journal: its panels, which each app adds in its panels.py, and their data."""

from bisect import insort
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, NamedTuple

from django.db.models import Q

from campaigns.core.rules import Rules
from campaigns.models import Campaign, Element, TableLink
from campaigns.scenes.models import Scene

RECENT_SCENES = 10
# Added to the panels' cache key: data that is edited outside the campaign, such as generators' names.
EDITED_OUTSIDE: list[Callable[[Campaign], object]] = []
UNLISTED_IN_THE_SIDE = (
    Element.Kind.PLAYER,
    Element.Kind.STORYLINE,
    Element.Kind.HOOK,
    Element.Kind.CLUE,
    Element.Kind.FACTION,
    Element.Kind.ITEM,
)


class Screen:
    """The data that panels share. Each query runs only when a panel needs it."""

    def __init__(self, campaign: Campaign, rules: Rules | None = None) -> None:
        self.campaign = campaign
        self.rules = rules or Rules(campaign)

    @cached_property
    def version(self) -> str:
        """The part of the cache key that all panels share."""
        campaign, options = self.campaign, self.rules.options
        pinned = TableLink.of(campaign).filter(pinned=True)
        # Oracles and tables are edited outside the campaign, so its revision does not cover them.
        outside = [self.rules.oracles_digest, *pinned.values_list("table__name")]
        return repr((options, [read(campaign) for read in EDITED_OUTSIDE], outside))

    @cached_property
    def recent_scenes(self) -> list[Scene]:
        """The newest first."""
        return list(Scene.of(self.campaign).order_by("-number").defer("summary")[:RECENT_SCENES])

    @property
    def last_scene(self) -> Scene | None:
        return next(iter(self.recent_scenes), None)

    @property
    def shows_tips(self) -> bool:
        """The panels show longer explanations during the first scenes."""
        return len(self.recent_scenes) < 3

    def elements(self, kind: str) -> list[Element]:
        """Those in play: on their list, or not closed where the kind has no list."""
        return [element for element in self._in_play if element.kind == kind]

    @cached_property
    def _in_play(self) -> list[Element]:
        unlisted = Q(kind__in=UNLISTED_IN_THE_SIDE, closed=False)
        return list(Element.of(self.campaign).filter(Q(weight__gt=0) | unlisted).defer("notes"))


Region = Literal["menu", "header", "corner", "stage", "composer", "tools", "side"]
# The side's tabs, in their order.
TABS = {"story": "Story", "party": "Party", "map": "Map", "notes": "Notes"}
FIRST_TAB = "story"
# What a panel's template is given. None hides the panel.
PanelContext = Callable[[Screen], dict[str, Any] | None]


class Panel(NamedTuple):
    name: str
    template: str
    content: PanelContext
    region: Region
    order: int
    # It is rendered again when a command changes one of these: a model's name, a campaign's field, or "fact".
    watches: frozenset[str]
    tab: str

    def revision(self, campaign: Campaign) -> int:
        """The last revision that changed something that it watches."""
        return max(campaign.changed_in.get(name, 0) for name in self.watches)


PANELS: list[Panel] = []
ALWAYS_WATCHED = ("ruleset", "overrides", "bin", "seat")


def panel(
    template: str, region: Region, order: int, watches: set[str], tab: str = FIRST_TAB
) -> Callable[[PanelContext], PanelContext]:
    if tab not in TABS:
        raise ValueError(f"The side has no tab {tab!r}. Add it to TABS.")

    def register(content: PanelContext) -> PanelContext:
        name = content.__name__.replace("_", "-")
        added = Panel(name, template, content, region, order, frozenset({*ALWAYS_WATCHED, *watches}), tab)
        insort(PANELS, added, key=lambda each: each.order)
        return content

    return register


def panels_changed_since(campaign: Campaign, revision: int) -> list[Panel]:
    return [each for each in PANELS if each.revision(campaign) > revision]
