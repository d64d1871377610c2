"""Player characters' stats: free-form names and values, with no game system built in."""

import re
from collections import defaultdict

from campaigns.models import Campaign, Element
from campaigns.refusals import Refusal
from campaigns.text import MAX_NAME
from oracles.folding import fold

MAX_STATS = 100
_STAT = re.compile(r"(?P<name>[^:=]+?)\s*[:=]\s*(?P<value>.*)|(?P<word>.+?)\s+(?P<number>[-+−]?d?\d.*)")


def read_stats(text: str) -> list[list[str]]:
    """One stat a line, as "DX 12" or "Sword: 2d6+1"."""
    stats: dict[str, list[str]] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        match = _STAT.fullmatch(line) if len(line) <= MAX_NAME else None
        if not match:
            raise Refusal(f"“{line[:40]}” is not a stat. Give a name and a short value, such as “DX 12”.")
        name, value = match["name"] or match["word"], match["value"] or match["number"] or ""
        stats[fold(name)] = [name, value]
    if len(stats) > MAX_STATS:
        raise Refusal(f"A character can have {MAX_STATS} stats at most.")
    return list(stats.values())


def as_number(value: str) -> int | None:
    plain = value.strip().replace("−", "-")
    return int(plain) if re.fullmatch(r"[-+]?[0-9]{1,9}", plain) else None


def fill_in_stats(campaign: Campaign, text: str) -> str:
    """Put values in place of stats' names: "d20+DX", or "d20+Mara.DX" where several characters have one."""
    if not re.search(r"[^\W\d]", text):
        return text
    values: dict[str, dict[str, str]] = defaultdict(dict)
    for player in Element.of(campaign).filter(kind=Element.Kind.PLAYER, closed=False):
        for name, value in player.stats:
            for form in (name, f"{player.name}.{name}", f"{player.name.split()[0]}.{name}"):
                values[form.lower()][player.name] = value
    if not values:
        return text

    def fill_in(match: re.Match[str]) -> str:
        owners = values.get(match[0].lower(), {"": match[0]})
        if len(set(owners.values())) > 1:
            example = f"{next(iter(owners)).split()[0]}.{match[0]}"
            raise Refusal(f"More than one character has {match[0]}. Say whose, as in “{example}”.")
        value = next(iter(owners.values()))
        number = as_number(value)
        return str(number) if number is not None and number >= 0 else f"({value.removeprefix('+')})"

    names = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    return re.sub(rf"(?<![\w.])(?:{names})(?![\w.])", fill_in, text, flags=re.IGNORECASE)
