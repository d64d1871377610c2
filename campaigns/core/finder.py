"""What the finder and the menu offer. Each app declares its own in its finder.py."""

from bisect import insort
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NamedTuple

from django.urls import reverse

from campaigns.core.rules import Rules
from campaigns.models import Campaign, Content


class Action:
    """What choosing something does. Thousands are made for each search, so it only keeps its arguments."""

    kind: ClassVar[str]

    def __init__(self, target: str, /, *args: Any, **values: Any) -> None:
        self.target, self.args, self.values = target, args, values


class Link(Action):
    """Goes to the named URL, whose first argument is the campaign's id. The keywords are its query."""

    kind = "link"

    def url(self, campaign: Campaign) -> str:
        query = dict(self.values)
        fragment = query.pop("fragment", None)
        return reverse(self.target, args=[campaign.pk, *self.args], query=query, fragment=fragment)


class Page(Link):
    """As a menu item, it is one of the tabs on the campaign's pages, which a plain `Link` is not."""


class Dialog(Link):
    kind = "dialog"


class SitePage(Link):
    """Goes to a named URL outside the campaign."""

    def url(self, campaign: Campaign) -> str:
        return reverse(self.target, args=self.args, query=self.values)


class Do(Action):
    """Plays the command with this slug."""

    kind = "do"


class Compose(Action):
    """Starts a typed line in the composer."""

    kind = "compose"


class Choice(NamedTuple):
    title: str
    action: Action
    hint: str = ""
    # What else it is found by, such as a name's aliases.
    words: str = ""


Choices = Callable[[Rules], Iterable[Choice]]


class Source(NamedTuple):
    heading: str
    order: int
    choices: Choices
    # Whether the finder lists all of it before anything is typed.
    listed: bool


class MenuItem(NamedTuple):
    choice: Choice
    order: int
    # It is left out of the play screen's menu.
    rare: bool
    # It is left out of every menu until the campaign has a row of this model.
    used: type[Content] | None
    shortcut: str
    owner_only: bool
    # It is left out of every menu unless this holds. It may make no query.
    when: Callable[[Campaign], bool] | None

    @property
    def is_page(self) -> bool:
        return isinstance(self.choice.action, Page)

    def is_open_in(self, campaign: Campaign) -> bool:
        return not (self.owner_only and campaign.guest)

    def is_used_in(self, campaign: Campaign) -> bool:
        if not self.is_open_in(campaign) or (self.when and not self.when(campaign)):
            return False
        return self.used is None or (campaign.has_used(self.used) and self.used.of(campaign).exists())


SOURCES: list[Source] = []
MENU: list[MenuItem] = []


def source(heading: str, order: int, listed: bool = False) -> Callable[[Choices], Choices]:
    """Registers a function that gives all its choices. The finder matches and ranks them."""

    def register(choices: Choices) -> Choices:
        insort(SOURCES, Source(heading, order, choices, listed), key=lambda each: each.order)
        return choices

    return register


def menu_item(
    title: str,
    action: Action,
    hint: str = "",
    *,
    words: str = "",
    order: int = 50,
    rare: bool = False,
    used: type[Content] | None = None,
    shortcut: str = "",
    owner_only: bool = False,
    when: Callable[[Campaign], bool] | None = None,
) -> None:
    """The finder has every item that the player may use, whether or not a menu shows it."""
    item = MenuItem(Choice(title, action, hint, words), order, rare, used, shortcut, owner_only, when)
    insort(MENU, item, key=lambda each: each.order)


@source("Commands", order=10, listed=True)
def commands(rules: Rules) -> list[Choice]:
    return [choice for choice in _open_choices(rules) if choice.action.kind != "link"]


@source("Pages", order=15, listed=True)
def pages(rules: Rules) -> list[Choice]:
    return [choice for choice in _open_choices(rules) if choice.action.kind == "link"]


def _open_choices(rules: Rules) -> list[Choice]:
    return [item.choice for item in MENU if item.is_open_in(rules.campaign)]
