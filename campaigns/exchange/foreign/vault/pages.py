"""A note that is no session: one of the cast, or a page of notes."""

import re
from collections import defaultdict
from typing import Any
from urllib.parse import unquote

from campaigns.cast.merging import MAX_ALIASES
from campaigns.core import secret_text
from campaigns.core.lists import MAX_WEIGHT
from campaigns.exchange.foreign import comments
from campaigns.exchange.foreign.blocks import HEADING, heading_text
from campaigns.exchange.foreign.draft import Draft, DraftElement, bullets
from campaigns.exchange.foreign.extensions import Note, items_of
from campaigns.exchange.foreign.fences import FENCE, closes
from campaigns.exchange.foreign.folders import kind_named
from campaigns.exchange.foreign.markup import Markup
from campaigns.scenes.stats import METER, as_number
from campaigns.text import MAX_NAME, clean, one_line
from oracles.folding import fold_name

from .links import VaultLinks
from .secrecy import hides
from .sorting import TAGS, TYPES

_PORTRAIT = re.compile(r"(?:\w{1,20}[_-])?(?:portrait|image|img|picture|photo|avatar|art|token|cover)s?")
_PICTURE = re.compile(
    r"!\[\[([^\[\]|#\n]{1,600}+)[^\[\]\n]{0,300}\]\]|!\[[^\[\]\n]{0,300}\]\(<?([^()<>\n]{1,600})>?\)"
)
# They are read elsewhere, or mean something only to Obsidian and its plug-ins.
_UNSHOWN = re.compile(
    r"name|title|alias(?:es)?|css.*|obsidian.*|dg-.*|banner.*|icon.*|noteicon|publish|share|draft|"
    r"permalink|slug|u?id|uuid|(?:(?:date|last)[ _-]?)?(?:created|modified|updated|edited)"
    r"(?:[ _-]?(?:at|date))?|iron-vault-.*"
)
# Dataview's way to write a property within the text: "key:: value" on a line of its own.
_FIELD = re.compile(r"(?:[-*+] )?[*_]*+([^\W_][\w '’-]{0,60}?)[*_]*+::[*_]*+(?: +(.*))?")
# These alone would give everyone a sheet, and so a place in the Party tab.
_NO_STATS = {"age", "born", "died", "year", "founded", "population", "session"}
_CLOSED = {"closed", "done", "complete", "completed", "resolved", "abandoned", "failed", "dead", "deceased"}


def take_fields(note: Note) -> None:
    """Moves Dataview's fields among the properties. Those in code or in a secret stay where they are."""
    if "::" not in note.body:
        return
    public, kept, fence = set(comments.split(note.body)[0].split("\n")), [], ""
    values: dict[str, list[str]] = defaultdict(list)
    for line in note.body.split("\n"):
        if fence:
            fence = "" if closes(fence, line) else fence
        elif opened := FENCE.fullmatch(line):
            fence = opened[1]
        elif line in public and (field := _FIELD.fullmatch(line)):
            values[one_line(field[1]).lower()].append((field[2] or "").strip())
            continue
        kept.append(line)
    note.body = "\n".join(kept)
    for key, texts in values.items():
        found = [each for each in (*items_of(note.properties.get(key, "")), *texts) if each]
        note.properties[key] = found[0] if len(found) == 1 else found


def take_title(note: Note, markup: Markup) -> str:
    """Takes out the heading that opens a note, if it is its name or its only one of the first level."""
    first, _, rest = note.body.lstrip("\n").partition("\n")
    heading = HEADING.fullmatch(first)
    if not heading or "%%" in first or "<!--" in first:
        return ""
    title = markup.title(heading_text(heading[2]))
    if not is_alike(title, note.name) and (heading[1] != "#" or "\n# " in f"\n{rest}"):
        return ""
    note.body = rest
    return title


def name_page(note: Note, markup: Markup) -> None:
    """By its file, unless a property gives the name, or its heading spells the file's name better."""
    body, stated = note.body, markup.title(note.text("name") or note.text("title"))
    title = take_title(note, markup)
    note.name = stated or (title if title and is_alike(title, note.name) else note.name)
    if title and not is_alike(title, note.name):
        note.body = body


def is_alike(name: str, other: str) -> bool:
    return re.sub(r"[\W_]", "", fold_name(name)) == re.sub(r"[\W_]", "", fold_name(other))


