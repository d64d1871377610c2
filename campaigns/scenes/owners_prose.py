"""Markdown for its owner: with pictures and secrets, each [[name]] a link, and tasks to tick."""

from functools import partial

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.core import secret_text, tasks
from campaigns.core.prose import prose
from campaigns.links import NameLink, unbracketed
from campaigns.memory.models import Note
from campaigns.models import Element
from campaigns.scenes.models import Entry
from campaigns.scenes.names import Linked, is_dice, known_names, mention_key, shown_name
from campaigns.templatetags.play import do

Row = Entry | Note | Element


def prose_of(text: str, row: Row) -> SafeString:
    """A text that the row shows. Where it is the row's own, its buttons change it."""
    linked = _linked(text, row.campaign_id, row)
    return _prose(text, row.campaign_id, linked, row if text in row.texts.values() else None)


def prose_in(text: str, campaign_id: int) -> SafeString:
    """Any other text of a campaign."""
    return _prose(text, campaign_id, _linked(text, campaign_id))


def _linked(text: str, campaign_id: int, row: Row | None = None) -> Linked:
    """An entry has mentions. Elsewhere the names are looked up."""
    if "[[" not in text:
        return {}
    if isinstance(row, Entry):
        return row.names
    return {f"name:{name}": element for name, element in known_names(campaign_id).items()}


def _prose(text: str, campaign_id: int, linked: Linked, row: Row | None = None) -> SafeString:
    outline = tasks.outline(text) if tasks.BOX.search(text) else ""

    def show_name(link: NameLink) -> str:
        element = linked.get(mention_key(link))
        if element is None and isinstance(row, Entry) and is_dice(link):
            rolls = do("roll-link", entry=row.pk, expression=link.name)
            return format_html('<button class="small inline-offer" {}>Roll {}</button>', rolls, link.name)
        if element is None or element.deleted:
            return escape(shown_name(link, element))
        card = reverse("element-dialog", args=[campaign_id, element.pk])
        return format_html(
            '<a class="name" href="{}" data-dialog>{}</a>', card, unbracketed(shown_name(link, element))
        )

    def show_task(boxes_before: int, task: tasks.Task) -> str:
        if row is None:
            return task.html()
        which = {str(row._meta.model_name): row.pk, "task": boxes_before + task.number}
        return format_html(
            '<button class="task" role="checkbox" aria-checked="{}" aria-label="{}" {}></button>',
            "true" if task.done else "false",
            task.label,
            do("tick-task", **which, done=int(not task.done), seen=outline),
        )

    def picture_url(key: str) -> str:
        return reverse("picture", args=[campaign_id, key])

    def render(part: str, boxes_before: int = 0) -> SafeString:
        return prose(part, show_name, picture_url=picture_url, show_task=partial(show_task, boxes_before))

    public, secret = secret_text.split(text)
    if secret is None:
        return render(text)
    hidden = '{}<div class="secret-part"><span class="badge">Secret</span>{}</div>'
    return format_html(hidden, render(public), render(secret, tasks.count_boxes(public)))
