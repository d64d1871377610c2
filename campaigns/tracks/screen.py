from typing import Any

from campaigns.scenes.panels import panel
from campaigns.scenes.screen import Screen
from campaigns.tracks.models import Track


@panel("tracks/panel.html", "side", 25, {"track", "element"})
def tracks(screen: Screen) -> dict[str, Any] | None:
    found = list(Track.in_play(screen.campaign))
    return {"tracks": found} if found else None
