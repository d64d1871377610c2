"""Wickfall with every kind of content."""

from tests.games.builders import collection, move, option, rows, stat, table
from tests.games.small import HOUND, undercroft, wickfall


def asset(path, name, *abilities, **more):
    first, *others = abilities or ({"text": "It is yours."},)
    category = path.partition("/")[0].title()
    known = {"_id": f"asset:wickfall/{path}", "type": "asset", "name": name, "category": category}
    return known | {"abilities": [{"enabled": True} | first, *others]} | more


def enhancing(text, path, *sources):
    trigger = {"conditions": [option(*sources)]}
    moves = path and [f"move:*/{path}"]
    return {
        "text": text,
        "enhance_moves": [{"roll_type": "action_roll", "enhances": moves, "trigger": trigger}],
    }


def choices(kind, **each):
    return {"field_type": kind, "choices": {key: {"label": key} | more for key, more in each.items()}}


HULL = {
    **{"field_type": "condition_meter", "min": 0, "max": 4, "value": 4},
    "controls": {"holed": {"field_type": "checkbox", "is_impact": True}},
}
GEAR = (
    asset(
        "boat/barge",
        "Barge",
        {"text": "It floats."},
        {"text": "Tarred twice.", "enhance_asset": {"controls": {"hull": {"max": 6}}}},
        shared=True,
        options={"name": {"field_type": "text"}},
        controls={"hull": HULL},
        attachments={"assets": ["asset:*/fitting/*"], "max": 1},
    ),
    asset(
        "boat/punt",
        "Punt",
        controls={"hull": HULL | {"value": 1}},
        attachments={"assets": ["asset:*/fitting/*"]},
    ),
    asset(
        "fitting/prow_lamp",
        "Prow Lamp",
        enhancing(
            "Roll +hull.", "venture/walk_the_road", {"using": "attached_asset_control", "control": "hull"}
        ),
        controls={"broken": {"field_type": "card_flip", "disables_asset": True}},
    ),
    asset(
        "fitting/bell", "Bell", enhancing("Ring it, and take +1 momentum on a hit.", "venture/bind_wounds")
    ),
    asset(
        "calling/pilgrim",
        "Pilgrim",
        enhancing("Roll +your saint.", "venture/walk_the_road", {"using": "asset_option", "option": "saint"}),
        options={"saint": choices("select_value", runner=stat("edge"), seer=stat("wits"))},
    ),
    asset("calling/outcast", "Outcast", enhancing("Alone, add +1.", None), count_as_impact=True),
    asset(
        "calling/porter",
        "Porter",
        controls={
            "load": choices(
                "select_enhancement", light={}, heavy={"enhance_asset": {"count_as_impact": True}}
            )
        },
    ),
    asset("companion/owl", "Owl", {"text": "It sees.", "enabled": False}, {"text": "It hunts."}),
)
ON_PROGRESS = option({"using": "progress_track"}, method="progress_roll")
DANGER = "move.oracle_rollable:wickfall/below/meet_trouble.trouble"
OATHS = (
    move(
        "wickfall/oath/give_your_word",
        "Give Your Word",
        "When __you promise__, give the promise a rank.",
        option(stat("heart")),
        outcomes=("they believe you.", "they hope.", "they laugh."),
    ),
    move(
        "wickfall/oath/keep_your_word",
        "Keep Your Word",
        "When __it is done__, look back.",
        ON_PROGRESS,
        outcomes=(
            "on your deeds legacy track, mark: troublesome=1 tick; dangerous=2 ticks; formidable=1 box; "
            "extreme=2 boxes; epic=3 boxes.",
            "promise again for the full reward, or take it one rank lower.",
            "it is not done.",
        ),
        roll="progress_roll",
        tracks={"category": "Vow"},
    ),
    move(
        "wickfall/oath/look_back",
        "Look Back",
        "When __you are old__, count it up.",
        option({"using": "deeds_legacy"}),
        outcomes=("it was enough.", "it nearly was.", "it was not."),
        roll="special_track",
    ),
)
BELOW = (
    move(
        "wickfall/below/go_down",
        "Go Down",
        "When __you lift the hatch__, choose a theme and domain, and a rank.",
    ),
    move(
        "wickfall/below/meet_trouble",
        "Meet Trouble",
        f"When __something stirs__, roll.\n\n{{{{table>{DANGER}}}}}",
        oracles={
            "trouble": table(
                DANGER,
                "Trouble",
                (1, 30, "Check the theme card."),
                (31, 45, "Check the domain card."),
                (46, 100, "Your lamp dims."),
            )
        },
    ),
    move(
        "wickfall/below/come_up",
        "Come Up",
        "When __you have what you came for__, climb.",
        ON_PROGRESS,
        outcomes=(
            "you gain experience (troublesome=1; dangerous=2; formidable=3; extreme=4; epic=5).",
            "you gain experience (troublesome=0; dangerous=1; formidable=2; extreme=3; epic=4).",
            "you are lost.",
        ),
        roll="progress_roll",
        tracks={"category": "Descent"},
    ),
)


def wickfall_in_full():
    """With five stats, vows, a legacy track, every kind of asset, a truth with a table, and sites."""
    game, cause = wickfall(), "truth.option.oracle_rollable:wickfall/night.0.cause"
    game["rules"]["stats"] |= {"heart": {}, "shadow": {}}
    game["rules"]["special_tracks"] |= {
        "deeds_legacy": {"label": "deeds"},
        "failure_track": {"label": "failure track", "optional": True},
    }
    game["moves"]["oath"] = collection("move_category:wickfall/oath", "Oaths", *OATHS)
    game["moves"]["below"] = collection("move_category:wickfall/below", "Below", *BELOW)
    game["assets"]["gear"] = collection("asset_collection:wickfall/gear", "Gear", *GEAR)
    sun = game["truths"]["night"]["options"][0]
    sun["description"] += f" We blame:\n\n{{{{table>{cause}}}}}"
    sun["oracles"] = {"cause": table(cause, "Cause", (1, 50, "The moths"), (51, 100, "The king"))}
    tide = {
        "_id": "truth:wickfall/tide",
        "name": "The Tide",
        "options": rows((1, 60, "It rises."), (61, 100, "It left.")),
    }
    game["truths"]["tide"] = tide
    collar = {"_id": "rarity:wickfall/collar", "name": "Glass Collar", "asset": HOUND["_id"], "xp_cost": 4}
    sites = {key: undercroft()[key] for key in ("site_themes", "site_domains", "delve_sites")}
    return game | sites | {"rarities": {"collar": collar}}
