"""The entries, positions and mentions that an audience may know of. Several declarations use them."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from campaigns.core.audience import Audience
from campaigns.core.content import Record
from campaigns.scenes import journal
from campaigns.scenes.models import Entry, Mention
from campaigns.scenes.parts import Role


def entries_at_any_depth(audience: Audience) -> QuerySet[Entry]:
    """The entries that are neither secret from this audience nor too new for it."""
    entries = Entry.of(audience.campaign).exclude(scene__deleted=True)
    if not audience.keeps_secrets:
        # Bookkeeping about a secret is itself secret: "someone" would still give away their stats.
        about_a_secret = Mention.objects.filter(
            Q(element__secret=True) | Q(element__deleted=True),
            entry=OuterRef("pk"),
            entry__facts__parts__0__role=Role.RECORD.value,
            key__startswith="part:",
            deleted=False,
        )
        entries = entries.filter(~Exists(about_a_secret), secret=False).exclude(scene__secret=True)
    if audience.finished_only:
        # What lies between scenes waits for the next scene to finish.
        finished = Entry.of(audience.campaign).filter(scene__ended=True).order_by("-position")
        entries = entries.exclude(scene__ended=False).filter(
            position__lte=Subquery(finished.values("position")[:1])
        )
    return entries


def positions(audience: Audience) -> tuple[int, int]:
    return journal.positions_of(audience.campaign, audience.adventure_id or 0)


def add_mentions(records: list[Record], mentions: QuerySet[Mention], by: str) -> None:
    """They tell the redactor whom each [[name]] and each part meant when it was written."""
    by_id = {record["id"]: record for record in records}
    if by_id:
        wanted = mentions.filter(**{f"{by}__in": by_id}, deleted=False)
        for pk, key, element in wanted.values_list(by, "key", "element"):
            by_id[pk].setdefault("mentions", {})[key] = element
