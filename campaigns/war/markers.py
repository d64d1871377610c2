"""Forces on the map. Readers see none, since the rosters are private."""

from collections.abc import Iterator

from campaigns.core.audience import Audience
from campaigns.maps.markers import Marker, marker_source
from campaigns.models import Campaign
from campaigns.skirmish.models import Force


@marker_source(Force)
def forces(campaign: Campaign, audience: Audience | None) -> Iterator[Marker]:
    if audience is None and campaign.has_used(Force):
        for force in Force.of(campaign):
            if force.place_id:
                side = "an enemy force" if force.enemy else "your force"
                yield Marker(force.place_id, str(force), force.get_absolute_url(), side)
