from campaigns.accounts.models import User
from campaigns.core.rules import Rules
from campaigns.generators import tables
from campaigns.generators.models import Generator, GeneratorPin
from campaigns.models import Campaign
from campaigns.tables.handing_over import copy_with_references


def copy_generators(campaign: Campaign, heir: User) -> None:
    """The heir's copies take over the pins of the owner's generators, and come with their tables."""
    rules = Rules(campaign)
    for generator in Generator.objects.pinned_in(campaign).filter(owner=campaign.owner):
        named = tables.named_in(generator.parts, rules.find_table).values()
        copy_with_references(rules, filter(None, named), heir)
        copy = Generator.objects.get_or_add(generator.as_draft(), heir)
        GeneratorPin.of(campaign).filter(generator=generator).update(generator=copy)
