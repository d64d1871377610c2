"""The current state of a battle, and the selection of figures in it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from django.db.models import QuerySet

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Campaign
from campaigns.skirmish.built_ins import DEFAULT_SET
from campaigns.skirmish.models import Battle, Figure, ReactionSet
from campaigns.skirmish.reactions import Reactions
from campaigns.skirmish.rosters import Roster, Side, load_sides
from campaigns.skirmish.states import State
from oracles.engines.activation import goes_first

# The key in `Campaign.state` that is 1 while the open scene holds a battle, and 0 afterwards.
# It saves the query for a battle in a campaign that has none.
FIGHTING = "battle"


class Battlefield:
    def __init__(self, battle: Battle, since: "Battlefield | None" = None) -> None:
        """`new_losses` counts from now, or from an earlier state of the same battle."""
        self.battle = battle
        self.sides = load_sides([battle.first, battle.second])
        self.rosters = [roster for side in self.sides for roster in side.rosters]
        self.members = sorted((f for roster in self.rosters for f in roster.members), key=lambda f: f.number)
        self.figures = [figure for figure in self.members if figure.fielded]
        self._lost_at_first = [side.lost for side in (since or self).sides]

    @cached_property
    def reactions(self) -> Reactions:
        return reactions_of(self.battle.reaction_set)

    @property
    def leading_side(self) -> Side:
        return self.sides[goes_first(self.battle.activation) if self.battle.activation else 0]

    @property
    def idle(self) -> set[Figure]:
        """Those who may only react in this turn."""
        faces = zip(self.sides, self.battle.activation, strict=False)
        acting = {figure for side, face in faces for each in side.rosters for figure in each.acting(face)}
        return set(self.figures) - acting if self.battle.activation else set()

    @property
    def opening_side(self) -> Side:
        """The first side with a figure that may act."""
        first, idle = self.leading_side, self.idle
        acting = (side for side in (first, self.enemy_of(first)) if not idle.issuperset(side.figures))
        return next(acting, first)

    @property
    def new_losses(self) -> list[int]:
        return [side.lost - before for side, before in zip(self.sides, self._lost_at_first, strict=True)]

    def enemy_of(self, side: Side) -> Side:
        return self.sides[1 - side.index]

    def numbered(self, numbers: Iterable[int]) -> list[Figure]:
        wanted = set(numbers)
        return [figure for figure in self.figures if figure.number in wanted]

    def sides_of(self, figures: Collection[Figure]) -> list[Side]:
        return [side for side in self.sides if side.rosters_of(figures)]

    def selection(self, numbers: Collection[int], what: str = "figure") -> tuple[Side, list[Figure]]:
        """The figures with these numbers, and their side."""
        figures = self.numbered(numbers)
        if not numbers:
            raise Refusal(f"Select at least one {what}.")
        if len(figures) < len(set(numbers)):
            raise Refusal("One of those figures is not in this battle. Have a look, then select again.")
        side, *others = self.sides_of(figures)
        if others:
            raise Refusal("Select figures of one side at a time.")
        return side, figures

    def find_unit(self, unit_id: int) -> tuple[Side, Roster]:
        for side in self.sides:
            for roster in side.rosters:
                if roster.unit.pk == unit_id:
                    return side, roster
        raise Refusal("That unit is not in this battle.")


def reactions_of(chosen: ReactionSet | None) -> Reactions:
    """The built-in set stands in for one that was deleted."""
    return (chosen or ReactionSet.objects.get(key=DEFAULT_SET)).reactions


def usual_set(campaign: Campaign) -> ReactionSet:
    """That of the last battle."""
    last = Battle.of(campaign).select_related("reaction_set").last()
    return (last and last.reaction_set) or ReactionSet.objects.get(key=DEFAULT_SET)


def usable_sets(campaign: Campaign) -> QuerySet[ReactionSet]:
    """The player's own and the house's; and that of the last battle, which may be another player's."""
    last = Battle.of(campaign).order_by("-pk").values("reaction_set")[:1]
    return ReactionSet.objects.visible_to(campaign.player_id) | ReactionSet.objects.filter(pk__in=last)


def current_battle(campaign: Campaign) -> Battle | None:
    """The battle of the open scene: still being fought, or just over."""
    if not campaign.state.get(FIGHTING):
        return None
    return Battle.of(campaign).select_related("first", "second", "reaction_set", "scene").last()


def running_battle(campaign: Campaign) -> Battle | None:
    battle = current_battle(campaign)
    return battle if battle and not battle.ended else None


def load_battlefield(campaign: Campaign) -> Battlefield:
    if battle := running_battle(campaign):
        return Battlefield(battle)
    raise Refusal("No battle is being fought. Start one from the menu.")


def only_able(figures: list[Figure], states: Collection[str], verb: str) -> list[Figure]:
    """The figures in one of the states. The others are skipped, so that a whole unit can be selected."""
    if found := [figure for figure in figures if figure.state in states]:
        return found
    if len(figures) == 1:
        raise Refusal(f"{figures[0]} ({figures[0].state_label.lower()}) cannot {verb}.")
    causes = " or ".join(dict.fromkeys(figure.state_label.lower() for figure in figures))
    raise Refusal(f"None of them ({causes}) can {verb}.")


def set_states(game: Game, states: Mapping[Figure, str]) -> None:
    """Takes one query for each new state, not for each figure."""
    by_state = defaultdict(list)
    for figure, state in states.items():
        by_state[State(state).value].append(figure)
    for state, figures in by_state.items():
        game.change_all(figures, state=state)
