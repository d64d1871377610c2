"""Buttons and forms that send a command, with or without JavaScript."""

import re
from fractions import Fraction
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.core import prose
from campaigns.core.finder import MENU, Action, Do, Link, Page
from campaigns.core.http import is_beside
from campaigns.links import unbracketed
from campaigns.models import Campaign
from campaigns.templatetags.forms import attributes, form_key, hidden
from oracles.percent import percent

register = template.Library()
register.filter(unbracketed)
register.filter(is_beside)
register.filter("markdown", prose.prose)


@register.simple_tag
def do(slug: str, **values: Any) -> SafeString:
    """Attributes for a button anywhere on a campaign's page: `<button {% do "undo" %}>`."""
    return format_html('form="do" {}', does(slug, **values))


@register.simple_tag
def does(slug: str, **values: Any) -> SafeString:
    """Attributes for a button inside a `command_form`, which sends the form's fields too."""
    return format_html('name="do" value="{}"', f"{slug}?{urlencode(values, doseq=True)}" if values else slug)


@register.simple_block_tag(takes_context=True)
def command_form(context: Context, content: str, slug: str = "", **values: Any) -> SafeString:
    """A form whose fields are the command's. The browser sends it through its outbox.

    `class`, `id`, `hidden` and `data_*` are the form's attributes, and any other keyword is a hidden field.
    The outbox adds the page's `data-include` inputs, which say what the tab shows and where to return to.
    """
    attrs = {name: values.pop(name) for name in list(values) if re.fullmatch("class|id|hidden|data_.+", name)}
    return format_html(
        '<form method="post" action="{}" data-command{}>{}{}'
        '<input type="hidden" name="command" value="{}">{}{}</form>',
        f"{context['campaign'].get_absolute_url()}play/",
        attributes(attrs),
        hidden(csrfmiddlewaretoken=context["csrf_token"]),
        form_key(),
        slug,
        hidden(next=context.get("next_page"), **values),
        content,
    )


@register.simple_tag
def dialog(url_name: str, *args: Any, **query: Any) -> SafeString:
    """Attributes for a link to a dialog, which without JavaScript opens as a page of its own."""
    return format_html('href="{}" data-dialog', reverse(url_name, args=args, query=query))


@register.simple_tag
def action_attributes(action: Action, campaign: Campaign, shortcut: str = "") -> SafeString:
    """For the link or the button that does what a menu or the finder offers."""
    key = attributes({"data_shortcut": shortcut or None})
    if isinstance(action, Link):
        return attributes({"href": action.url(campaign), "data_dialog": action.kind == "dialog"}) + key
    if isinstance(action, Do):
        return do(action.target, **action.values) + key
    return attributes({"type": "button", "data_verb": action.target}) + key


@register.simple_tag(takes_context=True)
def page_tabs(context: Context) -> list[tuple[str, str, bool]]:
    """The title and address of each page that the campaign uses, and whether it is the current one."""
    campaign, path = context["campaign"], context["request"].path
    pages = ((item, page.url(campaign)) for item in MENU if isinstance(page := item.choice.action, Page))
    return [
        (item.choice.title, url, path.startswith(url))
        for item, url in pages
        if path.startswith(url) or item.is_used_in(campaign)
    ]


@register.filter
def chance(value: Fraction | str | None) -> str:
    return "" if value is None or value == "" else percent(Fraction(value))


@register.filter
def inline_markdown(text: str) -> SafeString:
    return prose.prose(text, inline=True)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("icons/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)
