"""Wickfall at its smallest, and its expansion Undercroft."""

from tests.games.builders import CC_NC, collection, meter, move, option, rows, source, stat, table

PAY = "[Pay the Toll](datasworn:move:wickfall/fate/pay_the_toll)"
HURT = "[Bear a Wound](datasworn:move:wickfall/suffer/bear_a_wound)"
TOLL = "move.oracle_rollable:wickfall/fate/pay_the_toll.toll"
PETS = ["asset:*/companion/*"]
VENTURE = (
    move(
        "wickfall/venture/brave_the_dark",
        "Brave the Dark",
        "When __you step beyond the lamplight__, say how.",
        option(stat("edge"), text="At a run"),
        option(stat("iron"), text="Shoulder first"),
        option(stat("wits"), text="Feeling the way"),
        outcomes=(
            "the dark parts for you. Take +1 momentum.",
            f"it bites. Choose one.\n\n  * An hour: Suffer -1 momentum.\n  * Skin: {HURT} (3 harm).\n"
            "  * Oil: Suffer -1 supply.",
            f"the flame gutters. {PAY}.",
        ),
    ),
    move(
        "wickfall/venture/walk_the_road",
        "Walk the Road",
        "When __you set out for a far lamp__, give the road a rank and roll +supply.",
        option(meter("supply")),
        outcomes=(
            "the miles go by; mark progress. On a __strong hit with a match__, mark progress twice.",
            "you limp on and mark progress, but suffer -1 supply.",
            f"the road doubles back. Do not mark progress, and {PAY}.",
        ),
    ),
    move(
        "wickfall/venture/reach_the_lamp",
        "Reach the Lamp",
        "When __a light shows ahead__, see how far you have come.",
        option({"using": "progress_track"}, method="progress_roll"),
        outcomes=(
            "the door is open. Take +1 momentum.",
            "the door is barred for now.",
            "it was a marsh light. Clear all but one filled progress, and the road gains a rank.",
        ),
        roll="progress_roll",
        tracks={"category": "Road"},
    ),
    move(
        "wickfall/venture/bind_wounds",
        "Bind Wounds",
        "When __you get out the needle__, roll the worse of iron and wits.",
        option(stat("iron"), stat("wits"), method="lowest"),
        outcomes=(
            "it holds. If you are wounded, clear the impact and take +1 health. Otherwise, take +2 health.",
            "it will do. Take +1 health, and mark a tick on your renown track.",
            f"it festers. {PAY}.",
        ),
    ),
    move(
        "wickfall/venture/be_remembered",
        "Be Remembered",
        "When __you hang up your lantern__, learn what they say of you.",
        option({"using": "renown_track"}, {"using": "debts"}, method="all"),
        outcomes=("they sing it.", "they mutter it.", "they forget."),
        roll="special_track",
    ),
)
SUFFER = (
    move(
        "wickfall/suffer/bear_a_wound",
        "Bear a Wound",
        "When __you bleed__, suffer -health to match. If your health is 0, the rest comes off momentum.",
        option(stat("iron"), meter("health"), method="highest"),
        outcomes=(
            "you may suffer -1 momentum in exchange for +1 health.",
            "you keep your feet.",
            "you stagger. If your health is 0, mark wounded or scarred.",
        ),
    ),
    move(
        "wickfall/suffer/tend_the_beast",
        "Tend the Beast",
        "When __your beast is hurt__, they suffer -health to match.",
        option({"using": "asset_control", "control": "health", "assets": PETS}),
        outcomes=("it licks your hand. Give them +1 health.", "it whines.", "it lies down."),
    ),
    move(
        "wickfall/suffer/spill_oil",
        "Spill Oil",
        "When __the flask tips__, suffer -1 supply for a drop, -2 for a splash, or -3 for a puddle.",
    ),
)
PAY_THE_TOLL = move(
    "wickfall/fate/pay_the_toll",
    "Pay the Toll",
    f"When __the night wants its due__, roll for it.\n\n{{{{table>{TOLL}}}}}",
    oracles={
        "toll": table(TOLL, "Toll", (1, 50, "Your flask cracks. Suffer -1 supply."), (51, 100, f"{HURT}."))
    },
)
HOUND = {
    "_id": "asset:wickfall/companion/moth_hound",
    "type": "asset",
    "name": "Moth Hound",
    "category": "Companion",
    "options": {"name": {"field_type": "text", "label": "name", "value": None}},
    "controls": {
        "health": {
            **{"field_type": "condition_meter", "label": "health", "min": 0, "max": 3, "value": 3},
            "controls": {"fled": {"field_type": "checkbox", "label": "fled", "disables_asset": True}},
        }
    },
    "abilities": [
        {
            "text": "It leads: [Brave the Dark](move:wickfall/venture/brave_the_dark) +its health.",
            "enabled": True,
            "enhance_moves": [
                {
                    "roll_type": "action_roll",
                    "enhances": ["move:*/venture/brave_the_dark"],
                    "trigger": {"conditions": [option({"using": "asset_control", "control": "health"})]},
                }
            ],
        },
        {
            "text": "It comes when you whistle.",
            "moves": {
                "whistle": move(
                    "wickfall/companion/moth_hound.1.whistle",
                    "Whistle",
                    "When __you call it in__, roll by how far it has strayed.",
                    option(
                        *({"using": "custom", "label": n, "value": v} for n, v in (("near", 3), ("far", 1)))
                    ),
                    outcomes=("it is at your heel.", "it dawdles.", "something else comes."),
                    kind="asset.ability.move",
                )
            },
        },
    ],
}


