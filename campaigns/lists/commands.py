"""Making a list, putting it in play, and changing one that is not in play."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.core import secret_text
from campaigns.core.choosing import name_key
from campaigns.core.commands import Command, Id, Name, command
from campaigns.core.game import Game
from campaigns.core.lists import MAX_WEIGHT, SLOTS
from campaigns.core.refusals import Refusal
from campaigns.lists import weights
from campaigns.lists.models import MAX_LISTS, NamedList
from campaigns.models import Campaign, Element
from campaigns.scenes.commands.lists import Weigh
from campaigns.scenes.commands.secrecy import add_hidden_if_in_secret
from campaigns.scenes.writing import record
from oracles.folding import fold

# What the list that a campaign starts with is called, once there is a second.
FIRST_NAME = "Main"


def named(campaign: Campaign, name: str) -> list[NamedList]:
    wanted = name_key(name)
    return [each for each in NamedList.of(campaign) if fold(str(each)) == wanted]


def refuse_taken(game: Game, kind: str, name: str, but: NamedList | None = None) -> None:
    if any(each.kind == kind and each != but for each in named(game.campaign, name)):
        raise Refusal(f"There is already a list of {kind}s called “{name}”.")


def _active(game: Game, kind: str) -> NamedList:
    found = NamedList.of(game.campaign).filter(kind=kind, active=True).first()
    return found or game.add(NamedList(kind=kind, name=FIRST_NAME, active=True))


def _switch(game: Game, leaving: NamedList, chosen: NamedList, its_weights: weights.Weights) -> None:
    weights.store(game, leaving, weights.in_play(game.campaign, chosen.kind))
    weights.store(game, chosen, {})
    weights.put_in_play(game, chosen.kind, its_weights)
    game.change(leaving, active=False)
    game.change(chosen, active=True)
    record(
        game,
        f"{chosen.kind.capitalize()}s in play",
        detail=secret_text.public(chosen.name),
        secret=chosen.secret,
    )


@command("add-list", "the new list")
class AddList(Command):
    """It goes into play at once, so that the usual buttons fill it."""

    kind: Literal["thread", "character", "feature"]
    name: Name
    as_copy: bool = False

    def apply(self, game: Game) -> None:
        leaving = _active(game, self.kind)
        refuse_taken(game, self.kind, self.name)
        if NamedList.of(game.campaign).count() >= MAX_LISTS:
            raise Refusal(f"A campaign can have {MAX_LISTS} lists. Delete one first.")
        start = weights.in_play(game.campaign, self.kind) if self.as_copy else {}
        new = add_hidden_if_in_secret(game, NamedList(kind=self.kind, name=self.name))
        _switch(game, leaving, new, start)
        game.notice = f"“{new}” is a new list of {self.kind}s. “{leaving}” waits as you left it."


@command("use-list", "the change of list")
class UseList(Command):
    named_list: Id

    def apply(self, game: Game) -> None:
        chosen = game.get(NamedList, self.named_list)
        if chosen.active:
            raise Refusal(f"“{chosen}” is already in play.")
        leaving = _active(game, chosen.kind)
        _switch(game, leaving, chosen, weights.weights_of(game.campaign, [chosen])[chosen])


@command("weigh-on", "the change to the list")
class WeighOn(Command):
    """As `Weigh`, on a list by name, whether or not it is the one in play."""

    named_list: Id
    element: Id
    by: Annotated[int, Field(ge=-1, le=1)] = 1

    def apply(self, game: Game) -> None:
        chosen = game.get(NamedList, self.named_list)
        element = game.get(Element, self.element, kind=chosen.kind)
        if element.closed:
            raise Refusal(f"“{element}” is {element.closed_word}. Reopen it first.")
        if chosen.active:
            Weigh(element=element.pk, by=self.by).apply(game)
            return
        after = weights.weights_of(game.campaign, [chosen])[chosen]
        after[element] = max(after.get(element, 0) + self.by, 0)
        if after[element] > MAX_WEIGHT:
            raise Refusal(f"“{element}” already has {MAX_WEIGHT} entries on “{chosen}”, which is the most.")
        if sum(after.values()) > SLOTS:
            raise Refusal(f"“{chosen}” is full. Take a name off it, then try again.")
        weights.store(game, chosen, after)


@command("edit-list", "the edit")
class EditList(Command):
    named_list: Id
    seen: str = ""
    name: Name
    secret: bool = False

    def apply(self, game: Game) -> None:
        chosen = game.get(NamedList, self.named_list)
        refuse_taken(game, chosen.kind, self.name, but=chosen)
        game.edit(chosen, self.seen, name=self.name, secret=self.secret)


@command("delete-list", "the deletion", quota_exempt=True)
class DeleteList(Command):
    named_list: Id

    def apply(self, game: Game) -> None:
        chosen = game.get(NamedList, self.named_list)
        if chosen.active:
            raise Refusal(f"“{chosen}” is in play. Put another list in play first.")
        game.remove(chosen)
        game.notice = "The list is deleted, and its names stay in the cast. Undo brings it back."
