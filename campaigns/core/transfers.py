"""What a declaration is handed while a campaign is exported as JSON, or imported."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.accounts.models import User
from campaigns.core.audience import Audience
from campaigns.models import Campaign


@dataclass
class Exporting:
    """One JSON file while it is being written."""

    audience: Audience
    # It holds all that is stored, the bin included, and not only what the audience sees.
    is_whole: bool
    # For each model: its rows' primary keys in the order of the file, each with its id there.
    ids: dict[Any, dict[int, int]] = field(default_factory=dict)
    # The keys of the pictures that the records so far refer to.
    pictures: set[str] = field(default_factory=set)


@dataclass
class Importing:
    """One campaign while it is being saved. It stays hidden until `last_steps` have run."""

    campaign: Campaign
    owner: User
    # The file's records, not yet checked, by section.
    sections: Mapping[str, Iterable[Any]]
    # Notes a new row that belongs to no campaign, so that a failed import can delete it again.
    remember: Callable[[Any], None]
    may_add_oracles: bool
    # True for an account's full download, where a table named like the house's replaces it everywhere.
    may_shadow_house: bool
    # For each model: the file's ids, each with its primary key.
    ids: dict[Any, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    last_steps: list[Callable[[], object]] = field(default_factory=list)
