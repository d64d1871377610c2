"""A command's values, merged with what was saved since its form was opened. See `config/merging.py`."""

from typing import Any

from campaigns.core.refusals import Conflict
from config.merging import Clash, Values, outdated


def merged(seen: str, saved: Values, /, **sent: Any) -> dict[str, Any]:
    """The posted values, but the saved one for any that was changed only elsewhere."""
    # What was typed into a form that said "secret" must not be merged into something that is public by now.
    insisted = ["secret"] if sent.get("secret") else []
    try:
        return sent | {name: saved.get(name) for name in outdated(seen, saved, sent, insisted)}
    except Clash as clash:
        raise Conflict(clash) from None
