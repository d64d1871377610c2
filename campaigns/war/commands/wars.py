"""Starting a war, rolling what each battle does to it, and ending it."""

from functools import partial
from typing import Annotated

from pydantic import Field

from campaigns.core.commands import Command, Id, Name, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Element
from campaigns.scenes import reports
from campaigns.scenes.commands.lists import add_element
from campaigns.scenes.commands.offers import OFFERS, Offer
from campaigns.scenes.commands.secrecy import add_hidden_if_in_secret
from campaigns.scenes.models import Entry
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import write
from campaigns.skirmish.battlefield import reactions_of, running_battle, usual_set
from campaigns.skirmish.commands.recovery import Recover
from campaigns.skirmish.ending import awaiting_recovery
from campaigns.skirmish.models import Force
from campaigns.skirmish.war_tables import WarTables
from campaigns.text import MAX_NAME
from campaigns.war import aftermath, report
from campaigns.war.models import USUAL_MORALE, Aftermath, War
from oracles.engines.war import MAX_MORALE

NEW_WAR_EFFECT, SEQUEL_EFFECT = "new-war", "war-sequel"

Morale = Annotated[int, Field(ge=1, le=MAX_MORALE)]


class WarFields(Command):
    ours: Name
    theirs: Name
    our_morale: Morale = USUAL_MORALE
    their_morale: Morale = USUAL_MORALE
    secret: bool = False


@command("start-war", "the war’s start")
class StartWar(WarFields):
    enemies: list[Id] = []  # the enemy's forces. The others are the player's.

    def apply(self, game: Game) -> None:
        if running := War.running(game.campaign):
            raise Refusal(f"{running} is still being fought. End that war first.")
        war = add_hidden_if_in_secret(game, War(**self.model_dump(exclude={"enemies"})))
        forces = list(Force.of(game.campaign))
        for enemy in (False, True):
            game.change_all([force for force in forces if (force.pk in self.enemies) == enemy], enemy=enemy)
        _write(game, war, report.START, [Part(Role.VERDICT, text="War breaks out"), *_standing(war)])


@command("edit-war", "the edit")
class EditWar(WarFields):
    war: Id
    seen: str = ""

    def apply(self, game: Game) -> None:
        war = game.get(War, self.war, ended=False)
        was_secret = war.secret
        game.edit(war, self.seen, **self.model_dump(exclude={"war", "seen"}))
        if war.secret and not was_secret:
            game.notice = "Its entries are secret from now on. Hide the earlier ones from their own menus."


@command("end-war", "the peace")
class EndWar(Command):
    def apply(self, game: Game) -> None:
        if (war := War.running(game.campaign)) is None:
            raise Refusal("No war is being fought.")
        if waiting := Aftermath.waiting(game.campaign):
            battle = waiting.battle.scene.heading
            game.warn(f"You have not rolled the aftermath of “{battle}”, and making peace drops it.")
        _finish(game, war, reactions_of(usual_set(game.campaign)).war, "The war ends in a truce")


@command("delete-war", "the deletion", quota_exempt=True)
class DeleteWar(Command):
    war: Id

    def apply(self, game: Game) -> None:
        game.remove(game.get(War, self.war))
        game.notice = "The war is deleted, and its entries stay. Undo brings it back."


@command("roll-aftermath", "the aftermath")
class RollAftermath(Command):
    """Recovery rolls come first, since they say who is lost for good."""

    def apply(self, game: Game) -> None:
        waiting = Aftermath.waiting(game.campaign)
        if waiting is None:
            raise Refusal("No battle of a war is waiting for its aftermath.")
        if running_battle(game.campaign):
            raise Refusal("A battle is being fought. End that first.")
        if awaiting_recovery(game.campaign).exists():
            Recover().apply(game)
        war, tables = waiting.war, reactions_of(waiting.battle.reaction_set).war
        services, secret = aftermath.services_of(waiting), waiting.battle.scene.secret
        parts = [
            *aftermath.roll_morale(game, waiting),
            *aftermath.roll_reps(game, tables, services),
            *aftermath.roll_replacements(game, waiting, tables, services),
        ]
        game.change(waiting, rolled=True, entry=_write(game, war, report.AFTERMATH, parts, secret))
        if not (war.our_morale and war.their_morale):
            winner = war.ours if war.our_morale else war.theirs
            if Aftermath.waiting(game.campaign):
                game.notify("The war is over, so its later battles have no aftermath.")
            _finish(game, war, tables, f"The war is won by {winner}", secret)


def _standing(war: War) -> list[Part]:
    return [Part(Role.SIDE, name, f"Morale {morale}" if morale else "Broken") for name, morale in war.sides]


def _write(game: Game, war: War, kind: str, parts: list[Part], secret: bool = False) -> Entry:
    entry = write(game, kind, parts)
    if (secret or war.secret) and not entry.is_secret:
        game.change(entry, secret=True)
    return entry


def _finish(game: Game, war: War, tables: WarTables, verdict: str, secret: bool = False) -> None:
    game.change(war, ended=True)
    sequel, dice = report.roll_on(game, "After the war", tables.sequels)
    parts = [
        Part(Role.VERDICT, text=verdict, effect=NEW_WAR_EFFECT),
        *_standing(war),
        reports.act("What next", sequel.name, sequel.meaning, dice=dice, effect=SEQUEL_EFFECT),
    ]
    _write(game, war, report.END, parts, secret)


def _fight_again(game: Game, entry: Entry, part: Part, text: str) -> None:
    last = War.of(game.campaign).last()
    if last is None:
        raise Refusal("That war is no longer in this campaign. Start one from the Forces page.")
    enemies = list(Force.of(game.campaign).filter(enemy=True).values_list("pk", flat=True))
    StartWar(ours=last.ours, theirs=last.theirs, secret=last.secret, enemies=enemies).apply(game)


def _add_sequel(game: Game, entry: Entry, part: Part, text: str) -> None:
    add_element(game, Element.Kind.THREAD, part.text[:MAX_NAME])


_OURS, _THEIRS = aftermath.REPLACEMENTS_EFFECTS
OFFERS.update(
    {
        NEW_WAR_EFFECT: (Offer("Start a new war", _fight_again),),
        SEQUEL_EFFECT: (Offer("Add it as a thread", _add_sequel),),
        aftermath.REPS_EFFECT: (Offer("Change the Reps", aftermath.change_reps),),
        _OURS: (Offer("Replace your losses", partial(aftermath.take_replacements, 0)),),
        _THEIRS: (Offer("Replace the enemy’s losses", partial(aftermath.take_replacements, 1)),),
    }
)
