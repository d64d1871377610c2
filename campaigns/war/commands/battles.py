"""Dealing a battle, and its hidden enemies."""

from campaigns.core.commands import Command, Id, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.scenes.commands.offers import OFFERS, Offer
from campaigns.scenes.commands.rerolls import PartCommand
from campaigns.scenes.parts import Part, Role
from campaigns.scenes.writing import rewrite_parts, write
from campaigns.skirmish.battlefield import load_battlefield, running_battle, usual_set
from campaigns.skirmish.commands.battles import chosen_set
from campaigns.skirmish.models import Force
from campaigns.war import dealing, hidden_enemies, report
from campaigns.war.models import Deal, HiddenEnemy

OFFERS[dealing.START_EFFECT] = (Offer("Start the battle", dealing.start),)


@command("deal-battle", "the dealt battle")
class DealBattle(Command):
    force: Id
    against: Id | None = None  # by default, a new force that is sized against it
    reaction_set: Id | None = None
    in_plain_sight: bool = False

    def apply(self, game: Game) -> None:
        if running_battle(game.campaign):
            raise Refusal("A battle is already being fought. End that one first.")
        if self.force == self.against:
            raise Refusal("Pick two different forces.")
        deal = Deal(
            force=game.get(Force, self.force),
            opponent=game.get(Force, self.against) if self.against else None,
            reaction_set=chosen_set(game, self.reaction_set)
            if self.reaction_set
            else usual_set(game.campaign),
            hidden=not self.in_plain_sight,
        )
        if deal.force.enemy:
            raise Refusal(f"{deal.force} is the enemy’s. Name a force of yours first.")
        for force in filter(None, (deal.force, deal.opponent)):
            dealing.fit_figures(force)  # refuses before any die is asked for
        mission, ground, deployment = (dealing.roll_part(game, deal, caption) for caption in dealing.TABLES)
        enemy, deal.units = dealing.roll_enemy(game, deal)
        place = deal.force.place
        where = [Part(Role.RESULT, "At", element=place)] if place and not place.deleted else []
        deal.entry = write(game, report.DEAL, [mission, ground, *where, deployment, enemy])
        game.add(deal)


@command("deal-part-again", "the new roll")
class DealPartAgain(PartCommand):
    def apply(self, game: Game) -> None:
        entry, parts = self.find(game)
        if entry.kind != report.DEAL or parts[0].taken:
            raise Refusal("Only a dealt battle that has not begun can be rolled again.")
        deal, caption = dealing.deal_of(game, entry), parts[self.part].source
        if caption in dealing.TABLES:
            parts[self.part] = dealing.roll_part(game, deal, caption)
        elif caption == dealing.ENEMY and not deal.opponent:
            parts[self.part], units = dealing.roll_enemy(game, deal)
            game.change(deal, units=units)
        else:
            raise Refusal("That part was not rolled.")
        rewrite_parts(game, entry, parts)


@command("hide-enemies", "the hidden enemies")
class HideEnemies(Command):
    def apply(self, game: Game) -> None:
        hidden_enemies.place(game, load_battlefield(game.campaign))


@command("see-marker", "the sighting")
class SeeMarker(Command):
    marker: Id

    def apply(self, game: Game) -> None:
        battlefield = load_battlefield(game.campaign)
        marker = game.get(HiddenEnemy, self.marker)
        if marker.outcome or marker.battle_id != battlefield.battle.pk:
            raise Refusal(f"Marker {marker} is no longer on the table.")
        hidden_enemies.see(game, battlefield, marker)
