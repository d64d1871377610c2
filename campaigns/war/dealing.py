"""A dealt battle: an entry whose parts can be rolled again, and whose offer starts it."""

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.scenes import kinds, reports
from campaigns.scenes.models import Entry, Scene
from campaigns.scenes.parts import Part
from campaigns.scenes.writing import place_after
from campaigns.skirmish.battlefield import load_battlefield, reactions_of
from campaigns.skirmish.commands.battles import StartBattle
from campaigns.skirmish.commands.forces import unused_force_name
from campaigns.skirmish.models import Figure, Force
from campaigns.skirmish.rosters import load_sides
from campaigns.text import MAX_NAME
from campaigns.war import enemies, hidden_enemies
from campaigns.war.enemies import PlannedUnit
from campaigns.war.models import Deal, War
from campaigns.war.report import roll_on
from config.plurals import counted
from oracles.engines.war import count_units

START_EFFECT = "start-dealt-battle"
# The captions of the parts that are one roll, with the table of each.
TABLES = {"Mission": "missions", "Ground": "grounds", "Deployment": "deployments"}
ENEMY = "Enemy"
# In the `given` of each part that can be rolled again.
AGAIN = {"again": True}


def fit_figures(force: Force) -> list[Figure]:
    (side,) = load_sides([force])
    if figures := [figure for roster in side.rosters for figure in roster.members if figure.is_on_table]:
        return figures
    raise Refusal(f"{force} has nobody to put on the table. It needs a unit with a fit figure.")


def roll_part(game: Game, deal: Deal, caption: str) -> Part:
    row, dice = roll_on(game, caption, getattr(reactions_of(deal.reaction_set).war, TABLES[caption]))
    effect = START_EFFECT if caption == "Mission" else ""
    return reports.act(caption, row.name, row.meaning, dice=dice, given=AGAIN, effect=effect)


def roll_enemy(game: Game, deal: Deal) -> tuple[Part, list[PlannedUnit]]:
    ours = fit_figures(deal.force)
    against = f"against the {len(ours)} of {deal.force.name}"
    if deal.opponent:
        count = counted(len(fit_figures(deal.opponent)), "figure")
        return reports.act(ENEMY, deal.opponent.name, f"{count} {against}"), []
    tables, points = reactions_of(deal.reaction_set).war, sum(figure.rep for figure in ours)
    strength, dice = roll_on(game, "Enemy strength", tables.strengths)
    units, more = enemies.roll_units(game, tables, count_units(len(ours)), points, strength.percent)
    detail = f"{enemies.described(units)}, {against}"
    return reports.act(ENEMY, strength.name, detail, dice=(*dice, *more), given=AGAIN), units


def deal_of(game: Game, entry: Entry) -> Deal:
    deal = Deal.of(game.campaign).filter(entry=entry).first()
    if deal is None or deal.force.deleted or (deal.opponent and deal.opponent.deleted):
        raise Refusal("A force of that battle is no longer in this campaign. Deal another.")
    return deal


def start(game: Game, entry: Entry, mission: Part, text: str) -> None:
    deal = deal_of(game, entry)
    opponent = deal.opponent or _raise_force(game, deal)
    (side,) = load_sides([opponent])
    units = [roster.unit.pk for roster in side.rosters if roster.fit]
    StartBattle(
        first=deal.force_id,
        second=opponent.pk,
        title=mission.text[:MAX_NAME],
        reserve=units[1:] if deal.hidden else [],
    ).apply(game)
    battlefield = load_battlefield(game.campaign)
    if not entry.is_secret:  # a secret one may owe that to the scene that it is in
        _open_chapter_with(game, entry, battlefield.battle.scene)
    if deal.reaction_set:  # whoever dealt chose it, and it may be no set of this player's
        game.change(battlefield.battle, reaction_set=deal.reaction_set)
    if deal.hidden:
        hidden_enemies.place(game, battlefield)


def _open_chapter_with(game: Game, entry: Entry, scene: Scene) -> None:
    """The mission and the ground belong to the battle's scene, not to the end of the one before."""
    game.change(entry, **place_after(game, scene.entries.get(kind=kinds.SCENE)))


def _raise_force(game: Game, deal: Deal) -> Force:
    war = War.running(game.campaign)
    side = war.theirs[: MAX_NAME - 20] if war and not war.secret else "Enemy"
    name = unused_force_name(game, f"{side} detachment")
    force = game.add(Force(name=name, enemy=True, place=deal.force.place))
    for planned in deal.units:
        enemies.raise_unit(game, force, planned)
    return force
