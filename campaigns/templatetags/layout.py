"""Markup that many pages share."""

from functools import cache
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

register = template.Library()


@register.simple_tag
@cache  # Looking up the hashed names would be a tenth of the play page's time.
def link_static(*paths: str, classic: str = "") -> SafeString:
    """Loads style sheets and JavaScript modules. `classic` is a script that is not a module."""
    markup = {"css": '<link rel="stylesheet" href="{}">', "js": '<script type="module" src="{}"></script>'}
    tags = [format_html(markup[path.rpartition(".")[2]], static(path)) for path in paths]
    if classic:
        tags.append(format_html('<script src="{}" defer></script>', static(classic)))
    return SafeString("".join(tags))


@register.simple_block_tag
def page_head(content: str, title: Any) -> SafeString:
    """A page's heading, with the content beside it."""
    return format_html('<div class="page-head"><h1>{}</h1>{}</div>', title, content)


@register.simple_block_tag
def fold(
    content: str, title: Any, key: Any = "", note: Any = "", level: int = 2, open: bool = True
) -> SafeString:
    """A section that folds, which the browser remembers by its `key`. The `note` shows while it is folded."""
    return format_html(
        '<details class="fold"{}><summary><h{level}>{}</h{level}>{}</summary>{}</details>',
        flatatt({"data-fold": key or slugify(title, allow_unicode=True), "open": bool(open)}),
        title,
        format_html('<span class="hint">{}</span>', note) if note else "",
        content,
        level=level,
    )


@register.simple_block_tag
def table(content: str, *headings: Any, numeric: bool = False, **attrs: Any) -> SafeString:
    """A table around its rows. A heading may be a list of them. `numeric` aligns all but the first."""
    first, *rest = (
        each for item in headings for each in (item if isinstance(item, list | tuple) else [item])
    )
    cell = '<th scope="col" class="number">{}</th>' if numeric else '<th scope="col">{}</th>'
    return format_html(
        '<table{}><thead><tr><th scope="col">{}</th>{}</tr></thead><tbody>{}</tbody></table>',
        flatatt(attrs),
        first,
        format_html_join("", cell, ((each,) for each in rest)),
        content,
    )
