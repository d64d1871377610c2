"""The fight's dialogs. Their forms post commands."""

from django.http import Http404

from campaigns.core import access
from campaigns.core.http import Context, Request, campaign_page
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.fights import attacks, choices, initiative
from campaigns.fights.arena import Arena, current_fight
from campaigns.fights.commands.foes import PEOPLE, saved_foes
from campaigns.fights.models import Blow, Fight, Fighter
from campaigns.models import Campaign, Element, SheetField
from campaigns.sheets.sheet import sheets_of

MODIFIERS = {-4: "−4", -2: "−2", -1: "−1", 0: "0", 1: "+1", 2: "+2", 4: "+4"}
INITIATIVES = {
    Fight.Initiative.SIDE: "Each side rolls a d6, and its fighters act in any order.",
    Fight.Initiative.ROLL: "Everyone rolls their Initiative, or a d20 plus it.",
    Fight.Initiative.FIELD: "The highest value goes first.",
    Fight.Initiative.NONE: "Anyone acts at any time.",
}


@campaign_page("fights/dialogs/foes.html")
def foes(request: Request, campaign: Campaign) -> Context:
    fight = current_fight(campaign)
    people = Element.of(campaign).filter(kind__in=PEOPLE, closed=False).only("name", "kind")
    present = {fighter.element_id for fighter in Arena(fight).fighters} if fight else set()
    return {
        "fight": fight,
        "saved": saved_foes(campaign.player_id),
        "cast": [each for each in people.order_by("kind", "name") if each.pk not in present],
    }


@campaign_page("fights/dialogs/fight.html")
def fight(request: Request, campaign: Campaign) -> Context:
    current = current_fight(campaign)
    if current is None:
        return {}
    players = Element.party(campaign)
    sheets = list(sheets_of([*players, *(each.element for each in Arena(current).fighters)]).values())
    by, field = initiative.usual(campaign, sheets)
    fields = initiative.number_fields(sheets)
    kinds = [(each.value, each.label, hint) for each, hint in INITIATIVES.items()]
    return {"fight": current, "by": by, "field": field, "fields": fields, "kinds": kinds}


def _in_arena(campaign: Campaign, fighter_id: int) -> tuple[Arena, Fighter]:
    arena = Arena(access.row_in(campaign, Fighter, fighter_id).fight)
    try:
        return arena, arena.get(fighter_id)
    except Refusal:
        raise Http404 from None


@campaign_page("fights/dialogs/fighter.html")
def fighter(request: Request, campaign: Campaign, fighter_id: int) -> Context:
    arena, shown = _in_arena(campaign, fighter_id)
    fields = (field for sheet in arena.sheets.values() for field in sheet.fields)
    return {
        "fight": arena.fight,
        "fighter": shown,
        "standing": choices.standing_of(arena, shown),
        **choices.moves_of(Rules(campaign), arena, shown),
        "known_conditions": sorted({str(field) for field in fields if field.kind == field.Kind.CONDITION}),
    }


@campaign_page("fights/dialogs/targets.html")
def targets(request: Request, campaign: Campaign, fighter_id: int, field_id: int) -> Context:
    arena, attacker = _in_arena(campaign, fighter_id)
    field = access.row_in(campaign, SheetField, field_id)
    modifier = next((each for each in MODIFIERS if str(each) == request.GET.get("modifier")), 0)
    context = {"fighter": attacker, "field": field, "modifier": modifier, "modifiers": MODIFIERS}
    try:
        if field not in attacks.attacks_of(arena.sheet(attacker)):
            raise Refusal(f"“{field}” is no attack of {attacker}.")
        found = choices.targets(Rules(campaign), arena, attacker, field, modifier)
    except Refusal as refusal:
        return context | {"fault": refusal}
    enemies = arena.enemies_of(attacker)
    return context | {
        "enemies": [each for each in found if each[0].fighter in enemies],
        "others": [each for each in found if each[0].fighter not in enemies],
        "can_miss": any(attack.to_hit for _, attack in found),
        "usual_defence": attacks.USUAL_DEFENCE,
    }


@campaign_page("fights/dialogs/blow.html")
def blow(request: Request, campaign: Campaign, blow_id: int) -> Context:
    shown = access.row_in(campaign, Blow, blow_id)
    scaled = {"Half": shown.rolled // 2, "Double": 2 * shown.rolled, "Triple": 3 * shown.rolled}
    return {"blow": shown, "scaled": {label: max(n - shown.stopped, 0) for label, n in scaled.items()}}