def wickfall():
    five = {"min": 0, "max": 5, "value": 5}
    impacts = {"wounded": {"prevents_recovery": ["health"]}, "scarred": {"permanent": True}, "haunted": {}}
    sun = {"roll": {"min": 1, "max": 50}, "summary": "The sun went out.", "description": "Nobody saw it go."}
    return {
        "_id": "wickfall",
        "type": "ruleset",
        "datasworn_version": "0.1.0",
        **source("Wickfall"),
        "rules": {
            "stats": {key: {"label": key} for key in ("edge", "iron", "wits")},
            "condition_meters": {"health": five, "supply": five | {"shared": True}},
            "impacts": {"hurts": {"label": "hurts", "contents": impacts}},
            "special_tracks": {"renown": {"label": "renown"}, "debts": {"label": "debts"}},
        },
        "oracles": {
            "road": collection(
                "oracle_collection:wickfall/road",
                "The Road",
                table("oracle_rollable:wickfall/road/sign", "Sign", (1, 50, "Tracks"), (51, 100, "Ashes")),
                type="oracle_collection",
            )
        },
        "moves": {
            "venture": collection("move_category:wickfall/venture", "Venture Moves", *VENTURE),
            "suffer": collection("move_category:wickfall/suffer", "Suffer Moves", *SUFFER),
            "fate": collection("move_category:wickfall/fate", "Fate Moves", PAY_THE_TOLL),
        },
        "assets": {"companion": collection("asset_collection:wickfall/companion", "Companions", HOUND)},
        "truths": {
            "night": {
                "_id": "truth:wickfall/night",
                "name": "The Night",
                "dice": "1d100",
                "options": [
                    sun | {"quest_starter": "A child has drawn it from memory."},
                    {"roll": {"min": 51, "max": 100}, "description": "It has always been dark."},
                ],
                "_source": source("Wickfall Lore", CC_NC),
            }
        },
        "npcs": {
            "marsh": collection(
                "npc_collection:wickfall/marsh",
                "Of the Marsh",
                {
                    "_id": "npc:wickfall/marsh/snuffer",
                    "name": "Snuffer",
                    "rank": 2,
                    "drives": ["Put out lights"],
                    "description": "It leaves a [Sign](datasworn:oracle_rollable:wickfall/road/sign).",
                    "variants": {
                        "old": {"_id": "npc.variant:wickfall/marsh/snuffer.old", "name": "Old snuffer"}
                    },
                    "_source": source("Wickfall Lore", CC_NC),
                },
            )
        },
    }


def undercroft():
    brave = move(
        "undercroft/venture/brave_the_deep",
        "Brave the Deep",
        "When __you go under__, roll +iron.",
        option(stat("iron")),
        outcomes=("you come up again. Take +2 momentum.", "you come up late.", f"{PAY}."),
        replaces=["move:wickfall/venture/brave_the_dark"],
    )
    enhances = ["move_category:wickfall/venture"]
    damp = {"features": rows((1, 20, "A drip")), "dangers": rows((1, 30, "A slick step"))}
    cellar = {"features": rows((21, 100, "Barrels")), "dangers": rows((31, 45, "A rotten stair"))}
    return {
        "_id": "undercroft",
        "type": "expansion",
        "ruleset": "wickfall",
        "datasworn_version": "0.1.0",
        **source("Undercroft"),
        "moves": {
            "venture": collection("move_category:undercroft/venture", "Below", brave, enhances=enhances)
        },
        "site_themes": {"damp": {"_id": "delve_site_theme:undercroft/damp", "name": "Damp", **damp}},
        "site_domains": {
            "cellar": {"_id": "delve_site_domain:undercroft/cellar", "name": "Cellar", **cellar}
        },
        "delve_sites": {
            "vintry": {
                "_id": "delve_site:undercroft/vintry",
                "name": "The Vintry",
                "rank": 1,
                "theme": "delve_site_theme:undercroft/damp",
                "domain": "delve_site_domain:undercroft/cellar",
                "denizens": [
                    {
                        "roll": {"min": 1, "max": 100},
                        "frequency": "very_common",
                        "npc": "npc:wickfall/marsh/snuffer",
                    }
                ],
            }
        },
    }
