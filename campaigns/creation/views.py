"""One dialog that walks through the start of a game, and one for each truth."""

from itertools import pairwise
from urllib.parse import urlencode

from campaigns.assets.views import asset_list
from campaigns.core.http import Context, Request, campaign_page
from campaigns.core.rules import Rules
from campaigns.creation import truths
from campaigns.creation.commands import arrays_for
from campaigns.models import Campaign
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import Character, character
from campaigns.moves.models import Asset, Move, Truth
from campaigns.moves.views import chosen_player
from campaigns.scenes import journal
from campaigns.text import one_line
from campaigns.tracks.models import Track

# Datasworn's names for a kind of track, and for the kind of asset that a character starts with besides.
VOW, SHIP = "Vow", "Command Vehicle"
FIRST_ASSETS = 3
STAT_VALUES = range(6)


@campaign_page("creation/steps.html")
def creation(request: Request, campaign: Campaign) -> Context:
    catalogue, context = Catalogue(Rules(campaign)), chosen_player(request, campaign)
    player = character(context["element"], catalogue.rulebook) if context["element"] else None
    has_stats = any(_stats(catalogue, player).values())
    available = {
        "truths": catalogue.rows(Truth).exists() or bool(truths.answers(campaign)),
        "stats": bool(catalogue.rulebook.stats),
        "assets": catalogue.rows(Asset).exists(),
        "vow": any(move.track == VOW for move in catalogue.moves),
    }
    steps = [name for name, is_there in available.items() if is_there]
    step = request.GET.get("step", "")
    step = step if step in steps else next(iter(steps), "")
    following = dict(pairwise(steps))
    # The stats' form leads on once it has been played.
    if step == "stats" and has_stats and request.GET.get("onward"):
        step = following.get(step, step)
    query = urlencode({"step": step, "element": player.element.pk if player else "", "onward": 1})
    context |= {"steps": steps, "step": step, "following": following.get(step)}
    context["stay_at"] = f"{request.path}?{query}"
    match step:
        case "truths":
            return context | _truth_list(catalogue)
        case "stats":
            return context | _stat_form(catalogue, player)
        case "assets":
            return context | _asset_step(request, catalogue, player)
    return context | _vow_form(catalogue, player)


def _truth_list(catalogue: Catalogue) -> Context:
    settled = truths.answers(catalogue.rules.campaign)
    names = {each.source_id: each.name for each in truths.questions(catalogue)}
    names |= {source_id: each.name for source_id, each in settled.items()}
    listed = [(source_id, name, settled.get(source_id)) for source_id, name in names.items()]
    return {"truths": listed, "settled": len(settled), "left": len(names) - len(settled)}


def _stats(catalogue: Catalogue, player: Character | None) -> dict[str, int]:
    fields = ((stat.key, player and player.field("stat", stat.key)) for stat in catalogue.rulebook.stats)
    return {key: field.value if field else 0 for key, field in fields}


def _stat_form(catalogue: Catalogue, player: Character | None) -> Context:
    arrays, values = arrays_for(catalogue), list(_stats(catalogue, player).values())
    if not any(values):
        values = list(next(iter(arrays.values()), values))
    return {
        "stats": list(zip(catalogue.rulebook.stats, values, strict=True)),
        "values": STAT_VALUES,
        "arrays": arrays,
        "array": next((name for name, each in arrays.items() if sorted(each) == sorted(values)), ""),
    }


def _asset_step(request: Request, catalogue: Catalogue, player: Character | None) -> Context:
    listed = asset_list(request, catalogue, player.element if player else None)
    has_ship, values = catalogue.rows(Asset).filter(category=SHIP).exists(), _stats(catalogue, player)
    return listed | {
        # The dice may just have chosen them.
        "stats": [
            f"{each.name} {values[each.key]}" for each in catalogue.rulebook.stats if any(values.values())
        ],
        "new": 1,
        "has_ship": has_ship,
        "is_done": len(listed["cards"]) >= FIRST_ASSETS + has_ship,
    }


def _vow_form(catalogue: Catalogue, player: Character | None) -> Context:
    campaign = catalogue.rules.campaign
    rolled = (move for move in catalogue.moves if move.roll == Move.Roll.ACTION and not move.asset)
    vows = Track.in_play(campaign).filter(purpose=VOW)
    if campaign.has_guests:  # a track is nobody's, but the entry that began it is
        vows = vows.filter(traces__entry__author=campaign.seat_number).distinct()
    return {
        "purpose": VOW,
        "vows": vows,
        "scene": journal.open_scene(campaign),
        "ranks": Track.Rank.choices,
        "swear": next((move for move in rolled if catalogue.track_purpose(move) == VOW), None),
        "quests": [each for each in truths.answers(campaign).values() if each.quest],
        "bonds": player and player.sheet.keyed("track:bonds"),
    }


@campaign_page("creation/truth.html")
def truth(request: Request, campaign: Campaign) -> Context:
    catalogue, source_id = Catalogue(Rules(campaign)), one_line(request.GET.get("id", ""))
    asked, answer = truths.questions(catalogue), truths.answers(campaign).get(source_id)
    found = next((each for each in asked if each.source_id == source_id), None)
    options = found.read("options") if found else ()
    chosen = next((each for n, each in enumerate(options) if answer and n == answer.option), None)
    table = chosen and truths.nested_table(catalogue, chosen)
    return {
        "stay_at": request.get_full_path(),
        "source_id": source_id,
        "truth": found,
        "answer": answer,
        "options": options,
        "details": table.rows.all() if table else (),
        "following": next(iter(asked[asked.index(found) + 1 :]), None) if found else None,
    }
