"""The sets of answers that several oracles share, best first, and the wording they have in common."""

from collections.abc import Iterable

FOUR = {"exceptional-yes": "Exceptional Yes", "yes": "Yes", "no": "No", "exceptional-no": "Exceptional No"}
FOUR_MEANINGS = {
    "exceptional-yes": "Yes, and more so than you expected.",
    "yes": "It is as you asked.",
    "no": "It is not so: go with the next most likely thing.",
    "exceptional-no": "No, and the very opposite may be true.",
}
FOUR_YES = frozenset({"exceptional-yes", "yes"})

SIX = {
    "yes-and": "Yes, and",
    "yes": "Yes",
    "yes-but": "Yes, but",
    "no-but": "No, but",
    "no": "No",
    "no-and": "No, and",
}
SIX_MEANINGS = {
    "yes-and": "Yes, and something takes it further.",
    "yes": "A plain yes.",
    "yes-but": "Yes, with a catch or a limit.",
    "no-but": "No, though something softens it.",
    "no": "A plain no.",
    "no-and": "No, and something takes it further.",
}
SIX_YES = frozenset({"yes-and", "yes", "yes-but"})


def odds_labels(slugs: Iterable[str]) -> dict[str, str]:
    return {slug: "50/50" if slug == "50-50" else slug.replace("-", " ").capitalize() for slug in slugs}


def number(value: int) -> str:
    return str(value).replace("-", "−")


def plus(value: int, what: str = "") -> str:
    """One term of a sum, such as " + 2 for the odds". Nothing for zero."""
    return f" {'+' if value > 0 else '−'} {abs(value)} {what}".rstrip() if value else ""


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
