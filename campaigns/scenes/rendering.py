"""Entries as HTML. Each is cached by its revision, which rises whenever anything that it shows changes."""

from collections.abc import Iterable, Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.core import cache
from campaigns.models import Campaign
from campaigns.scenes import journal
from campaigns.scenes.models import Entry
from campaigns.scenes.names import linked_parts


def render_refs(campaign: Campaign, refs: Sequence[journal.EntryRef]) -> SafeString:
    authors = _authors(campaign)
    html = {ref.pk: cache.get(campaign, f"entry {ref.pk}", (ref.revision, authors)) or "" for ref in refs}
    if missing := [ref for ref in refs if not html[ref.pk]]:
        html |= {entry.pk: _render(campaign, entry, authors) for entry in journal.load(missing)}
    return SafeString("".join(html.values()))


def render_entries(campaign: Campaign, entries: Iterable[Entry]) -> SafeString:
    authors = _authors(campaign)
    return SafeString("".join(_render(campaign, entry, authors) for entry in entries))


def _authors(campaign: Campaign) -> dict[int, str]:
    return {seat.number: str(seat) for seat in campaign.seats} if campaign.has_several_authors else {}


def _render(campaign: Campaign, entry: Entry, authors: dict[int, str]) -> str:
    def render() -> str:
        author = authors.get(entry.author) if entry.kind_details.has_byline else None
        values = {"entry": entry, "kind": entry.kind_details, "parts": linked_parts(entry), "author": author}
        return render_to_string("scenes/entries/entry.html", values | {"campaign": campaign})

    return cache.get_or_render(campaign, f"entry {entry.pk}", (entry.revision, authors), render)
