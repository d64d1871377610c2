"""Builds the parts of a game in Datasworn's format 0.1.0."""

CC_BY = "https://creativecommons.org/licenses/by/4.0"
CC_NC = "https://creativecommons.org/licenses/by-nc-sa/4.0/"


def source(title, licence=CC_BY):
    return {
        "title": title,
        "authors": [{"name": "Lonefire"}],
        "url": "https://example.com",
        "license": licence,
    }


def stat(key):
    return {"using": "stat", "stat": key}


def meter(key):
    return {"using": "condition_meter", "condition_meter": key}


def option(*sources, text=None, method="player_choice"):
    return {"text": text, "method": method, "roll_options": list(sources)}


def move(path, name, text, *options, outcomes=None, roll=None, kind="move", **more):
    said = [
        f"On a __{n}__, {t}" for n, t in zip(("strong hit", "weak hit", "miss"), outcomes or (), strict=False)
    ]
    return {
        "_id": f"{kind}:{path}",
        "type": "move",
        "name": name,
        "roll_type": roll or ("action_roll" if outcomes else "no_roll"),
        "trigger": {"text": text.split(",")[0].replace("__", "") + "...", "conditions": list(options)},
        "text": "\n\n".join([text, *said]),
        "outcomes": outcomes
        and {k: {"text": t} for k, t in zip(("strong_hit", "weak_hit", "miss"), said, strict=True)},
        **more,
    }


def collection(source_id, name, *items, **more):
    contents = {item["_id"].rpartition("/")[2]: item for item in items}
    return {"_id": source_id, "name": name, "contents": contents, "collections": {}, **more}


def rows(*spans):
    return [{"roll": {"min": low, "max": high}, "text": text} for low, high, text in spans]


def table(source_id, name, *spans):
    return {"_id": source_id, "type": "oracle_rollable", "name": name, "dice": "1d100", "rows": rows(*spans)}
