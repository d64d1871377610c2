"""What a battle does to a war: the figures' records, campaign morale, Rep and replacements."""

from collections import defaultdict
from functools import partial
from math import ceil

from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.scenes import kinds, reports
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from campaigns.skirmish import recruiting
from campaigns.skirmish import report as battle_report
from campaigns.skirmish.battlefield import Battlefield
from campaigns.skirmish.commands.figures import AddFigures
from campaigns.skirmish.models import Figure
from campaigns.skirmish.rosters import Side
from campaigns.skirmish.states import AWAITING_RECOVERY, State
from campaigns.skirmish.war_tables import WarTables
from campaigns.war.models import Aftermath, Service, War
from campaigns.war.report import roll_on
from config.plurals import counted
from oracles.engines.war import check_morale, roll_d6s

REPS_EFFECT = "change-reps"
# By side: the player's, and the enemy's.
REPLACEMENTS_EFFECTS = ("our-replacements", "their-replacements")
GONE = (State.DEAD, State.DESERTED)
Result = Aftermath.Result


def note_battle(game: Game, battlefield: Battlefield, holder: Side | None) -> None:
    """As a battle ends, while its figures are still fielded."""
    war, battle = War.running(game.campaign), battlefield.battle
    if war is None:
        return
    if battle.first.enemy == battle.second.enemy:
        game.notice = "Both forces are on one side, so this battle does not count in the war."
        return
    results = {
        side.force.enemy: (
            Result.DRAWN if holder is None else Result.WON if side is holder else Result.LOST
        ).value
        for side in battlefield.sides
    }
    aftermath = game.add(Aftermath(war=war, battle=battle, result=results[False]))
    for side in battlefield.sides:
        shared = {"scene": battle.scene, "enemy": side.force.enemy, "result": results[side.force.enemy]}
        game.add_all([Service(figure=f, fate=f.state, aftermath=aftermath, **shared) for f in side.figures])


def services_of(aftermath: Aftermath) -> list[Service]:
    found = Service.objects.filter(aftermath=aftermath, deleted=False, figure__deleted=False)
    return list(found.select_related("figure__character", "figure__unit").order_by("figure__number"))


def roll_morale(game: Game, aftermath: Aftermath) -> list[Part]:
    war, has_won = aftermath.war, (aftermath.result == Result.WON, aftermath.result == Result.LOST)
    ours, theirs = (
        game.roll(f"Campaign morale of {name}", partial(check_morale, morale, won))
        for (name, morale), won in zip(war.sides, has_won, strict=True)
    )
    game.change(war, our_morale=ours.against(theirs), their_morale=theirs.against(ours))
    parts = [reports.act("Campaign morale")]
    for (name, morale), check in zip(war.sides, (ours, theirs), strict=True):
        verb = "holds at" if morale == check.morale else "rises to" if morale > check.morale else "falls to"
        working = f"{check.passes} of {len(check.dice)} passed against {check.morale}"
        parts.append(Part(Role.RESULT, name, f"{verb} {morale}", dice=check.dice, working=(working,)))
    return parts


def roll_reps(game: Game, tables: WarTables, services: list[Service]) -> list[Part]:
    """One die for each figure whose Rep could change: up if it stayed on the table, and down if not."""
    rising = [each for each in services if each.fate == State.READY and each.figure.rep < 6]
    falling = [each for each in services if each.fate in AWAITING_RECOVERY and each.figure.rep > 1]
    parts = []
    for step, caption, candidates, faces in (
        (1, "Rises", rising, range(tables.rises_on, 7)),
        (-1, "Falls", falling, range(1, tables.falls_on + 1)),
    ):
        rolling = [each for each in candidates if faces and each.figure.state not in GONE]
        who = "stayed on the table" if step > 0 else "fled or were out of the fight"
        dice = game.roll(f"Rep of those who {who}, in roster order", partial(roll_d6s, len(rolling))).dice
        changed = [each for each, die in zip(rolling, dice, strict=True) if die.face in faces]
        game.change_all(changed, step=step)
        if rolling:
            needs = f"{len(rolling)} who {who}, needing {' or '.join(map(str, faces))}"
            parts += [
                reports.act(f"Rep {caption.lower()}", "" if changed else "Nobody"),
                Part(Role.DICE, "The dice", needs, dice=dice),
                *_by_new_rep({each.figure: each.figure.rep + step for each in changed}),
            ]
    if any(each.step for each in services):
        parts[0].effect = REPS_EFFECT
    return parts


