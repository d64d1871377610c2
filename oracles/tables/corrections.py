"""Carries what was corrected in a preview over to another reading of the same files."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from oracles.formats.draft import DraftTable
from oracles.formats.markup import dice_marked, with_dice_rolled

from .import_forms import ArrivalForm, prefix_of
from .importing import Arrival

ABOUT_THE_ROWS = {"dice", "columns", "rows"}


@dataclass(slots=True)
class Carried:
    data: dict[str, str] = field(default_factory=dict)  # as if the new preview had sent it
    lost: list[str] = field(default_factory=list)  # the tables whose corrections do not fit it


def carry(
    forms: Sequence[ArrivalForm], before: Sequence[Arrival], after: Sequence[Arrival], *, marks_dice: bool
) -> Carried:
    """`forms` are those of `before` that are still on the page. `marks_dice` if only `after` rolls dice."""
    prefixes = [prefix_of(index) for index in range(len(after))]
    carried = Carried({f"{prefix}-action": "" for prefix in prefixes})
    successors = _successors(before, after)
    by_prefix = {form.prefix: form for form in forms}
    for index, old in enumerate(before):
        form, place = by_prefix.get(prefix_of(index)), successors.get(index)
        if form is None:
            if place is not None:  # It is imported already.
                del carried.data[f"{prefixes[place]}-action"]
            continue
        typed = {name: form[name].data for name in form.changed_data}
        kept = {}
        if place is not None:
            fits = _body(with_dice_rolled(old.draft) if marks_dice else old.draft) == _body(
                after[place].draft
            )
            kept = {name: value for name, value in typed.items() if fits or name not in ABOUT_THE_ROWS}
            if marks_dice and "rows" in kept:
                kept["rows"] = "\n".join(map(dice_marked, kept["rows"].split("\n")))
            carried.data |= {f"{prefixes[place]}-{name}": value for name, value in kept.items()}
        if len(kept) < len(typed):
            carried.lost.append(form["name"].data or old.draft.name)
    return carried


def _successors(before: Sequence[Arrival], after: Sequence[Arrival]) -> dict[int, int]:
    """Which table became which: the one of the same name from the same file, or else the only one."""
    if len(before) == len(after) == 1:
        return {0: 0}
    places = {(each.source, each.draft.name): index for index, each in enumerate(after)}
    names = [(each.source, each.draft.name) for each in before]
    return {index: places.pop(name) for index, name in enumerate(names) if name in places}


def _body(draft: DraftTable) -> object:
    return draft.dice, draft.columns, draft.rows