def add_element(draft: Draft, note: Note) -> DraftElement:
    """A link can mean only one, so a namesake is told apart by its folder."""
    name, namesake = note.name, draft.named(note.name)
    if namesake and fold_name(namesake.name) == fold_name(name):
        name = f"{name[:150]} ({note.path.parent.name[:30] or note.kind})"
        name += f" {len(draft.elements)}" if draft.named(name) else ""
    written = note.properties.get("aliases") or note.properties.get("alias") or []
    listed = written.split(",") if isinstance(written, str) else note.texts("aliases") + note.texts("alias")
    aliases = {fold_name(each): each for each in (one_line(alias.strip("[] ")) for alias in listed) if each}
    aliases.pop(fold_name(name), None)
    if len(aliases) > MAX_ALIASES:
        draft.leave_out(f"Only the first {MAX_ALIASES} aliases are kept for", name)
    kept = [*aliases.values()][:MAX_ALIASES]
    return draft.add(DraftElement(note.kind, name, secret=note.secret, aliases=kept))


def fill_element(note: Note, element: DraftElement, links: VaultLinks) -> None:
    """Numbers among its properties go on its sheet, and the others above its notes."""
    markup = links.markup(note)
    _take_portrait(note, element, links)
    status = markup.page(note.text("status"))
    element.closed |= note.flag("closed") or (status.lower() in _CLOSED and "closed" not in note.properties)
    element.status = element.status or ("" if status.lower() in ("open", "closed") else status)
    weight = note.text("weight")
    is_listed = weight in map(str, range(MAX_WEIGHT + 1))
    element.weight = int(weight) if is_listed else int(element.kind == "thread")
    for key in ("status", "closed", *["weight"] * is_listed):
        note.properties.pop(key, None)
    for key, text in _shown(note):
        is_number = as_number(text) is not None or METER.fullmatch(text)
        if is_number and len(key) < MAX_NAME and key not in _NO_STATS and not hides(key):
            element.stats[_label(key)] = text
            del note.properties[key]
    element.notes = secret_text.joined(element.notes, page_text(note, markup))


def page_text(note: Note, markup: Markup) -> str:
    public, hidden = map(bullets, properties_of(note))
    return secret_text.joined(markup.page(public), markup.page(note.body), _secretly(markup.page(hidden)))


def _secretly(text: str) -> str:
    return text and f"{secret_text.WORD} {text}"


def properties_of(note: Note) -> tuple[list[str], list[str]]:
    """As lines: those for anyone, and those whose name says that they are secret."""
    lines: tuple[list[str], list[str]] = [], []
    for key, text in _shown(note):
        lines[hides(key, note.properties[key])].append(f"{_label(key)}: {text}")
    return lines


def _shown(note: Note) -> list[tuple[str, str]]:
    shown = []
    for key, value in note.properties.items():
        texts = list(filter(None, map(_words, items_of(value))))
        if key in TYPES + TAGS:
            texts = [each for each in texts if not kind_named(each, whole=True)]
        is_flag = hides(key) and note.text(key).lower() in ("true", "yes", "false", "no")
        if texts and one_line(key) and not (_UNSHOWN.fullmatch(key) or is_flag):
            shown.append((key, ", ".join(texts)))
    return shown


def _words(value: Any) -> str:
    """A property's value, however it is nested."""
    if isinstance(value, dict):
        return ", ".join(f"{clean(name)} {words}" for name, each in value.items() if (words := _words(each)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, items_of(value))))
    return clean(value)


def _label(key: str) -> str:
    words = one_line(key.replace("_", " ")) or key
    return (
        words.upper() if re.fullmatch(r"[a-z]{2}|str|dex|con|int|wis|cha|wil", words) else words.capitalize()
    )


def _take_portrait(note: Note, element: DraftElement, links: VaultLinks) -> None:
    """From a property, or else the first picture in the note, which then leaves its text."""
    stated = (key for key in note.properties if _PORTRAIT.fullmatch(key) and not hides(key))
    named = {text.strip("![]").partition("|")[0]: key for key in stated for text in note.texts(key)[:1]}
    first = _PICTURE.search(comments.split(note.body)[0])
    shown = unquote(first[1] or first[2]).strip() if first else ""
    has_none = note.text("portrait") == "none"
    portrait = next(
        (each for each in (*named, shown) if not has_none and links.picture(each, element)), "none"
    )
    if portrait in named:
        del note.properties[named[portrait]]
    if first and portrait == shown:
        note.body = note.body.replace(first[0], "", 1)