def _by_new_rep(reps: dict[Figure, int]) -> list[Part]:
    return battle_report.results(
        {figure: f"To Rep {reps[figure]}" for figure in sorted(reps, key=reps.__getitem__)}
    )


def roll_replacements(
    game: Game, aftermath: Aftermath, tables: WarTables, services: list[Service]
) -> list[Part]:
    parts, counts = [], [0, 0]
    for side, (name, _) in enumerate(aftermath.war.sides):
        if gone := len(_gone(services, side)):
            draft, dice = roll_on(game, f"Replacements for {name}", tables.replacements)
            counts[side] = ceil(gone * draft.percent / 100)
            effect = REPLACEMENTS_EFFECTS[side] if counts[side] else ""
            parts.append(
                Part(
                    Role.RESULT,
                    name,
                    f"{gone} lost, {counts[side] or 'none'} replaced",
                    draft.name,
                    dice,
                    effect=effect,
                )
            )
    game.change(aftermath, our_replacements=counts[0], their_replacements=counts[1])
    return [reports.act("Replacements"), *parts] if parts else []


def _gone(services: list[Service], side: int) -> list[Figure]:
    """Not those who came back, and were lost for good in a later battle."""
    lost = [each.figure for each in services if each.enemy == side and each.fate != State.READY]
    last = max((each.pk for each in services), default=0)
    fought_again = set(
        Service.objects.filter(figure__in=lost, pk__gt=last, deleted=False).values_list("figure", flat=True)
    )
    return [figure for figure in lost if figure.state in GONE and figure.pk not in fought_again]


def _aftermath_of(game: Game, entry: Entry) -> Aftermath:
    if found := Aftermath.of(game.campaign).filter(entry=entry).first():
        return found
    raise Refusal(
        "That battle is no longer in this campaign. Change its figures by hand, on the Forces page."
    )


def change_reps(game: Game, entry: Entry, part: Part, text: str) -> None:
    by_rep = defaultdict(list)
    for service in services_of(_aftermath_of(game, entry)):
        if service.step and 1 <= (rep := service.figure.rep + service.step) <= 6:
            by_rep[rep].append(service)
    for rep, services in by_rep.items():
        game.change_all(services, new_rep=rep)
        game.change_all([service.figure for service in services], rep=rep)
    game.notice = f"Changed the Rep of {counted(sum(map(len, by_rep.values())), 'figure')}."


def take_replacements(side: int, game: Game, entry: Entry, part: Part, text: str) -> None:
    """Each takes the unit and the weapon of one who was lost, and is one Rep under that unit's training."""
    aftermath = _aftermath_of(game, entry)
    count = (aftermath.our_replacements, aftermath.their_replacements)[side]
    alike = defaultdict(list)
    for figure in _gone(services_of(aftermath), side)[:count]:
        alike[figure.unit, figure.weapon, "#" not in figure.name].append(figure)
    if not alike:
        raise Refusal("Those who were lost are no longer on the roster. Recruit on the force’s page instead.")
    table = game.rules.topic_table(recruiting.NAME_TABLE)
    parts = []
    for (unit, weapon, is_named), lost in alike.items():
        known, rep = len(game.added), max(unit.training - 1, 1)
        name_table = table.name if table and is_named else ""
        AddFigures(unit=unit.pk, size=len(lost), rep=rep, weapon=weapon, name_table=name_table).apply(game)
        names = reports.listed(each.name for each in game.added[known:] if isinstance(each, Figure))
        parts.append(Part(Role.RECORD, "Replacements", names, f"for {unit.name}"))
    write(game, kinds.RECORD, parts)
