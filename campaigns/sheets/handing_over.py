from django.db import transaction

from campaigns.accounts.models import User
from campaigns.core import access
from campaigns.core.rules import Rules
from campaigns.models import Campaign
from campaigns.sheets.models import SheetTemplate


@transaction.atomic
def copy_template(campaign: Campaign, heir: User) -> None:
    """The one that new player characters start from."""
    campaign = access.locked_campaign(None, campaign.pk)
    template = SheetTemplate.objects.of_campaign(Rules(campaign))
    if template is None:
        campaign.overrides.pop("sheet", "")  # its id might be that of one of the heir's own
    elif template.owner_id and campaign.overrides.get("sheet"):
        copy = SheetTemplate.objects.get_or_add(template.as_draft(), heir)
        campaign.overrides |= {"sheet": copy.reference}
    campaign.save(update_fields=["overrides"])
