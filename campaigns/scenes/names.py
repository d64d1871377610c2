"""Names in the player's text. In an entry, a [[name]] is linked to its element by a mention."""

import re
from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from campaigns.links import NAME_LINK, NameLink, is_linkable, link_name, unbracketed
from campaigns.memory.models import Version
from campaigns.models import Campaign, Element
from campaigns.scenes import kinds
from campaigns.scenes.models import Entry, Mention, Scene
from campaigns.scenes.parts import Part
from campaigns.scenes.plain_names import PlainNames
from oracles.folding import fold
from oracles.models.rolling import is_only_dice

# Elements by the key of the [[name]] that stands for them.
Linked = Mapping[str, Element]


def mention_key(link: NameLink) -> str:
    return f"name:{fold(link.name)}"


def all_names(element: Element) -> list[str]:
    return [link_name(element.name), *element.aliases]


def by_name(elements: Iterable[Element]) -> dict[str, Element]:
    """Elements by folded name. A name wins over an alias, and an older element over a newer."""
    ordered = sorted(elements, key=lambda element: -element.pk)
    by_alias = {fold(alias): element for element in ordered for alias in element.aliases}
    return by_alias | {fold(link_name(element.name)): element for element in ordered}


def known_names(campaign: Campaign | int) -> dict[str, Element]:
    elements = Element.objects.filter(campaign=campaign, deleted=False).exclude(kind=Element.Kind.FOE)
    return by_name(elements.only("kind", "name", "aliases", "secret", "deleted"))


def former_names(campaign: Campaign, elements: Iterable[Element]) -> list[tuple[str, Element]]:
    """What each was called before a rename, the oldest first."""
    by_id = {element.pk: element for element in elements}
    versions = Version.objects.filter(campaign=campaign, model=Element._meta.label_lower, field="name")
    found = versions.order_by("pk").values_list("text", "row_id") if by_id else ()
    return [(link_name(name), by_id[pk]) for name, pk in found if pk in by_id]


def shown_name(link: NameLink, element: Element | None) -> str:
    """The words to show: the player's own label or alias, or else the name as it is now."""
    if link.label or element is None or not element.name:
        return link.label or link.name
    return link.name if fold(link.name) in map(fold, all_names(element)) else element.name


def without_links(text: str, linked: Linked) -> str:
    """Each [[name]] as plain words."""

    def shown(match: re.Match[str]) -> str:
        link = NameLink.from_match(match)
        return shown_name(link, linked.get(mention_key(link)))

    return NAME_LINK.sub(shown, text)


def is_dice(link: NameLink) -> bool:
    """Other journals write a roll as [[1d8+2]]. With a kind or a label it is a name: [[character: D4]]."""
    return not (link.kind or link.label) and is_only_dice(link.name)


def for_editing(text: str, row: Entry | Scene) -> str:
    """An entry's text or a scene's summary, with renamed [[names]] brought up to date."""
    if "[[" not in text:
        return text
    entry = row if isinstance(row, Entry) else row.entries.filter(kind=kinds.SCENE_END, deleted=False).first()
    return with_current_names(text, entry.names) if entry else text


def with_current_names(text: str, linked: Linked) -> str:
    """Rewrite each [[link]] whose element has been renamed."""

    def current(match: re.Match[str]) -> str:
        link = NameLink.from_match(match)
        element = linked.get(mention_key(link))
        if element is None or element.deleted or fold(link.name) in map(fold, all_names(element)):
            return match[0]
        before, after = text[match.start() : match.start(2)], text[match.end(2) : match.end()]
        name = link_name(element.name)
        return before + match[2].replace(match[2].strip(), name) + after if is_linkable(name) else match[0]

    return NAME_LINK.sub(current, text)


def texts_of(entry: Entry) -> list[str]:
    """The player's own words. A scene's heading shows its title, and its end shows its summary."""
    field = {kinds.SCENE: "title", kinds.SCENE_END: "summary"}.get(entry.kind)
    of_scene = getattr(entry.scene, field) if field and entry.scene else ""
    return list(filter(None, (of_scene, entry.text, entry.interpretation)))


def result_texts(entry: Entry) -> list[str]:
    """What its rolls and records say, which may quote a table's row or a clock's name."""
    parts = entry.facts.get("parts", ())
    said = (
        text
        for part in parts
        for text in (*map(part.get, ("source", "text", "detail")), *part.get("working", ()))
    )
    return list(filter(None, said))


def written_in(entry: Entry) -> str:
    return "\n".join(texts_of(entry))


def linked_parts(entry: Entry) -> list[Part]:
    """Its parts for showing, with each [[name]] in them as plain words."""
    parts = entry.parts
    for part in parts:
        for field in ("source", "text", "detail"):
            if "[[" in getattr(part, field):
                setattr(part, field, unbracketed(without_links(getattr(part, field), entry.names)))
    return parts


def plain_names(elements: Iterable[Element]) -> PlainNames[int]:
    return PlainNames((name, element.pk) for element in elements for name in all_names(element))


def appearing(elements: Iterable[Element], entries: QuerySet[Entry]) -> set[int]:
    """The ids of the elements that the entries mention, or name in plain words."""
    shown, finder = entries.select_related("scene").defer("facts", "folded"), plain_names(elements)
    mentions = Mention.objects.filter(entry__in=entries.values("pk"), deleted=False)
    named = {pk for entry in shown.iterator() for pk in finder.named_in(written_in(entry))}
    return named | set(mentions.values_list("element", flat=True))
