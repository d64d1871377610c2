"""Who is in the readers' cast. A name's "holders" are the rows that mention or link it.

An element is left out if all of its holders are secret, deleted or erased.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.core import secret_text
from campaigns.core.audience import Audience
from campaigns.core.content import Depth, rows_containing
from campaigns.links import name_links
from campaigns.models import Campaign, Element
from campaigns.scenes import kinds, names
from campaigns.scenes.models import Entry, Mention, Scene
from campaigns.scenes.visibility import entries_at_any_depth
from oracles.folding import fold


@contextmanager
def flagging_erased_holders(campaign: Campaign) -> Iterator[None]:
    """Flags the elements that lose their last holder, or they would look as if they never had one."""
    before = _held(campaign)
    yield
    Element.of(campaign).filter(pk__in=before - _held(campaign)).update(holder_erased=True)


def _held(campaign: Campaign) -> set[int]:
    """The elements that anything mentions or links, in the bin and the history too."""
    mentioned = Element.objects.filter(
        Exists(Mention.objects.filter(element=OuterRef("pk"))), campaign=campaign
    )
    return {*mentioned.values_list("pk", flat=True), *(pk for pk, _, _ in _links(campaign))}


def unmet(audience: Audience) -> set[int]:
    """The elements that something holds or held, but nothing that this audience could see."""
    campaign, entries = audience.campaign, entries_at_any_depth(audience)
    mentions = Mention.objects.filter(element=OuterRef("pk"))
    # A link may stand after a /secret, which the database cannot tell.
    partly_secret = Q(folded__contains=secret_text.WORD) | Q(
        kind=kinds.SCENE_END, scene__summary__icontains=secret_text.WORD
    )
    openly = mentions.filter(
        Exists(entries.exclude(partly_secret).filter(pk=OuterRef("entry"))), deleted=False
    )
    doubtful = Element.of(campaign).exclude(kind=Element.Kind.PLAYER).filter(~Exists(openly), secret=False)
    rows = doubtful.values_list("pk", "holder_erased", Exists(mentions))
    was_held = {pk: is_erased or is_mentioned for pk, is_erased, is_mentioned in rows}
    if not was_held:
        return set()
    hidden = {pk for pk, is_held in was_held.items() if is_held}
    linked_from: dict[int | None, set[int]] = defaultdict(set)
    for pk, source, is_open in _links(campaign):
        if pk in was_held:
            hidden.add(pk)
            linked_from[source] |= {pk} if is_open else set()
    met = linked_from[None] | _met_before_a_secret(entries, hidden)
    met |= {source for source in linked_from if source and source not in hidden}
    # An element's own texts are open once the element is.
    waiting = list(met)
    while waiting:
        further = linked_from.pop(waiting.pop(), set()) - met
        met |= further
        waiting += further
    return hidden - met


def _met_before_a_secret(entries: QuerySet[Entry], elements: set[int]) -> set[int]:
    mentions = Mention.objects.filter(Exists(entries.filter(pk=OuterRef("entry"))), deleted=False)
    met = set()
    for mention in mentions.filter(element__in=elements).select_related("entry__scene"):
        shown = "\n".join(
            map(secret_text.public, (*names.texts_of(mention.entry), *names.result_texts(mention.entry)))
        )
        if mention.key.startswith("part:") or mention.key in map(names.mention_key, name_links(shown)):
            met.add(mention.element_id)
    return met


def _links(campaign: Campaign) -> Iterator[tuple[int, int | None, bool]]:
    """Each link outside the journal: its element, the element whose text holds it, and whether it is open."""
    rows = list(rows_containing(campaign, "[[", excluding=(Entry,)))
    known = names.known_names(campaign) if rows else {}
    for declared, row in rows:
        # A scene's words are held by its heading and its end, which are entries.
        shown = (
            declared.shown_at(Depth.CURRENT) if declared.is_open(row) and not isinstance(row, Scene) else ()
        )
        for field in declared.written:
            text = getattr(row, field)
            open_links = set(name_links(secret_text.public(text))) if field in shown else set()
            for link in name_links(text):
                if (element := known.get(fold(link.name))) and element != row:
                    yield element.pk, row.pk if isinstance(row, Element) else None, link in open_links
