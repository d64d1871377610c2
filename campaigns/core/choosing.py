"""Which row a typed name means."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from campaigns.core import secret_text
from campaigns.core.refusals import Refusal, suggestion
from campaigns.links import unbracketed
from campaigns.models import Campaign, Element
from oracles.folding import fold

Row = TypeVar("Row")


def name_key(name: str) -> str:
    """A name for comparing: without case, accents, /secret or the brackets of links."""
    return fold(unbracketed(secret_text.unmarked(name)[0]))


def matching(rows: Iterable[Row], typed: str) -> list[Row]:
    """Those with that whole name, or else those whose name contains it."""
    wanted, named = name_key(typed).strip(), [(row, name_key(str(row))) for row in rows]
    whole = [row for row, name in named if name == wanted]
    return whole or [row for row, name in named if wanted in name]


def choose(rows: Iterable[Row], typed: str, noun: str, missing: str = "") -> Row:
    """Refuses unless exactly one matches. `missing` replaces the usual message where none does."""
    found = matching(known := list(rows), typed)
    if len(found) > 1:
        raise Refusal(f"Say which {noun}: {', '.join(f'“{row}”' for row in found[:10])}.")
    if not found:
        missing = missing or f"No {noun} is called “{typed[:60]}”."
        raise Refusal(missing + suggestion(typed, map(str, known)))
    return found[0]


def find_element(campaign: Campaign, name: str, kinds: Sequence[str]) -> Element | None:
    """By its name or an alias."""
    wanted = name_key(name)
    elements = list(Element.of(campaign).filter(kind__in=kinds).order_by("closed", "id"))
    named = (element for element in elements if fold(str(element)) == wanted)
    also_called = (element for element in elements if wanted in map(fold, element.aliases))
    return next(named, None) or next(also_called, None)
