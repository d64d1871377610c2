"""Reads back the names that our books list in a property, so that readers go on seeing "someone"."""

import re
from typing import Any

from campaigns.exchange.markers import SECRET_NAMES
from campaigns.models import Element
from campaigns.text import one_line
from oracles.folding import fold
from oracles.formats import Unreadable
from oracles.formats.documents import load_yaml
from oracles.formats.values import as_dict, as_list, as_text

from .draft import Draft, DraftElement

_PROPERTY = re.compile(rf"(?m)^{SECRET_NAMES}:.*+(?>\n[ -].*+)*+\n?")
_BINNED = "These secret names are not of the cast, so they go to the bin and stay hidden from readers"
DAMAGED = "This property is damaged or too long, so readers may see the names that it lists"


def take(draft: Draft, front_matter: str, body: str) -> str:
    """Reads them, and gives the rest of the front matter."""
    if not (found := _PROPERTY.search(front_matter)):
        if _PROPERTY.search(body):
            draft.leave_out(DAMAGED, SECRET_NAMES)
        return front_matter
    try:
        read(draft, as_dict(load_yaml(found[0])[0]).get(SECRET_NAMES))
    except Unreadable:
        draft.leave_out(DAMAGED, SECRET_NAMES)
        return front_matter
    return front_matter.replace(found[0], "").strip()


def read(draft: Draft, listed: Any) -> None:
    """Before any text, whose links must find them. Those of the cast wait for `finish`."""
    for each in map(as_dict, as_list(listed) or [listed] * bool(listed)):
        kind, name = as_text(each.get("kind")), one_line(as_text(each.get("name")))
        aliases = [alias for written in as_list(each.get("aliases")) if (alias := one_line(as_text(written)))]
        element = DraftElement(kind if kind in Element.Kind.values else "character", name, aliases=aliases)
        if not name:
            draft.leave_out(DAMAGED, SECRET_NAMES)
        elif as_text(each.get("in_cast")).lower() == "false":
            _bin(draft, element)
        else:
            draft.secret_aliases.append(element)


def finish(draft: Draft) -> None:
    """Once the whole cast is known."""
    for each in draft.secret_aliases:
        if known := draft.find(each.kind, each.name) or draft.named(each.name):
            taken = set(map(fold, known.aliases))
            known.aliases += (alias for alias in each.aliases if fold(alias) not in taken)
        else:
            _bin(draft, each)


def _bin(draft: Draft, element: DraftElement) -> None:
    element.secret, element.columns = True, {"deleted": True}
    draft.leave_out(_BINNED, draft.add(element).name)
