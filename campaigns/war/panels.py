"""A war on the play screen."""

from campaigns.core.http import Context
from campaigns.scenes.screen import Screen, panel
from campaigns.skirmish.battlefield import running_battle
from campaigns.war.hidden_enemies import markers_of
from campaigns.war.models import Aftermath, Deal, HiddenEnemy, War
from oracles.engines.war import SECTIONS


@panel("war/styles.html", "stage", 7, {"war", "deal", "hiddenenemy"})
def war_styles(screen: Screen) -> Context | None:
    """Its entries need them too, so they stay put while the other panels are swapped."""
    return {} if any(map(screen.campaign.has_used, (War, Deal, HiddenEnemy))) else None


@panel("war/waiting.html", "stage", 8, {"aftermath", "war", "battle", "scene"})
def war_aftermath(screen: Screen) -> Context | None:
    waiting = Aftermath.waiting(screen.campaign)
    return {"waiting": waiting} if waiting and not running_battle(screen.campaign) else None


@panel("war/hidden_enemies.html", "stage", 9, {"hiddenenemy", "battle"})
def hidden_enemies(screen: Screen) -> Context | None:
    battle = running_battle(screen.campaign) if screen.campaign.has_used(HiddenEnemy) else None
    if battle is None:
        return None
    markers = markers_of(battle)
    if unseen := [marker for marker in markers if not marker.outcome]:
        sections = [(section, [each for each in unseen if each.section == section]) for section in SECTIONS]
        return {"sections": sections, "note": ", ".join(f"{each} in {each.section}" for each in unseen)}
    return None if markers or battle.turn else {}


@panel("war/panel.html", "side", 27, {"war"})
def war(screen: Screen) -> Context | None:
    running = War.running(screen.campaign)
    return {"war": running} if running else None
